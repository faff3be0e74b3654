"""--executor slurm, beside the real Slurm that cluster.sh starts."""

import json
import os
import shutil
import signal
import sqlite3
import subprocess

import pytest
from engines import GUESS, HALVES, means, set_up
from helpers import PATIENCE, PERFECT, TAKES_ONE, Course, load_results, pile_player, run, wait_until
from server import FILES, Server, standings

SLURM = ["--executor", "slurm", "--jobs", "3"]


def slurm(*words):
    return subprocess.run(words, check=True, capture_output=True, text=True).stdout


def tasks():
    return slurm("squeue", "--noheader", "--array", "--states=PENDING,RUNNING", "--format=%i").split()


def games(out):
    with sqlite3.connect(out / "run.db") as record:
        return record.execute(
            "SELECT submission, name, number, start, seat, verdict FROM programs JOIN suites USING (task)"
            " JOIN trials ON program_key = programs.key AND suite_key = suites.key"
            " JOIN games ON trial = trials.id ORDER BY 1, 2, 3"
        ).fetchall()


@pytest.fixture
def course(tmp_path):
    # No shell or sbatch pattern may read a path.
    folder = tmp_path / "a $class's 100%j"
    folder.mkdir()
    made = Course(folder)
    made.submit("ada.py", pile_player("time.sleep(0.004)"))
    made.submit("bob.py", TAKES_ONE)
    made.submit("cyd.py", pile_player("assert chips != 30"))
    made.configure({"n": "4..100"}, {"name": "proof", "n": "4..40", "prove": True})
    yield made
    made.close()
    slurm("scancel", "--user=root")
    wait_until(lambda: not tasks())


def assert_same_as_a_local_run(course):
    local = course.folder / "local"
    run("grade", course.config, course.submissions, "--out", local)
    assert games(course.out) == games(local)
    assert len(games(local)) == 3 * (97 + 37)
    assert load_results(course.out)["ada"]["score"] == 200


def task_at_work(course, process):
    claims = wait_until(lambda: list((course.out / "slurm" / "claimed").glob("*@*")) or process.poll())
    assert process.returncode is None, process.communicate()
    return claims[0].name.partition("@")[2]


def test_a_cancelled_task_is_run_again(course):
    process = course.start(*SLURM, "--partition", "teaching", "--account", "course", "--time", "0:20:00")
    task = task_at_work(course, process)
    shown = slurm("scontrol", "show", "job", task)
    assert all(setting in shown for setting in ["Partition=teaching", "Account=course", "TimeLimit=00:20:00"])
    slurm("scancel", task)
    printed = process.communicate(timeout=PATIENCE)
    assert process.returncode == 0, printed
    assert_same_as_a_local_run(course)
    wait_until(lambda: not tasks())
    assert not (course.out / "slurm").exists()


def test_ctrl_c_cancels_the_array(course):
    course.submit("ada.py", pile_player("time.sleep(600)"))
    course.configure({"n": "4..100", "limits": {"idle": "1h"}})
    process = course.start(*SLURM)
    task = task_at_work(course, process)
    process.send_signal(signal.SIGINT)
    assert process.wait(timeout=PATIENCE) == 130
    assert not tasks()
    assert "CANCELLED" in wait_until(
        lambda: "COMPLETING" not in (job := slurm("scontrol", "show", "job", task)) and job
    )


def test_the_same_command_picks_up_after_a_lost_login(course):
    process = course.start(*SLURM)
    task_at_work(course, process)
    process.kill()
    process.wait()
    assert tasks()
    course.run(*SLURM)
    assert_same_as_a_local_run(course)


def test_a_tournament_equals_a_local_one(course):
    (course.submissions / "cyd.py").unlink()
    course.submit("ada.py", PERFECT)
    course.configure({"n": 4}, tournament={"format": "swiss", "n": "4..12", "include": ["random"]})
    local = course.folder / "local"
    for out, flags in (course.out, SLURM), (local, []):
        run("tournament", course.config, course.submissions, "--out", out, *flags)
    standings = [json.loads((out / "standings.json").read_text())["standings"] for out in (course.out, local)]
    assert standings[0] == standings[1] and standings[0][0]["id"] == "ada"


def test_an_unknown_partition_is_refused_before_anything_runs(course):
    assert "partition" in course.run(*SLURM, "--partition", "nowhere", status=2).stderr
    assert not course.out.exists()


@pytest.mark.parametrize("options", [["--clusters=far"], ["-M", "far"]])
def test_every_command_goes_to_the_chosen_cluster(course, tmp_path, options):
    # Several clusters need an accounting database, so each command is noted, and then run on this one.
    log = tmp_path / "log"
    for tool in "sbatch", "squeue", "scancel", "scontrol":
        (tmp_path / tool).write_text(f"""#!/bin/bash
            for word; do
                [[ $word == *far ]] && echo {tool} >> {log}
                [[ $word == *far || $word == -M ]] || kept+=("$word")
            done
            exec {shutil.which(tool)} "${{kept[@]}}"
            """)
        (tmp_path / tool).chmod(0o755)
    course.configure({"n": 4})
    flags = [f"--sbatch={word}" for word in options]
    course.run(*SLURM, *flags, env={**os.environ, "PATH": f"{tmp_path}:{os.environ['PATH']}"})
    assert set(log.read_text().split()) == {"sbatch", "squeue", "scancel", "scontrol"}


def test_a_course_is_served_from_the_cluster(course):
    for name, text in FILES.items():
        (course.folder / name).write_text(text)
    server = Server(course.folder, *SLURM)
    try:
        attempt = server.upload("ada", PERFECT)
        wait_until(tasks)
        assert server.result("ada", attempt)["score"] == 60
        wait_until(lambda: standings(server, "ada").get("ada", {}).get("wins"))
        server.process.terminate()
        assert server.process.wait() == 130
        wait_until(lambda: not tasks())
    finally:
        server.kill()


def test_a_courses_own_tests_run_on_the_cluster(course):
    shutil.rmtree(course.submissions)
    course.submit("ada/sums.py", "TWO = 2\n")
    (course.folder / "test_sums.py").write_text(
        "from sums import TWO\ndef test_a():\n    assert TWO == 2\ndef test_b():\n    assert TWO == 3\n"
    )
    tests = {"run": "pytest --junitxml=r.xml", "results": "r.xml"}
    task = {"support": "test_sums.py", "tests": tests, "points": 8}
    course.write_config({"languages": {"python": {"tool": "/usr/bin/python3"}}, "tasks": [task]})
    assert course.grade(*SLURM)["ada"]["score"] == 4


def test_an_engine_runs_on_the_cluster(course):
    for old in course.submissions.iterdir():
        old.unlink()
    course.submit("ada.py", HALVES)
    set_up(course, GUESS, {"average": 5, "games": 40})
    assert means(course.grade(*SLURM)) == means(course.grade("--force"))
