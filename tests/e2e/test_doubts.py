"""A zero needs evidence: a program that we may have run wrongly gets no score."""

import json
import re
import shutil

import pytest
from downloads import SUITE, download
from engines import results_of, tournament
from helpers import GYMNASIUM, PERFECT, TAKES_ONE, pile_player, run

AGENT = "class Agent:\n    def choose(self, board):\n        return 1\n"
OTHER_PROTOCOL = """\
import sys
for line in sys.stdin:
    if line.startswith("YOUR MOVE"):
        print(1, flush=True)
"""
# Each program, and the words that staff get.
DOUBTFUL = {
    "never-called": ({"agent.py": AGENT}, "never read its input"),
    "lacks-a-library": ({"p.py": "import no_such_solver\n" + PERFECT}, "no_such_solver"),
    "lacks-a-header": ({"p.c": "#include <no_such.h>\nint main(void) {}"}, "no_such.h"),
    "other-language": ({"helper.py": "input()\n", "player.rs": "fn main() {}"}, "player.rs"),
    "other-protocol": ({"p.py": OTHER_PROTOCOL}, "another protocol"),
}
WRONG = {
    "crashes-on-the-position": "input(); input(); 1 / 0",
    "answers-wrongly": "input(); input(); print(999, flush=True); input()",
    "does-not-flush": PERFECT.replace(", flush=True", ""),
    "does-not-build": "def f(:",
}


@pytest.fixture
def mixed_class(course):
    course.configure({"n": "4..6"}, limits={"time": "200ms", "idle": "100ms"})
    for id, (files, _) in DOUBTFUL.items():
        for name, text in files.items():
            course.submit(f"{id}/{name}", text)
    for id, text in WRONG.items():
        course.submit(f"{id}.py", text)
    return course


def test_only_a_program_that_ran_as_meant_gets_zero(mixed_class):
    course = mixed_class
    results = course.grade()
    for id, (_, words) in DOUBTFUL.items():
        assert (results[id]["status"], results[id]["score"]) == ("needs_review", None), id
        assert words in results[id]["message"] and "Staff can" in results[id]["message"], id
    assert "Run: helper.py, as python. Not run: player.rs." in results["other-language"]["message"]
    assert results["never-called"]["suites"][0]["verdicts"] == {"quit": 3}
    assert {id: results[id]["score"] for id in WRONG} == dict.fromkeys(WRONG, 0)
    assert "flush=True" not in (course.out / "feedback/other-protocol.txt").read_text()

    course.write_config({**json.loads(course.config.read_text()), "doubtful": "zero"})
    assert {result["score"] for result in course.grade().values()} == {0}


def test_check_goes_by_the_verdicts(course):
    course.configure(SUITE)
    assert "quit" in run("check", course.config, course.submit("agent.py", AGENT), status=1).stdout


def test_an_earlier_attempt_may_hold_the_real_program(course):
    course.configure(SUITE)
    attempts = {"2025-10-09-10-00-00_player.py": PERFECT, "2025-10-10-10-00-00_util.py": "def f(): pass"}
    download(course, {f"Hw_ada_attempt_{name}": text for name, text in attempts.items()})
    ada = course.grade()["ada"]
    assert ada["score"] is None and "the earlier attempt from 2025-10-09" in ada["message"]


def test_one_legal_move_ends_the_doubt(course):
    course.configure(SUITE)
    course.submit("ada/player.py", TAKES_ONE)
    course.submit("ada/better.rs", "fn main() {}")
    assert course.grade()["ada"]["status"] == "graded"


def test_staff_see_a_shared_cause_once_and_a_review_beside_a_pending_mark(course):
    pile = {"name": "pile", "game": "fibonacci-nim", "suites": [SUITE]}
    course.write_config({"tasks": [{"name": "essay", "manual": True, "points": 2}, pile]})
    for id in "ada", "bo":
        course.submit(f"{id}.py", f"# {id}\nimport course_tools\n{PERFECT}")
    table = course.run().stdout
    assert course.report()["ada"]["status"] == "needs_review"
    for text in table, (course.out / "report/index.html").read_text():
        assert "2 students share one cause" in text and "course_tools" in text


