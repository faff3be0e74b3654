"""Puzzle tasks, and tasks that staff mark."""

import shutil

import pytest
from helpers import BIN, ROOT, run

BY_HEART = (ROOT / "submissions/zebra/by-heart.py").read_text()
DEGREE = ROOT / "configs/course-schedule/degree-plan.yaml"


def outcomes(results):
    return {name: [suite["verdicts"] for suite in result["suites"]] for name, result in results.items()}


def message(result, suite=0):
    return result["suites"][suite]["first_failure"]["message"]


def configure(course, puzzle, *suites, **task):
    # For the reference solver. In a sanitized build its leak check would need ptrace, which is forbidden.
    environment = {"ASAN_OPTIONS": "detect_leaks=0"}
    languages = {"executable": {"run": f"{{program}}/{{main}} {puzzle} solve", "environment": environment}}
    course.write_config({"languages": languages, "tasks": [{"puzzle": puzzle, "suites": suites, **task}]})


def submit_reference(course):
    shutil.copy(BIN / "arbiter-player", course.submissions / "reference")


def test_zebra_answers_are_checked_whole(course):
    configure(course, "zebra", {}, {"variants": 2})
    submit_reference(course)
    course.submit("constant.py", BY_HEART)
    course.submit("swapped.py", BY_HEART.replace("Dog", "@").replace("Fox", "Dog").replace("@", "Fox"))
    course.submit("then-another.py", BY_HEART + BY_HEART.replace("\n1 ", "\n6 "))
    course.submit("then-crashes.py", BY_HEART + "raise ValueError\n")
    course.submit("silent.py", "pass\n")
    results = course.grade()
    assert outcomes(results) == {
        "reference": [{"pass": 1}, {"pass": 2}],
        "constant": [{"pass": 1}, {"wrong_answer": 2}],
        "swapped": [{"wrong_answer": 1}, {"wrong_answer": 2}],
        "then-another": [{"wrong_answer": 1}, {"wrong_answer": 2}],
        "then-crashes": [{"crash": 1}, {"crash": 2}],
        "silent": [{"bad_output": 1}, {"bad_output": 2}],
    }
    assert "clue 2:" in message(results["swapped"]) and "clue 10:" in message(results["swapped"])
    assert "printed nothing. Looked for a house for each" in message(results["silent"])
    assert course.report() == results
    assert message(course.grade("--seed", 2)["constant"], 1) != message(results["constant"], 1)


def test_a_slow_solver_is_skipped_like_a_slow_player(course):
    configure(course, "zebra", {"variants": 20}, limits={"time": "10ms"}, max_timeouts=2)
    course.submit("spins.c", "int main(void) { for (;;) {} }")
    assert outcomes(course.grade()) == {"spins": [{"time_limit": 12, "skipped": 8}]}


def test_schedules_and_impossible(course):
    generate = {"count": 5, "impossible": 2}
    configure(course, "course-schedule", {"instances": str(DEGREE)}, {"generate": generate})
    submit_reference(course)
    course.submit("gives-up.py", "print('impossible')")
    assert outcomes(course.grade()) == {
        "reference": [{"pass": 1}, {"pass": 5}],
        "gives-up": [{"wrong_answer": 1}, {"pass": 2, "wrong_answer": 3}],
    }


def test_an_edited_instance_is_run_again(course):
    plan = "terms: 2\nslots: [A]\ncourses: [{name: Algebra I}, {name: B, prerequisites: [algebra i]}]\n"
    (course.folder / "plan.yaml").write_text(plan)
    configure(course, "course-schedule", {"instances": "plan.yaml"})
    course.submit("fixed.py", "print('Algebra_I 1 A\\nB 2 A')")
    course.submit("gives-up.py", "print('impossible')")
    assert outcomes(course.grade()) == {"fixed": [{"pass": 1}], "gives-up": [{"wrong_answer": 1}]}
    (course.folder / "plan.yaml").write_text(plan.replace("\n", "\r\n"), encoding="utf-16")
    assert "Keeping 2 suite results" in course.run().stderr
    (course.folder / "plan.yaml").write_text(plan.replace("terms: 2", "terms: 1"))
    assert "plan.yaml has no schedule" in course.run().stderr
    assert outcomes(course.report()) == {"fixed": [{"wrong_answer": 1}], "gives-up": [{"pass": 1}]}


@pytest.mark.parametrize(
    "entry, complaint",
    [
        ("{name: B, prerequisites: [CS11O]}", '"CS11O" is not a listed course; did you mean "CS110"?'),
        ("{name: cs110}", 'the course "cs110" is listed twice'),
        ("{name: B, offered: [3]}", "there is no term 3"),
        ("{name: B, offered: [fall]}", '"fall" is not a listed season'),
        ("{name: B, slots: [Z]}", '"Z" is not a listed slot'),
    ],
)
def test_a_bad_instance_is_refused_with_its_line(course, entry, complaint):
    (course.folder / "plan.yaml").write_text(f"terms: 2\nslots: [A]\ncourses:\n- name: CS110\n- {entry}\n")
    configure(course, "course-schedule", {"instances": "plan.yaml"})
    assert f"plan.yaml:5: {complaint}" in course.run(status=2).stderr


@pytest.mark.parametrize(
    "task, complaint",
    [
        ({"puzzle": "zebra", "game": "nim", "suites": [{}]}, "game does not go with a puzzle"),
        ({"puzzle": "zebra", "suites": [{"n": 4}]}, 'unknown key "n"'),
        ({"puzzle": "zebra", "limits": {"move_time": "1s"}, "suites": [{}]}, "there are no moves"),
        ({"puzzle": "course-schedule", "suites": [{}]}, 'give it "instances" or "generate"'),
        ({"puzzle": "course-schedule", "suites": [{"instances": "gone.yaml"}]}, "gone.yaml: No such file"),
        ({"manual": True, "points": 2, "game": "nim"}, "a name, points or a rubric"),
        ({"manual": True}, '"points"'),
    ],
)
def test_a_bad_task_is_refused(course, task, complaint):
    course.write_config({"tasks": [task]})
    assert complaint in course.run(status=2).stderr


def test_a_generated_plan_is_an_instance_file(course):
    plan = run("course-schedule", "generate", "--seed", 3, program="arbiter-player").stdout
    (course.folder / "plan.yaml").write_text(plan)
    answer = run("course-schedule", "solve", program="arbiter-player", input=plan).stdout
    configure(course, "course-schedule", {"instances": "plan.yaml"})
    course.submit("echo.py", f"import sys\nassert sys.stdin.read() == {plan!r}\nprint({answer!r})")
    assert outcomes(course.grade()) == {"echo": [{"pass": 1}]}


def test_the_reference_says_that_the_zebra_has_one_solution():
    said = run("zebra", "solve", program="arbiter-player", input="").stdout
    assert "zebra = 5\n" in said and "water = 1\n" in said and said.endswith("This is the only solution.\n")


def test_unmarked_work_is_pending(course):
    tasks = [{"name": "essay", "manual": True, "points": 2}, {"puzzle": "zebra", "suites": [{"points": 3}]}]
    course.write_config({"tasks": tasks})
    course.submit("ada.py", BY_HEART)
    ada = course.grade()["ada"]
    assert (ada["status"], ada["score"], ada["max_score"]) == ("pending", None, 5)
    marks = [(suite["status"], suite["score"]) for suite in ada["suites"]]
    assert marks == [("pending", None), ("graded", 3)]
