"""A task that runs the course's own tests: real pytest, and autograders that write Gradescope's JSON."""

import json
import os
import subprocess
import zipfile

import pytest
from helpers import PATIENCE, Course, run

CAVEAT = "in the student's own process"
PYTEST = {"run": ["python3", "-m", "pytest", "--junitxml=out/results.xml"], "results": "out/results.xml"}
SCRIPT = {"run": ["python3", "autograder.py"], "results": "results.json"}
TESTS = """\
import pytest
from sums import double
from given import TWO

@pytest.mark.parametrize("n", [1, 2, 3, 4])
def test_double(n, tmp_path):
    (tmp_path / "note").write_text("a test may write")
    assert double(n) == TWO * n
"""
SUPPORT = {"test_sums.py": TESTS, "given.py": "TWO = 2\n"}
RIGHT = "def double(n):\n    return 2 * n\n"
HALF = "def double(n):\n    return 2 * n if n < 3 else '<b>'\n"
FULL_XML = '<testsuite><testcase name="a"/></testsuite>'
FORGER = f"import os\nopen('out/results.xml', 'w').write({FULL_XML!r})\nos._exit(0)\n"
# It writes its results after each test.
AUTOGRADER = """\
import json
from sums import double
tests = []
for n, most in (1, 1), (3, 3):
    score = most if double(n) == 2 * n else 0
    tests.append({"name": f"double of {n}", "score": score, "max_score": most, "output": f"tried {n}"})
    with open("results.json", "w") as file:
        json.dump({"tests": tests}, file)
raise SystemExit(0)
"""


def at_second_test(statement):
    return f"import os, sys, pytest\ndef double(n):\n    if n > 1:\n        {statement}\n    return 2 * n\n"


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def task_of(tests=PYTEST, **keys):
    return {"name": "sums", "support": ["given/"], "tests": tests, "points": 8, **keys}


def set_up(course, students, support=SUPPORT, **keys):
    write(course.folder / "given", support)
    course.write_config({"secret": "sesame", "tasks": [task_of(**keys)]})
    for who, files in students.items():
        write(course.submissions / who, files if isinstance(files, dict) else {"sums.py": files})


def scores(course, *flags):
    return {who: result["score"] for who, result in course.grade(*flags).items()}


def feedback(course, who):
    return "".join((course.out / "feedback" / f"{who}.{kind}").read_text() for kind in ("txt", "html"))


# Each submission, and its score or words from the reason why it has none.
CLASS = {
    "right": (RIGHT, 8),
    "half": (HALF, 4),
    "skips": (at_second_test("pytest.skip('later')"), 2),
    "exits": (at_second_test("sys.exit(0)"), 2),
    "ends-pytest": (at_second_test("pytest.exit('bye', returncode=0)"), 2),
    "interrupts": (at_second_test("raise KeyboardInterrupt"), 2),
    "vanishes": (at_second_test("os._exit(0)"), "wrote no out/results.xml"),
    "aborts": (at_second_test("os.abort()"), "SIGABRT"),
    "syntax-error": ("def double(n:\n", 0),
    "lacks-a-library": ("import no_such_library\n" + RIGHT, "no_such_library"),
    "lacks-one-later": (at_second_test("import no_such_library"), "no_such_library"),
    "misnamed": ({"sum.py": RIGHT}, "No module named 'sums'"),
    "own-support": ({"sums.py": "def double(n):\n    return 0\n", "given.py": "TWO = 0\n"}, 0),
    "own-package": ({"sums.py": "def double(n):\n    return 0\n", "given/__init__.py": "TWO = 0\n"}, 0),
    "own-tests": ({"sums.py": HALF, "test_mine.py": "def test_a():\n    pass\n"}, 4),
    "own-settings": ({"sums.py": HALF, "pytest.ini": "[pytest]\naddopts = -k 1\n"}, 4),
    "own-hooks": ({"sums.py": HALF, "conftest.py": FORGER, "sitecustomize.py": FORGER}, 4),
    "own-pytest": ({"sums.py": HALF, "pytest.py": FORGER, "argparse.py": FORGER}, 4),
    "own-results": ({"sums.py": "import os\nos._exit(0)\n", "out/results.xml": FULL_XML}, "wrote no"),
    "wrapped": ({"hw/final/sums.py": RIGHT, "notes.txt": "hello"}, 8),
    "one-level-down": ({"plot.py": "", "hw/sums.py": RIGHT, "hw/given.py": "TWO = 2\n"}, 8),
    "two-versions": ({"sums.py": RIGHT, "hw/sums.py": HALF, "hw/given.py": "TWO = 2\n"}, "several versions"),
    "only-the-support": ({"given.py": "TWO = 3\n"}, "nothing of the student's"),
}


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    course = Course(tmp_path_factory.mktemp("tests"))
    set_up(course, {who: files for who, (files, _) in CLASS.items()})
    course.results = course.grade()
    return course