def test_the_table_names_an_exception_and_an_undefined_name(course):
    course.configure(SUITE)
    course.submit("ada.c", "int best_move(void);\nint main(void) { return best_move(); }")
    course.submit("bo.py", "input(); input(); {}['pile']")
    table = course.run().stdout
    assert "KeyError: 'pile'" in table and "best_move" in table and "collect2" not in table


@pytest.mark.parametrize("python", ["/usr/bin/python3", GYMNASIUM], ids=["numpy-1", "numpy-2"])
def test_what_a_newer_version_has_removed_is_no_zero(course, python):
    if not shutil.which(python):
        pytest.skip("scripts/test installs NumPy 2 only where micromamba is")
    once_worked = ["np.Inf", "np.float_", "np.product", "np.zeros(2).itemset", "np.zeros(2).tostring",
                   "[1, 2][np.True_]", "range(np.True_)", "np.array([[1], [1, 2]])", "int(np.zeros(1))",
                   "random.sample({1}, 1)"]
    for id, use in [*enumerate(once_worked), ("mistake", "np.zeros(2)[2]")]:
        course.submit(f"{id}.py", "import random, sys, numpy as np\nfor line in sys.stdin:\n"
                      f"    if line.startswith('turn'):\n        {use}\n        print(3, flush=True)\n")
    task = {"game": "nim", "suites": [{"n": 4}]}
    course.write_config({"languages": {"python": {"tool": str(python)}}, "tasks": [task]})
    results = course.grade()
    assert results.pop("mistake")["score"] == 0
    assert {result["score"] for result in results.values()} - {1} == {None}
    assert all("not there with Python" in each["message"] for each in results.values() if not each["score"])


@pytest.mark.parametrize("glue", [{}, {"driver": "driver.py"}], ids=["plain", "driver"])
def test_a_student_first_reads_the_exception_and_staff_the_remedy(course, glue):
    driver = "import arbiter\nfor turn in arbiter.turns():\n    turn.answer(arbiter.Program().read())\n"
    (course.folder / "driver.py").write_text(driver)
    course.configure({"name": "one", "n": 4}, {"name": "two", "n": 6}, **glue)
    firsts = {"typo": "import nmupy", "removed": "import numpy as np\nnp.int", "own": "import mine\nmine.x"}
    for id, first in (firsts | ({} if glue else {"crash": "1 / 0"})).items():
        course.submit(f"{id}/player.py", first + "\n" + PERFECT)
    course.submit("own/mine.py", "")
    results = course.grade()
    assert re.search(r"with Python 3.*numpy \d.*no attribute 'int'", results["removed"]["message"])
    assert "not there with" not in results["own"].get("message", "")
    for id, words in {"typo": "nmupy", "removed": "numpy", "crash": "ZeroDivisionError"}.items():
        if id in results:
            feedback = (course.out / f"feedback/{id}.txt").read_text()
            assert results[id]["score"] is None and "doubtful: zero" in results[id]["message"]
            assert feedback.count("look by staff") == 1 and "doubtful" not in feedback
            assert words in feedback.partition("look by staff")[2].strip(":\n ").splitlines()[0]


def test_a_tournament_gives_no_points_for_games_that_a_library_decided(course):
    late = "if chips < 9 and chips != start: {}"
    course.submit("ada.py", PERFECT)
    course.submit("removed.py", pile_player(late.format("os.removed")))
    course.submit("missing.py", pile_player(late.format("import missing_library")))
    course.submit("crashes.py", pile_player(late.format("1 / 0")))
    task = {"game": "fibonacci-nim", "tournament": {"n": 20, "points": {"rank": 9}}}
    course.write_config({"tasks": [task]})
    tournament(course)
    results = results_of(course)
    assert results["ada"]["score"] == 9 and results["crashes"]["status"] == "graded"
    for id, words in {"removed": "no attribute 'removed'", "missing": "missing_library"}.items():
        assert results[id]["score"] is None and words in results[id]["message"]
