"""A run survives whatever stops it, and plays only what the record lacks."""

import os
import resource
import shutil
import signal
import sqlite3
from contextlib import closing, suppress

import pytest
from helpers import (
    PATIENCE,
    PERFECT,
    TAKES_ONE,
    children_of,
    is_running,
    load_results,
    pile_player,
    wait_until,
)

# Slow enough to be caught in the act. It is perfect but for N = 30.
LEISURELY = pile_player(
    """
    time.sleep(0.02 if chips == start else 0)
    take = 1 if start == 30 else take
    """
)
LEISURELY_VERDICTS = {"pass": 70, "excused": 6, "outplayed": 1}
ASLEEP = pile_player("time.sleep(200)")
GENEROUS = {"time": "250s"}


def query(course, sql):
    with closing(sqlite3.connect(f"file:{course.out / 'run.db'}?mode=rw", uri=True)) as database:
        return database.execute(sql).fetchall()


def batches(course):
    """Results hold their own timings, so a job that is played again never gives the same bytes."""
    try:
        return set(query(course, "SELECT trial, batch, result FROM batches"))
    except sqlite3.OperationalError:
        return set()  # the record is still being made


def referees_of(process):
    """Those that have started a program."""
    return [pid for pid in children_of(process.pid) if b"--serve" in command_of(pid) and children_of(pid)]


def command_of(pid):
    with suppress(OSError), open(f"/proc/{pid}/cmdline", "rb") as file:
        return file.read()
    return b""


@pytest.fixture
def leisurely(course):
    course.submit("ada.py", LEISURELY)
    course.configure({"n": "4..80", "limits": GENEROUS})
    return course


@pytest.mark.parametrize("number, status", [(signal.SIGINT, 130), (signal.SIGKILL, -9)])
def test_a_stopped_run_resumes_with_nothing_lost_or_counted_twice(leisurely, number, status):
    process = leisurely.start("--jobs", 1)
    wait_until(lambda: len(batches(leisurely)) >= 2)
    referees = children_of(process.pid)
    process.send_signal(number)
    assert process.wait(PATIENCE) == status
    wait_until(lambda: not any(map(is_running, referees)))
    ada = leisurely.report()["ada"]
    assert (ada["status"], ada["score"]) == ("pending", None)

    before = batches(leisurely)
    assert leisurely.grade("--jobs", 3)["ada"]["suites"][0]["verdicts"] == LEISURELY_VERDICTS
    assert before < batches(leisurely)


def test_ctrl_c_does_not_wait_for_a_game_and_leaves_no_stale_grade(course):
    course.submit("ada.py", PERFECT)
    course.configure({"n": 4, "limits": GENEROUS})
    course.run()
    course.submit("ada.py", ASLEEP)
    process = course.start()
    wait_until(lambda: referees_of(process))
    process.send_signal(signal.SIGINT)
    assert process.wait(100) == 130
    assert course.grades()[0]["score"] == ""


def test_a_second_run_is_turned_away_but_a_report_is_not(course):
    course.submit("ada.py", ASLEEP)
    course.configure({"n": 4, "limits": GENEROUS})
    process = course.start()
    wait_until(lambda: referees_of(process))
    assert "another run is using" in course.run(status=2).stderr
    assert course.report()["ada"]["status"] == "pending"
    assert process.poll() is None


def test_only_what_changed_is_played_again(course):
    course.submit("ada.py", PERFECT)
    course.submit("bob.py", TAKES_ONE)
    course.configure({"name": "a", "n": "4..13"}, {"name": "b", "n": "14..16"})
    first = course.grade()
    played = batches(course)
    assert course.grade() == first

    renamed = {"name": "renamed", "n": "4..13", "points": 5, "hidden": True}
    course.configure(renamed, {"name": "b", "n": "14..16"})
    assert "Playing" not in course.run().stderr
    assert load_results(course.out)["ada"]["score"] == 105
    assert batches(course) == played

    course.configure({"name": "a", "n": "4..13"}, {"name": "b", "n": "14..17"})
    assert "Playing 8 games" in course.run().stderr

    course.submit("bob.py", PERFECT + "# mended\n")
    assert "Playing 14 games" in course.run().stderr
    assert load_results(course.out)["bob"]["score"] == 200

    (course.submissions / "bob.py").unlink()
    assert list(course.grade()) == ["ada"]
    assert query(course, "SELECT count(*) FROM games") == [(14,)]


def test_a_moved_folder_or_a_cleared_cache_replays_nothing(course):
    course.submit("ada.py", PERFECT)
    course.configure({"n": "4..6"})
    first = course.grade()
    course.out = course.out.rename(course.folder / "moved")
    assert course.grade() == first
    shutil.rmtree(course.out / "programs")
    assert course.grade() == first


def test_only_keeps_the_others_results_unless_they_are_stale(course):
    course.submit("ada.py", TAKES_ONE)
    course.submit("bob.py", PERFECT + "# Bob's\n")
    course.configure({"name": "a", "n": 6}, {"name": "b", "n": 7})
    bob = course.grade()["bob"]

    course.submit("ada.py", PERFECT)
    course.submit("bob.py", "not looked at")
    results = course.grade("--only", "ada")
    assert (results["ada"]["score"], results["bob"]) == (200, bob)

    course.configure({"name": "a", "n": 6}, {"name": "b", "n": 9})
    bob = course.grade("--only", "ada")["bob"]
    assert [suite["status"] for suite in bob["suites"]] == ["graded", "pending"]
    assert bob["score"] is None

    course.configure({"name": "a", "n": 6}, files=["ada.py"])
    assert course.grade("--only", "ada")["bob"]["message"].startswith("we found no program")


def test_a_full_disk_is_explained_and_leaves_the_record_whole(course):
    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, resource.RLIM_INFINITY))

    course.submit("ada.py", PERFECT)
    course.configure({"n": "4..200"})
    assert "cannot write" in (error := course.run(status=3, preexec_fn=limit_file_size).stderr)
    assert "run.db" in error and "make room" in error
    assert query(course, "PRAGMA integrity_check") == [("ok",)]
    assert course.report()["ada"]["status"] == "pending"
    kept = batches(course)
    assert course.grade()["ada"]["suites"][0]["verdicts"] == {"pass": 189, "excused": 8}
    assert kept and kept < batches(course)


def test_a_killed_referee_costs_one_job(leisurely):
    process = leisurely.start("--jobs", 1)
    wait_until(lambda: batches(leisurely))
    os.kill(wait_until(lambda: referees_of(process))[0], signal.SIGKILL)
    assert process.wait(PATIENCE) == 0
    assert load_results(leisurely.out)["ada"]["suites"][0]["verdicts"] == LEISURELY_VERDICTS


def test_a_lasting_judge_error_is_never_a_grade_and_is_tried_again(course):
    course.submit("ada.py", pile_player("time.sleep(1.5 if chips == start else 0)"))
    course.configure({"n": 4, "limits": GENEROUS})
    process = course.start("--jobs", 1)
    killed = set()
    while process.poll() is None:
        for pid in set(referees_of(process)) - killed:
            os.kill(pid, signal.SIGKILL)
            killed.add(pid)
    assert (process.returncode, len(killed)) == (3, 3)
    ada = load_results(course.out)["ada"]
    assert (ada["status"], ada["score"]) == ("judge_error", None)
    assert "SIGKILL" in ada["message"]
    assert course.grade()["ada"]["score"] == 100