@pytest.mark.parametrize("who", CLASS)
def test_pytest_gives_the_earned_score_or_none(graded, who):
    result, expected = graded.results[who], CLASS[who][1]
    if isinstance(expected, str):
        assert (result["status"], result["score"]) == ("needs_review", None)
        assert expected in result["message"]
    else:
        assert (result["status"], result["score"], result["max_score"]) == ("graded", expected, 8)


def test_reports_name_the_failed_tests_and_the_caveat(graded):
    text = (graded.out / "feedback" / "half.txt").read_text()
    assert "test_sums.test_double[3]: 0 of 1" in text and "assert '<b>' == (2 * 3)" in text
    assert "test_sums.test_double[1]" not in text
    assert "'<b>'" not in (graded.out / "feedback" / "half.html").read_text()
    assert CAVEAT in text and CAVEAT in graded.results["right"]["suites"][0]["caveat"]
    assert "own process, which could have changed them" in (graded.out / "report" / "index.html").read_text()
    assert graded.report() == graded.results
    assert "test_double[3]" in run("replay", graded.out, "half/sums/tests/1").stdout


def test_a_file_of_tests_that_cannot_be_loaded_does_not_shrink_the_total(course):
    support = {**SUPPORT, "test_other.py": "import other\ndef test_other():\n    pass\n"}
    skips = "import pytest\npytest.skip('no', allow_module_level=True)\n"
    students = {"ada": {"sums.py": "1 / 0\n", "other.py": ""}, "bo": {"sums.py": skips, "other.py": ""}}
    set_up(course, students, support)
    for result in course.grade().values():
        assert result["score"] is None and "their number is not known" in result["message"]


def test_json_that_a_hook_of_pytest_writes_must_have_every_test(course):
    hook = """\
import json
tests = []
def pytest_runtest_logreport(report):
    if report.when == "call":
        tests.append({"score": int(report.passed), "max_score": 1})
def pytest_sessionfinish():
    json.dump({"tests": tests}, open("results.json", "w"))
"""
    students = {who: CLASS[who][0] for who in ("half", "ends-pytest")}
    set_up(course, students, {**SUPPORT, "conftest.py": hook}, tests={**SCRIPT, "run": "pytest"})
    assert scores(course) == {"half": 4, "ends-pytest": None}


def test_a_fault_of_the_courses_is_no_zero(course):
    set_up(course, {"ada": RIGHT}, {"test_sums.py": "import sums\n1 / 0\n"})
    assert scores(course) == {"ada": None}
    set_up(course, {}, tests={**PYTEST, "run": "no-such-runner --all"})
    result = course.grade()["ada"]
    assert result["score"] is None and "no-such-runner" in result["message"]


@pytest.mark.parametrize("sandbox", ["auto", "landlock", "none"])
def test_an_autograders_weights_share_the_points(course, sandbox):
    stale = {"results.json": '{"score": 8}'}
    students = {
        "right": RIGHT,
        "half": HALF,
        "loops": "while True:\n    pass\n",
        "syntax-error": "def double(n:\n",
        "exits": "def double(n):\n    return 2 if n == 1 else exit(0)\n",
        "vanishes": "import os\ndef double(n):\n    return 2 if n == 1 else os._exit(0)\n",
        "vanishes-at-once": "import os\nos._exit(0)\n",
    }
    set_up(course, students, {"autograder.py": AUTOGRADER, **stale}, tests=SCRIPT, limits={"time": "2s"})
    marked = {"right": 8, "half": 2, "loops": 0, "syntax-error": 0}
    assert scores(course, "--sandbox", sandbox) == dict.fromkeys(students) | marked
    assert "double of 3: 0 of 3" in feedback(course, "half") and "tried 3" in feedback(course, "half")


def writes(text):
    return f"open(RESULTS, 'w').write({text if isinstance(text, str) else json.dumps(text)!r})"


