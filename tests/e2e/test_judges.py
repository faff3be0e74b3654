"""Tasks under an instructor's own judge."""

import pytest
from helpers import run

# Sends the test's number, and wants its double.
KATTIS = """\
import os, sys, time
n = int(open(sys.argv[1]).read())
{before}
print(n, flush=True)
answer = sys.stdin.readline().strip()
{after}
open(sys.argv[3] + "judgemessage.txt", "w").write("the secret is " + open(sys.argv[2]).read())
open(sys.argv[3] + "teammessage.txt", "w").write("think again")
sys.exit(42 if answer == str(2 * n) else 43)
"""
RIGHT = "print(2 * int(input()), flush=True)\n"
WRONG = "print(-1, flush=True)\n"
SPIN = "while True: pass\n"


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))


def configure(
    course, source=None, name="judge.py", before="", after="", player_limits=None, suite=(), **judge
):
    (course.folder / name).write_text(source or KATTIS.format(before=before, after=after))
    (course.folder / "data").mkdir(exist_ok=True)
    (course.folder / "data/1.in").write_text("21\n")
    (course.folder / "data/1.ans").write_text("42\n")
    judge = {"program": name, "convention": "kattis", **judge}
    suites = [{"tests": "data", **dict(suite)}]
    task = {"judge": judge, "limits": player_limits or {"time": "300ms"}, "suites": suites}
    course.write_config({"tasks": [task]})


def verdicts(results):
    return {name: ",".join(result["suites"][0]["verdicts"]) for name, result in results.items()}


def submit_all(course, programs):
    for name, (source, _) in programs.items():
        course.submit(name + ".py", source)
    return {name: verdict for name, (_, verdict) in programs.items()}


@pytest.mark.parametrize("delay", ["", "time.sleep(0.5)"])
def test_blame_does_not_depend_on_who_is_quicker(course, delay):
    configure(course, after=delay)
    expected = submit_all(
        course,
        {
            "right": (RIGHT, "pass"),
            "right-then-reads-to-the-end": (RIGHT + "import sys; sys.stdin.read()", "pass"),
            "right-then-crashes": (RIGHT + "exit(3)", "crash"),
            "right-then-spins": (RIGHT + SPIN, "time_limit"),
            "right-then-sleeps": (RIGHT + "import time; time.sleep(99)", "no_reply"),
            "wrong-then-crashes": (WRONG + "import os; os.abort()", "wrong_answer"),
            "wrong-then-spins": (WRONG + SPIN, "wrong_answer"),
            "crashes": ("import os; os.abort()", "crash"),
            "spins": (SPIN, "time_limit"),
            "exits": ("pass", "wrong_answer"),
            "unflushed": ("print(2 * int(input())); import os; os.read(0, 1)", "no_reply"),
            "floods": ("while True: print(end='1' * 9999)", "output_limit"),
        },
    )
    assert verdicts(course.grade()) == expected


@pytest.mark.parametrize(
    "thought",
    ["time.sleep(1)", "import select; select.select([], [], [], 1)", "while time.process_time() < 1: pass"],
)
def test_a_judges_thinking_is_not_the_players_idleness(course, thought):
    configure(course, before=thought, player_limits={"time": "300ms", "idle": "200ms"})
    course.submit("right.py", RIGHT)
    assert verdicts(course.grade()) == {"right": "pass"}


@pytest.mark.parametrize(
    "fault, words",
    [
        ("sys.exit(0)", "exited with status 0, but only 42 accepts"),
        ("raise KeyError('oops')", "KeyError: 'oops'"),
        ("os.abort()", "SIGABRT"),
        ("time.sleep(99)", "hung"),
        ("import signal; signal.pause()", "hung"),
        ("while True: pass", "of CPU time"),
    ],
)
def test_a_broken_judge_gives_no_grade(course, fault, words):
    configure(course, before=fault, limits={"time": "200ms"})
    course.submit("right.py", RIGHT)
    result = course.grade(status=3)["right"]
    assert (result["status"], result["score"]) == ("judge_error", None)
    assert "on test data/1, the judge " in result["message"] and words in result["message"]


def test_students_see_only_what_is_meant_for_them(course):
    configure(course)
    course.submit("wrong.py", WRONG)
    paths = [str(course.folder / name) for name in ("judge.py", "data/1.ans")] + ["test.ans"]
    reader = f"for path in {paths}:\n    try: exit(open(path).read())\n    except OSError: pass\n"
    course.submit("reader.py", reader + RIGHT)
    results = course.grade()
    assert verdicts(results) == {"wrong": "wrong_answer", "reader": "pass"}
    assert results["wrong"]["suites"][0]["first_failure"]["message"].endswith("judge: think again")
    assert "the secret is" not in (course.out / "feedback/wrong.html").read_text()
    configure(course, show_messages=True)
    assert "the secret is 42" in course.grade()["wrong"]["suites"][0]["first_failure"]["message"]


