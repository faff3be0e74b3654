"""The protocol, the clock and the reuse of processes."""

import shlex
import sys

import pytest
from helpers import PERFECT, pile_player, run

BURN = """
def burn(seconds):
    until = time.process_time() + seconds
    while time.process_time() < until:
        pass
"""


def thinker(before_move, before_loop=""):
    return pile_player(before_move).replace(
        "for line in sys.stdin:", f"{BURN}{before_loop}\nfor line in sys.stdin:"
    )


def by_hand(first, *flags, second="ref:optimal", game="fibonacci-nim", **options):
    return run(game, "--first", first, "--second", second, *flags, program="arbiter-referee", **options)


def python(source):
    return shlex.join([sys.executable, "-c", source])


def suite_of(course, source, **suite):
    course.submit("ada.py", source)
    course.configure(suite)
    return course.grade()["ada"]["suites"][0]


def test_the_statements_example_replays_move_for_move():
    optimal = "arbiter-player fibonacci-nim optimal"
    lines = by_hand(optimal, "--n", 10, second=optimal).stdout.splitlines()
    assert [line.split()[-1] for line in lines if "->" in line] == list("2121112")
    assert "result: first wins" in lines


def test_a_player_hears_the_whole_protocol():
    echo = "import sys\nfor line in sys.stdin:\n print(line, end='', file=sys.stderr, flush=True)\n"
    echo += " if line[0] == 't': print(' 1 \\r\\n', flush=True)"
    lines = by_hand("ref:optimal", "--n", 3, "--rule", "max_take=2", second=python(echo), game="nim").stdout
    heard = [line.partition("stderr: ")[2] for line in lines.splitlines() if "stderr: " in line]
    assert heard == ["game nim second max_take=2 last_coin=loses", "turn 1 1", "end loss"]


@pytest.mark.parametrize(
    "answers, words",
    [
        ("2\\n5", "N = 10, move 3: took 5, but at most 2 may be taken"),
        ("0", "illegal_move"),
        ("-1", "illegal_move"),
        ("9" * 30, f'answered "{"9" * 30}", but'),
        ("1.5", "bad_output"),
        ("1 2", "bad_output"),
    ],
)
def test_faults_are_told_in_the_games_words(answers, words):
    assert words in by_hand(f"printf -- '{answers}\\n'", "--n", 10).stdout


@pytest.mark.parametrize(
    "words, complaint",
    [
        (["no-such-program", "--n", 9], "no-such-program"),
        (["true", "--n", "ten"], "--n"),
        (["true", "--n", 9, "--time", "1"], "no unit"),
        (["'true", "--n", 9], "quote"),
    ],
)
def test_bad_usage_is_named(words, complaint):
    assert complaint in by_hand(*words, status=2).stderr


@pytest.mark.parametrize(
    "last_words, verdict", [("", "quit"), ('puts("9999"); fflush(stdout); abort();', "illegal_move")]
)
def test_blame_never_depends_on_timing(course, last_words, verdict):
    course.submit(
        "ada.c", f"#include <stdio.h>\n#include <stdlib.h>\nint main() {{ {last_words} return 0; }}"
    )
    course.configure({"n": "4..1003"})
    assert course.grade()["ada"]["suites"][0]["verdicts"] == {verdict: 1000}


@pytest.mark.parametrize(
    "after_end",
    [
        "sys.exit()",
        "os.abort()",
        "print('Good game!', flush=True)",
        "print(1, flush=True)",
        "time.sleep(0.02); print(1, flush=True)",
        "smallest_zeckendorf_term = lambda chips: 1",
        "smallest_zeckendorf_term = None",
    ],
)
def test_one_game_never_costs_the_next(course, after_end):
    source = PERFECT + f"    if line.startswith('end'):\n        {after_end}\n"
    # With fewer games, no process would be shared.
    assert suite_of(course, source, n="14..20", repeat=10)["verdicts"] == {"pass": 70}


def test_a_slow_solver_cannot_spread_its_work_over_games(course):
    source = thinker("burn(0.1 * max(0, start - solved)); solved = max(solved, start)", "solved = 13")
    suite = suite_of(course, source, n="14..20", limits={"time": "400ms"})
    assert suite["verdicts"]["time_limit"] >= 3 and suite["verdicts"]["pass"] >= 3


def test_precomputation_is_charged_to_its_game(course):
    suite = suite_of(course, thinker("", "burn(0.8)"), n=4, limits={"time": "300ms"})
    assert suite["verdicts"] == {"time_limit": 1}


def test_a_config_can_scale_a_languages_time(course):
    course.submit("ada.py", thinker("", "burn(0.4)"))
    suites = [{"name": "main", "n": 4, "points": 1, "limits": {"time": "200ms"}}]
    tasks = [{"name": "pile", "game": "fibonacci-nim", "suites": suites}]
    course.write_config({"title": "Slow", "languages": {"python": {"time_factor": 5}}, "tasks": tasks})
    assert course.grade()["ada"]["suites"][0]["verdicts"] == {"pass": 1}


@pytest.mark.parametrize("limits, verdict", [("move_time", "pass"), ("time", "time_limit")])
def test_move_time_holds_each_move_and_time_the_game(course, limits, verdict):
    assert suite_of(course, thinker("burn(0.1)"), n=20, limits={limits: "300ms"})["verdicts"] == {verdict: 1}


def test_one_slow_move_passes_move_time(course):
    suite = suite_of(course, thinker("burn(0.6 if chips < 10 else 0)"), n=20, limits={"move_time": "300ms"})
    assert suite["verdicts"] == {"time_limit": 1}
    assert "300 ms a move" in suite["first_failure"]["message"]


def test_thinking_on_the_opponents_turn_counts_against_the_thinker():
    ponderer = thinker("", "import threading; threading.Thread(target=burn, args=[9], daemon=True).start()")
    printed = by_hand(
        python(ponderer), "--n", 20, "--time", "200ms", second=python(thinker("time.sleep(0.1)"))
    ).stdout
    assert "first   time_limit" in printed and "second wins by forfeit" in printed


def test_an_unflushed_answer_gets_its_languages_hint(course):
    suite = suite_of(course, PERFECT.replace(", flush=True", ""), n=4, limits={"time": "10min"})
    assert suite["verdicts"] == {"no_reply": 1}
    assert "flush=True" in suite["first_failure"]["message"]