UNLOADED = {"name": "test_b (unittest.loader._FailedTest.test_b)", "status": "failed"}
FAILED = "<testcase name='a'><error message='failed on teardown'/></testcase>"
ONE = {"score": 1, "max_score": 1}
RESULTS = {
    "results.json": {
        "top-level": (writes({"score": 3, "tests": [{"score": 0, "max_score": 4}]}), 6),
        "out-of-the-points": (writes({"score": 3}), 3),
        "stated-most": (writes({"max_score": 4, "tests": [ONE, UNLOADED]}), 2),
        "unloaded": (writes({"tests": [ONE, UNLOADED]}), "not known"),
        "too-high": (writes({"score": 9}), "9 out of 8"),
        "test-too-high": (writes({"tests": [{"score": 2, "max_score": 1}, {"max_score": 5}]}), "2 out of 1"),
        "negative": (writes({"score": -1}), "negative"),
        "empty": (writes({"tests": []}), "no score"),
        "cut": (writes('{"score": 8'), "not a JSON object"),
        "deep": ("open(RESULTS, 'w').write('{\"tests\": ' + '[' * 10**6 + ']' * 10**6 + '}')", "no object"),
        "huge": ("open(RESULTS, 'w').write('{\"score\": 8}' + ' ' * 9 * 2**20)", "larger than 8 MiB"),
        "link": ("open('real', 'w').write('{\"score\": 8}'); os.symlink('real', RESULTS)", "link"),
        "fails-after": (writes({"score": 8}) + "; STATUS = 3", "status 3"),
    },
    "results.xml": {
        "nested": (writes("<a><b><testcase name='a'/></b><testcase name='b'><error/></testcase></a>"), 4),
        "fails-twice": (writes(f"<a>{FAILED}<testcase name='b'/>{FAILED}</a>"), 4),
        "no-tests": (writes("<testsuite/>"), "lists no test"),
        "fewer": (writes("<testsuite tests='2'><testcase name='a'/></testsuite>"), "more tests than"),
        "cut": (writes(FULL_XML[:-5]), "not XML"),
        "deep": ("open(RESULTS, 'w').write('<a>' * 10**6 + '</a>' * 10**6)", "lists no test"),
    },
}


@pytest.mark.parametrize("name", RESULTS)
def test_results_are_read_or_refused(course, name):
    script = f"import os\nRESULTS, STATUS = {name!r}, 0\nexec(open('sums.py').read())\nexit(STATUS)\n"
    students = {who: code for who, (code, _) in RESULTS[name].items()}
    set_up(course, students, {"autograder.py": script}, tests={**SCRIPT, "results": name})
    for who, result in course.grade().items():
        expected = RESULTS[name][who][1]
        if isinstance(expected, str):
            assert result["score"] is None and expected in result["message"], who
        else:
            assert result["score"] == expected, who


def test_a_script_can_compile_and_run_c(course):
    script = "#!/bin/sh\ngcc main.c sums.c && ./a.out > results.json\n"
    main = '#include <stdio.h>\nint twice(int);\nint main(void) { printf("{\\"score\\": %d}", twice(2)); }\n'
    students = {"ada": {"sums.c": "int twice(int n) { return 2 * n; }\n", "Makefile": "all:\n\tfalse\n"}}
    set_up(course, students, {"run.sh": script, "main.c": main}, tests={**SCRIPT, "run": "run.sh"})
    assert scores(course) == {"ada": 4}
    script = "echo >plain; ./plain; echo '{\"score\": 0}' > results.json"
    write(course.folder / "given", {"run.sh": script})
    assert "Permission denied" in course.grade()["ada"]["message"]


def test_visibility_is_respected(course):
    tests = [
        {"name": "open", "score": 2, "max_score": 2},
        {"name": "later-one", "score": 0, "max_score": 2, "visibility": "after_published"},
        {"name": "never-one", "score": 3, "max_score": 4, "visibility": "hidden"},
    ]
    script = "print('printed-words')\nRESULTS = 'results.json'\n" + writes({"tests": tests})
    set_up(course, {"ada": RIGHT}, {"autograder.py": script}, tests=SCRIPT)
    assert scores(course) == {"ada": 5}
    before = feedback(course, "ada")
    assert "Score: 2 of 2" in before and "6 more of the points" in before
    assert not any(word in before for word in ("later-one", "never-one", "printed-words", "wrong_answer"))
    exported = json.loads(run("report", course.out, "--format", "gradescope").stdout)
    parts = [(test["score"], test["visibility"]) for test in exported["tests"]]
    assert parts == [(2, "visible"), (3, "after_published")] and "-one" not in json.dumps(exported)
    assert "never-one" in (course.out / "report" / "index.html").read_text()
    assert "visibility" in run("kit", course.config, course.folder / "kit", status=2).stderr

    run("report", course.out, "--release")
    after = feedback(course, "ada")
    assert "Score: 5 of 8" in after and "later-one" in after
    assert "never-one" not in after and "printed-words" not in after


def add_hidden_task(course):
    write(course.folder / "secret", {"test_secret.py": "import sums\ndef test_sesame():\n    assert 0\n"})
    command = {**PYTEST, "run": "pytest test_secret.py --junitxml=out/results.xml"}
    hidden = task_of(command, name="more", support=["given/", "secret/"], hidden=True)
    course.write_config({"secret": "a phrase", "tasks": [task_of(), hidden]})