def test_an_edited_test_or_judge_is_run_again(course):
    configure(course)
    course.submit("constant.py", "print(42)")
    assert verdicts(course.grade()) == {"constant": "pass"}
    assert "Keeping 1 suite result" in course.run().stderr
    replayed = run("replay", course.out, "constant/judged/suite-1/1", "--rerun").stdout
    assert "> 21" in replayed and "the secret is 42" in replayed and "The verdict is the same" in replayed
    (course.folder / "data/1.in").write_text("22\n")
    assert verdicts(course.grade()) == {"constant": "wrong_answer"}
    (course.folder / "judge.py").write_text("exit(42)")
    assert verdicts(course.grade()) == {"constant": "pass"}


def test_testlib_statuses_and_a_checker(course):
    interactor = """\
#include <stdio.h>
#include "statuses.h"
int main(int count, char** words) {
    int n, answer;
    fscanf(fopen(words[1], "r"), "%d", &n);
    printf("%d\\n", n);
    fflush(stdout);
    if (scanf("%d", &answer) != 1) return BADLY_FORMED;
    fprintf(fopen(words[2], "w"), "%d\\n", answer);
    return answer < 0 ? WRONG : OK;
}
"""
    (course.folder / "statuses.h").write_text("enum { OK, WRONG, BADLY_FORMED };\n")
    (course.folder / "check.py").write_text(
        "import sys\n"
        "got, wanted = (int(open(name).read()) for name in sys.argv[2:])\n"
        "print('points', got / wanted, file=sys.stderr)\n"
        "sys.exit(0 if got == wanted else 7)\n"
    )
    configure(course, interactor, "judge.c", convention="testlib", checker="check.py", pass_score=0.9)
    expected = submit_all(
        course,
        {
            "right": (RIGHT, "pass"),
            "near": ("print(41)", "pass"),
            "far": ("print(2)", "wrong_answer"),
            "negative": (WRONG, "wrong_answer"),
            "words": ("print('hello')", "bad_output"),
        },
    )
    assert verdicts(course.grade()) == expected
    configure(course, interactor, "judge.c", convention="testlib", checker="check.py")
    assert "no pass_score" in course.grade(status=3)["near"]["message"]


def test_a_testlib_judges_exception_is_no_wrong_answer(course):
    configure(course, "raise KeyError", convention="testlib")
    course.submit("right.py", RIGHT)
    assert course.grade(status=3)["right"]["status"] == "judge_error"


def test_a_shell_script_can_judge(course):
    script = '#!/bin/sh\ncat "$1"\nread x\n[ "$x" = "$4" ] && exit 42\nexit 43\n'
    configure(course, script, "judge", arguments="42")
    expected = submit_all(course, {"right": (RIGHT, "pass"), "wrong": (WRONG, "wrong_answer")})
    assert verdicts(course.grade()) == expected


def test_a_judge_that_does_not_build_stops_the_run(course):
    configure(course, "int main() { oops }", "judge.c")
    course.submit("right.py", RIGHT)
    said = course.run(status=2).stderr
    assert "judge.c does not build" in said and "oops" in said and not course.out.exists()


# Each gives the program's answer, out of 100, as its score.
SCORING = {
    "score.txt": ("kattis", "open(sys.argv[3] + 'score.txt', 'w').write(n); exit(42)"),
    "multiplier": (
        "kattis",
        "open(sys.argv[3] + 'score_multiplier.txt', 'w').write(str(int(n) / 100)); exit(42)",
    ),
    "points": ("testlib", "print('points', n, file=sys.stderr); exit(7)"),
    "_pc": ("testlib", "print(f'partially correct ({n}) so so', file=sys.stderr); exit(int(n))"),
}


@pytest.mark.parametrize("way", SCORING)
def test_a_judges_score_counts_where_the_suite_asks_for_it(course, way):
    convention, source = SCORING[way]
    for score in 0, 25, 100:
        course.submit(f"s{score}.py", f"input(); print({score})")
    for scoring, part in ("by-score", 2.5), ("proportional", 0):
        suite = {"points": 10, "scoring": scoring, "max_score": 100}
        configure(
            course,
            "import sys\nprint(flush=True)\nn = input()\n" + source,
            convention=convention,
            suite=suite,
        )
        assert {id: result["score"] for id, result in course.grade().items()} == {
            "s0": 0,
            "s25": part,
            "s100": 10,
        }


def test_a_message_is_shown_on_a_pass_and_a_second_pass_is_never_one(course):
    configure(course)
    course.submit("right.py", RIGHT)
    course.run()
    assert "think again" in (course.out / "feedback/right.txt").read_text()
    configure(course, after="open(sys.argv[3] + 'nextpass.in', 'w').write('1')")
    assert "multi-pass" in course.grade(status=3)["right"]["message"]


