"""Where several programs could be meant, someone says which."""

import re
from urllib.parse import urlencode

import pytest
from helpers import PERFECT, TAKES_ONE, run
from test_projects import notebook, outcomes, submit_all

SUITE = {"n": "4..12", "points": 100}
TASK = {"name": "pile", "game": "fibonacci-nim", "suites": [SUITE]}
RIVALS = {"agent.py": PERFECT, "old/agent.py": TAKES_ONE, "older/agent.py": TAKES_ONE + "# older\n"}
GLUE = """\
import arbiter
take = arbiter.function(arbiter.student(), "take")
for turn in arbiter.turns():
    turn.answer(take(*turn.numbers))
"""
TAKE = PERFECT[:PERFECT.index("for line")] + """
def take(chips, most):
    term = smallest_zeckendorf_term(chips)
    return chips if chips <= most else term if term <= most else 1
"""
STARTER = """\
#include <stdio.h>
#include <string.h>
int main(void) {
    for (char line[99]; fgets(line, sizeof line, stdin); fflush(stdout))
        if (strncmp(line, "turn", 4) == 0) puts("1");
}
"""


@pytest.mark.parametrize("files", ["/agent.py", "./agent.py", "/*.py", "!old*", ["*.py", "!old*/**"]])
def test_a_pattern_picks_the_outer_file(course, files):
    course.write_config({"tasks": [TASK | {"files": files}]})
    submit_all(course, {"ada": RIVALS})
    assert outcomes(course) == {"ada": 100}


def test_all_rivals_are_named_and_staff_or_the_student_pick_one(course):
    course.configure(SUITE)
    picked = RIVALS | {"arbiter-program.txt": "pile: agent.py\n"}
    submit_all(course, {"ada": RIVALS, "bo": RIVALS, "cy": picked, "di": picked, "ed": RIVALS})
    entries = {"bo": "/agent.py", "di": "{pile: old/agent.py}", "ed": "agnet.py"}
    adjustments = course.folder / "picks.yaml"
    adjustments.write_text(
        "students:\n"
        + "".join(f"  {id}: {{files: {files}, reason: asked}}\n" for id, files in entries.items())
    )
    results = course.grade("--adjustments", adjustments)
    assert all(name in results["ada"]["message"] for name in RIVALS)
    assert [results[id]["score"] for id in ("ada", "bo", "cy", "ed")] == [None, 100, 100, None]
    assert 0 <= results["di"]["score"] < 100 and "agnet.py" in results["ed"]["message"]
    assert course.grade("--forget", "adjustments")["bo"]["score"] is None


def test_a_pick_must_name_its_task_where_there_are_several(course):
    course.write_config({"tasks": [TASK | {"name": "one"}, TASK | {"name": "two"}]})
    submit_all(course, {"ada": RIVALS})
    (course.folder / "picks.yaml").write_text("students: {ada: {files: /agent.py, reason: asked}}")
    said = run(*course.command("--adjustments", course.folder / "picks.yaml"), status=2).stderr
    assert "files: {one: agent.py}" in said


def test_a_student_picks_on_the_page_and_staff_overrule_that(serve):
    server = serve("--adjustments", "late.yaml")
    server.edit("late.yaml", "students: {}")
    first = server.upload("ada", RIVALS)
    assert server.result("ada", first)["score"] is None
    offered = re.findall(r'name="program pile" value="([^"]*)"', server.ask("ada", f"/attempts/{first}").text)
    assert [name.replace("&#x2F;", "/") for name in offered] == list(RIVALS)
    assert server.ask("ada", f"/attempts/{first}", urlencode({"program pile": "boss.py"})).status == 400
    assert server.ask("ada", f"/attempts/{first}", urlencode({"program pile": "old/agent.py"})).status == 303
    weak = server.result("ada", first + 1)["score"]
    assert weak < 60 and server.scores()["ada"] == weak
    server.edit("late.yaml", "students: {ada: {files: /agent.py, reason: asked}}")
    assert server.result("ada", first + 1)["score"] == 60 and server.scores()["ada"] == 100


def test_an_untouched_starter_is_not_the_program(course):
    (course.folder / "starters").mkdir()
    (course.folder / "starters/main.c").write_text(STARTER)
    (course.folder / "starters/main.py").write_text(TAKES_ONE)
    kit = {
        "c/main.c": STARTER,
        "c/Makefile": "main: main.c\n",
        "python/main.py": TAKES_ONE.replace("\n", "\r\n"),
    }
    submit_all(course, {"ada": kit | {"python/main.py": PERFECT}, "bo": kit | {"mine.py": PERFECT}})
    course.write_config({"starters": "starters", "tasks": [TASK]})
    assert outcomes(course) == {"ada": 100, "bo": 100}
    course.write_config({"tasks": [TASK]})
    assert {result["status"] for result in course.grade().values()} == {"needs_review"}


def test_an_adapter_finds_the_file_however_it_was_saved_or_packed(course):
    (course.folder / "glue.py").write_text(GLUE)
    (course.folder / "kit.py").write_text("ONE = 1\n")
    course.write_config(
        {"tasks": [TASK | {"adapter": "glue.py", "files": "agent.py", "support": ["kit.py"]}]}
    )
    projects = {
        "numbered": {"agent (1).py": TAKE},
        "notebook": {"agent.ipynb": notebook("!ls", TAKE)},
        "text": {"agent.py.txt": TAKE},
        "two-kits": {"examples/kit.py": "", "src/kit.py": "", "src/agent.py": "from kit import ONE\n" + TAKE},
        "by-name": {"agent.py": "__import__('more')\n" + TAKE, "more.py": ""},
        "package": {
            "bots/__init__.py": "from .agent import take",
            "bots/agent.py": "from bots.base import SEEN\nassert not SEEN\nSEEN.append(1)\n" + TAKE,
            "bots/base.py": "SEEN = []",
        },
    }
    submit_all(course, projects)
    assert outcomes(course) == dict.fromkeys(projects, 100)


@pytest.mark.parametrize("start", ["arbiter.Program(*turn.words).read()",
                                   "subprocess.check_output([*sys.argv[1:], *turn.words], text=True)"])
def test_a_driver_passes_arguments(course, start):
    driver = f"import arbiter, subprocess, sys\nfor turn in arbiter.turns():\n    turn.answer({start})\n"
    (course.folder / "driver.py").write_text(driver)
    course.write_config({"tasks": [TASK | {"driver": "driver.py", "suites": [SUITE | {"n": 4}]}]})
    main = "import sys\nfrom {} import take\nprint(take(*map(int, sys.argv[1:])))\n"
    projects = {
        "flat": {"main.py": main.format("rule"), "rule.py": TAKE},
        "nested": {"src/main.py": main.format("ai.rule"), "src/ai/rule.py": TAKE},
    }
    submit_all(course, projects | {"lacks": {"main.py": "import no_such_library"}})
    results = course.grade()
    assert {id: result["score"] for id, result in results.items()} == {
        "flat": 100,
        "nested": 100,
        "lacks": None,
    }
