"""No program takes time from another: not on its opponent's turn, and not by holding up the class."""

import json

import pytest
from helpers import PERFECT, load_results, pile_player, run, wait_until

SLEEPER = pile_player("time.sleep(0.3 if chips == start else 0)")
PONDERS = r"""
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <time.h>
static void *spin(void *unused) { for (;;) {} }
int main(void) {
    char line[99];
    pthread_t thread;
    timer_t timer;
    if (WAKES) timer_create(CLOCK_MONOTONIC, &(struct sigevent){.sigev_signo = SIGCONT}, &timer);
    pthread_create(&thread, 0, spin, 0);
    while (fgets(line, sizeof line, stdin)) {
        if (line[0] != 't') continue;
        /* Set on each turn: newer kernels park a repeating timer once its signal has been ignored. */
        if (WAKES) timer_settime(timer, 0, &(struct itimerspec){.it_value = {0, 50000000}}, 0);
        puts("1");
        fflush(stdout);
    }
}
"""
THINKS = pile_player("until = time.process_time() + 0.2\nwhile time.process_time() < until: pass")


def test_a_program_gets_no_cpu_on_its_opponents_turn(course):
    """The opponent thinks for longer than a move's limit, so the spinner would be charged too much."""

    course.submit("spinner.c", PONDERS.replace("WAKES", "0"))
    course.submit("waker.c", PONDERS.replace("WAKES", "1"))
    course.submit("thinker.py", THINKS)
    rules = {"format": "gauntlet", "challengers": ["thinker"], "n": 6, "limits": {"move_time": "100ms"}}
    task = {"game": "fibonacci-nim", "tournament": rules}
    course.write_config({"languages": {"python": {"time_factor": 10}}, "tasks": [task]})
    run("tournament", *course.command()[1:])
    rows = json.loads((course.out / "standings.json").read_text())["standings"]
    assert {row["id"]: set(row["faults"]) for row in rows} == {
        "spinner": set(),
        "thinker": set(),
        "waker": {"crash"},
    }


def test_games_with_much_less_cpu_than_wall_time_are_flagged(course):
    course.submit("ada.py", pile_player("time.sleep(0.1); take = 1"))
    course.configure({"n": [5, 7]})
    assert course.grade()["ada"]["suites"][0]["usage"]["games_short_of_cpu"] == 2
    assert "2 games with much less CPU than wall time" in run("report", course.out).stdout


def test_the_others_feedback_is_written_while_the_run_waits_for_a_sleeper(course):
    course.submit("aaa.py", SLEEPER)
    for number in range(4):
        course.submit(f"quick-{number}.py", f"{PERFECT}# {number}\n")
    course.submit("twin.py", f"{PERFECT}# 0\n")
    played = {"n": [4, 6, 7], "repeat": 30, "budget": "1h"}
    course.configure(played, {"name": "proof", "prove": True, "n": "4..12"})
    process = course.start("--jobs", 1)
    feedback = [course.out / "feedback" / f"{name}.txt" for name in ("quick-0", "quick-3", "twin")]
    wait_until(lambda: all(path.exists() for path in feedback))
    assert all("Score: 200 of 200" in path.read_text() for path in feedback)
    assert any("waiting for aaa" in line for line in process.stderr)
    assert course.report()["aaa"]["status"] == "pending"


def test_a_slow_proof_gives_way_to_the_others(course):
    course.submit("aaa.py", SLEEPER)
    course.submit("bob.py", PERFECT)
    course.configure({"prove": True, "n": "4..500", "budget": "1h"})
    course.start("--jobs", 1)
    wait_until((course.out / "feedback" / "bob.txt").exists)
    assert [result["status"] for result in course.report().values()] == ["pending", "graded"]


def test_sleep_and_time_outs_count_toward_the_budget_and_work_in_time_does_not(course):
    busy = "until = time.process_time() + {}\nwhile chips == start and time.process_time() < until: pass"
    course.submit("sleeps.py", SLEEPER)
    course.submit("alternates.py", pile_player(busy.format("(9 if start % 2 else 0)")))
    course.submit("works.py", pile_player(busy.format(0.05)))
    suite = {"n": "4..30", "budget": "1s", "limits": {"time": "100ms"}}
    course.configure(suite, {**suite, "name": "proof", "prove": True})
    results = course.grade()
    assert results["works"]["suites"][0]["score"] == 100
    for name in "sleeps", "alternates":
        played, proof = results[name]["suites"]
        assert (played["status"], played["score"]) == ("needs_review", None)
        assert played["verdicts"]["pass"] > 0 and played["verdicts"]["skipped"] > 10
        assert "budget, 1 s" in played["message"]
        assert (proof["status"], proof["proof"]["outcome"]) == ("needs_review", "incomplete")

    course.submit("sleeps.py", "").unlink()
    course.configure({**suite, "n": "4..15", "budget": "1min"})
    course.run()
    assert load_results(course.out)["alternates"]["suites"][0]["verdicts"]["time_limit"] == 6


@pytest.mark.slow
def test_a_match_has_the_same_budget(course):
    course.submit("ada.py", pile_player("while start % 2 and start < 30: pass"))
    rules = {"n": "4..40", "include": ["greedy"], "budget": "500ms", "limits": {"time": "50ms"}}
    course.write_config({"tasks": [{"game": "fibonacci-nim", "tournament": rules}]})
    run("tournament", *course.command()[1:])
    rows = json.loads((course.out / "standings.json").read_text())["standings"]
    faults = next(row["faults"] for row in rows if row["id"] == "ada")
    assert faults["time_limit"] <= 3 and faults["skipped"] > 50


def test_questions_without_end_are_a_time_out(course):
    (course.folder / "1.in").write_text("0\n")
    judge = "import sys, time\nfor line in sys.stdin:\n    time.sleep(0.001)\n    print('no', flush=True)\n"
    (course.folder / "judge.py").write_text(judge + "sys.exit(43)\n")
    course.submit("floods.py", "while True: print('ASK 12', flush=True)")
    course.submit("waits.py", "while True: print('ASK 12', flush=True); input()")
    task = {"judge": {"program": "judge.py", "convention": "kattis"}, "suites": [{"tests": "1.in"}]}
    course.write_config({"tasks": [{**task, "limits": {"time": "5s", "idle": "100ms"}}]})
    for result in course.grade().values():
        failure = result["suites"][0]["first_failure"]
        assert failure["verdict"] == "time_limit" and "the judge had spent 1.2 s" in failure["message"]