def write_files(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def test_a_judge_may_have_build_and_run_scripts(course):
    configure(course, program="validator")
    run_script = '#!/bin/sh\nexec python3 "$(dirname "$0")/made.py" "$@"\n'
    files = {"build": "#!/bin/sh\ncp judge.txt made.py\n", "run": run_script}
    write_files(course.folder / "validator", {**files, "judge.txt": KATTIS.format(before="", after="")})
    expected = submit_all(course, {"right": (RIGHT, "pass"), "wrong": (WRONG, "wrong_answer")})
    assert verdicts(course.grade()) == expected


def test_a_kattis_package_is_named_whole_and_its_samples_are_verified(course):
    package = course.folder / "thirds"
    write_files(
        package,
        {
            "problem.yaml": "name: Thirds\nvalidator_flags: float_tolerance 0.01\n"
            "limits: {time_limit: 0.3}\n",
            "data/sample/1.in": "3\n",
            "data/sample/1.ans": "1\n",
            "data/secret/odd/1.in": "1\n",
            "data/secret/odd/1.ans": "0.3333\n",
            "submissions/accepted/near.py": "print(round(int(input()) / 3, 2))",
            "submissions/wrong_answer/whole.py": "print(int(input()) // 3)",
            "submissions/time_limit_exceeded/spins.py": SPIN,
            "submissions/run_time_error/divides.py": "print(int(input()) / 0)",
        },
    )
    course.write_config({"tasks": [{"judge": {"package": "thirds"}}]})
    run("verify", course.config, package / "submissions")
    course.submit("whole.py", "print(int(input()) // 3)")
    assert course.grade()["whole"]["score"] == 50
    (package / "submissions/wrong_answer/whole.py").rename(package / "submissions/accepted/whole.py")
    assert "accepted-whole.py" in run("verify", course.config, package / "submissions", status=1).stdout


def test_a_python_judge_need_not_flush(course):
    configure(
        course,
        KATTIS.format(before="", after="")
        .replace("sys.stdin.readline()", "os.read(0, 99).decode()")
        .replace(", flush=True", ""),
    )
    course.submit("ada.py", RIGHT)
    assert verdicts(course.grade()) == {"ada": "pass"}


def test_a_testlib_interactor_that_leaves_the_verdict_to_a_checker_needs_one(course):
    source = "#include <fstream>\nint main(int, char** argv) { std::ofstream tout(argv[2]); tout << 1; }"
    configure(course, source, "interactor.cpp", convention="testlib")
    course.submit("ada.py", WRONG)
    assert "checker" in course.run(status=2).stderr


def configure_package(course, problem, files=(), **task):
    data = {
        "data/sample/a.in": "1\n",
        "data/sample/a.ans": "2\n",
        "data/secret/b.in": "31415\n",
        "data/secret/b.ans": "62830\n",
    }
    write_files(course.folder / "package", {"problem.yaml": problem, **data, **dict(files)})
    course.write_config({"tasks": [{"judge": {"package": "package"}, **task}]})


def test_a_packages_secret_tests_are_withheld_until_their_release(course):
    configure_package(course, "limits: {time_limit: 1}")
    course.submit("ada.py", "import sys\nprint(input(), file=sys.stderr)\nprint(2)")
    assert course.grade()["ada"]["score"] == 50
    assert not [path for path in (course.out / "feedback").iterdir() if "31415" in path.read_text()]
    run("report", course.out, "--release")
    assert "31415" in (course.out / "feedback/ada.txt").read_text()


def test_a_package_with_no_time_limit_gets_one_from_its_accepted_submissions(course):
    slow = "import time\nwhile time.process_time() < {}: pass\n" + RIGHT
    course.submit("ada.py", slow.format(1.3))
    configure_package(course, "name: Double")
    assert "limits" in course.run(status=2).stderr
    configure_package(course, "name: Double", {"submissions/accepted/staff.py": slow.format(0.4)})
    assert course.grade()["ada"]["score"] == 100


def test_a_packages_validator_gets_the_packages_limits(course):
    validator = {"output_validators/v/v.py": "table = b'x' * (100 << 20)\nexit(42)"}
    course.submit("ada.py", RIGHT)
    for memory, status in (64, 3), (256, 0):
        configure_package(
            course, f"validation: custom\nlimits: {{time_limit: 1, validation_memory: {memory}}}", validator
        )
        course.run(status=status)


def test_a_lower_score_earns_more_where_the_package_minimises(course):
    validator = "import sys\nopen(sys.argv[3] + 'score.txt', 'w').write(input())\nexit(42)"
    suite = {"tests": "package/data/secret", "scoring": "by-score", "max_score": 100, "points": 100}
    configure_package(course, "type: scoring\nvalidation: custom score\ngrading: {objective: min}",
                      {"output_validators/v/v.py": validator}, limits={"time": "1s"}, suites=[suite])
    for cost in 10, 70:
        course.submit(f"costs-{cost}.py", f"input()\nprint({cost})")
    assert [result["score"] for result in course.grade().values()] == [90, 30]