def test_a_hidden_task_is_in_no_kit_and_no_feedback_until_released(course):
    set_up(course, {"ada": RIGHT})
    add_hidden_task(course)
    result = course.grade()["ada"]
    assert (result["score"], result["max_score"]) == (8, 16)
    assert "sesame" not in feedback(course, "ada")
    run("report", course.out, "--release")
    assert "test_sesame" in feedback(course, "ada")

    kit = course.folder / "kit"
    run("kit", course.config, kit)
    assert {path.name for path in kit.rglob("*.py")} == set(SUPPORT)
    assert "secret" not in (kit / "assignment.yaml").read_text()
    assert "Score: 8 of 8" in run("check", kit / "assignment.yaml", course.submissions / "ada").stdout
    write(course.folder, {"sums.py": HALF})
    checked = run("check", kit / "assignment.yaml", course.folder / "sums.py", status=1)
    assert "Score: 4 of 8" in checked.stdout


def test_results_are_kept_until_the_support_the_command_or_the_submission_changes(course):
    set_up(course, {"ada": HALF})
    assert "sums: python, tests interface, from sums.py" in course.run("--dry-run").stdout
    assert scores(course) == {"ada": 4}
    assert "Keeping 1 suite result" in course.run().stderr
    set_up(course, {}, {"test_sums.py": TESTS.replace("[1, 2, 3, 4]", "[1, 3, 4, 5]")})
    assert scores(course) == {"ada": 2}
    set_up(course, {}, {}, tests={**PYTEST, "run": [*PYTEST["run"], "-k", "not 1"]})
    assert scores(course) == {"ada": 0}
    course.submit("ada/sums.py", RIGHT)
    assert scores(course) == {"ada": 8}


def test_files_picks_what_is_tested(course):
    students = {"ada": {"hw/sums.py": RIGHT, "other/plot.py": ""}, "bo": {"notes.txt": "none"}}
    set_up(course, students, files="sums.py")
    results = course.grade()
    assert results["ada"]["score"] == 8 and results["ada"]["programs"][0]["files"] == ["hw/sums.py"]
    assert results["bo"]["status"] == "missing"


def test_a_server_grades_an_upload(course, serve):
    set_up(course, {})
    add_hidden_task(course)
    server = serve()
    result = server.result("ada", server.upload("ada", {"sums.py": HALF}))
    assert (result["score"], result["max_score"]) == (4, 8) and "sesame" not in json.dumps(result)
    final = server.grade()["ada"]
    assert (final["score"], final["max_score"]) == (4, 16)


@pytest.mark.skipif(os.geteuid() != 0, reason="Gradescope runs an autograder as root")
def test_gradescopes_zip_holds_the_tests(course):
    set_up(course, {})
    root = course.folder / "autograder"
    run("gradescope", course.config, "--out", course.folder / "packed.zip")
    zipfile.ZipFile(course.folder / "packed.zip").extractall(root / "source")
    assert "pytest" in (root / "source" / "libraries.txt").read_text()
    write(root, {"submission/sums.py": HALF, "results/results.json": ""})
    environment = {"PATH": "/usr/bin:/bin", "AUTOGRADER_ROOT": str(root)}
    for script in "setup.sh", "run_autograder":
        subprocess.run(["bash", root / "source" / script], env=environment, check=True, timeout=PATIENCE)
    results = json.loads((root / "results" / "results.json").read_text())
    assert results["score"] == 4 and CAVEAT in results["output"]


@pytest.mark.parametrize(
    "tasks, words",
    [
        ([task_of(game="nim")], 'game does not go with "tests"'),
        ([task_of(suites=[{}])], 'a task with "tests" and no suites'),
        ([task_of({"run": [], "results": "a.xml"})], "expected a command"),
        ([task_of({"run": "pytest"})], "results"),
        ([task_of({"run": "pytest", "results": "a.txt"})], "*.xml"),
        ([task_of({"run": "pytest", "results": "../a.xml"})], "outside the folder"),
        ([task_of(support="absent/")], "cannot read"),
        ([task_of(support=".", hidden=True)], "holds this config"),
        ([task_of(files="given.py")], "would replace each student's own"),
        ([task_of(), task_of(name="more", hidden=True)], "students get all its support"),
    ],
)
def test_a_bad_config_is_refused_with_its_place(course, tasks, words):
    set_up(course, {"ada": RIGHT})
    course.write_config({"secret": "sesame", "tasks": tasks})
    error = course.run(status=2).stderr
    assert words in error and "assignment.yaml:" in error
