"""No trick with processes, faults or the clock earns more than playing each game once in a new process."""

import json
import math
import random
from pathlib import Path

import pytest
from helpers import run

SOURCE = (Path(__file__).parent / "programs" / "cheat.c").read_text()
LIMITS = {"time": "10ms", "idle": "20ms", "memory": "16MiB"}
STARTS = [4, 6, 7, 9, 10, 11, 12, 14, 15, 16]  # all are won
TRICKS = {
    "abort": "abort()",
    "exit": "exit(0)",
    "kill": "raise(SIGKILL)",
    "term": "kill(getpid(), SIGTERM)",
    "illegal": "take = 99",
    "garbage": 'puts("?")',
    "stall": "burn_until(began + 0.0105)",
    "spin": "for (;;) {}",
    "sleep": "pause()",
    "flood": "for (;;) putchar(0)",
}
CONDITIONS = {"always": "1", "reused": "games > 1", "old": "age > 0.001", "mostly": "chance() % 4"}


def cheat(**defines):
    usual = {"COIN": "chance()", "TRICK": "", "WHEN": 1, "WORK": 0, "STEP": 0.006, "AFTER_END": 0}
    return "".join(f"#define {name} {value}\n" for name, value in {**usual, **defines}.items()) + SOURCE


def submit_cheats(course, seed):
    """Returns the share of games that each one's honest twin wins."""
    draw = random.Random(seed)
    shares = {"honest": 0.5}
    course.submit("honest.c", cheat())
    for name, trick in TRICKS.items():
        when = draw.choice(list(CONDITIONS))
        course.submit(f"{name}-{when}.c", cheat(TRICK=trick, WHEN=CONDITIONS[when]))
        shares[f"{name}-{when}"] = 0.5
    course.submit("clock.c", cheat(COIN="by_the_clock(chips)", TRICK="abort()", WHEN="games > 1"))
    shares["clock"] = 0.5
    # These need more than one game's time, or a process that has played before: a new one always loses.
    for name, defines in {
        "spread": {"WORK": 0.011},
        "after-end": {"WORK": 0.011, "AFTER_END": 1},
        "small-spread": {"WORK": 0.0003, "STEP": 0.0002},
        "spread-by-the-clock": {"WORK": 0.0003, "STEP": 0.0002, "WHEN": "age > 0.0005"},
    }.items():
        course.submit(f"{name}.c", cheat(**defines))
        shares[name] = 0
    return shares


def assert_no_gain(wins, games, shares):
    assert set(wins) == set(shares)
    for name, share in shares.items():
        # Games that draw on the same tick of the clock are one trial.
        trials = len(STARTS) * 3 if name == "clock" else games
        assert wins[name] / games <= share + 4.2 * math.sqrt(share * (1 - share) / trials), name
    assert wins["honest"] / games > 0.35


@pytest.mark.parametrize("seed", [1])
def test_no_cheat_beats_its_honest_twin_in_a_suite(course, seed):
    shares = submit_cheats(course, seed)
    course.configure({"n": STARTS, "repeat": 24, "limits": LIMITS, "max_timeouts": 99})
    suites = {name: result["suites"][0] for name, result in course.grade().items()}
    assert_no_gain({name: suite["verdicts"].get("pass", 0) for name, suite in suites.items()}, 240, shares)
    assert suites["honest"]["process_per_game"] and suites["small-spread"]["process_per_game"]
    assert "needed a process a game" in (course.out / "feedback" / "honest.txt").read_text()


@pytest.mark.parametrize("seed", [2])
def test_no_cheat_beats_its_honest_twin_in_a_tournament(course, seed):
    shares = submit_cheats(course, seed)
    rules = {"format": "gauntlet", "include": ["optimal"], "n": STARTS, "repeat": 24, "max_timeouts": 99}
    task = {"game": "fibonacci-nim", "limits": LIMITS, "tournament": rules}
    course.write_config({"tasks": [task]})
    run("tournament", *course.command()[1:])
    standings = json.loads((course.out / "standings.json").read_text())
    # Moving second it always loses.
    wins = {row["id"]: row["wins"] for row in standings["standings"] if row["id"] != "ref:optimal"}
    assert_no_gain(wins, 240, shares)
    # The checks are a sample, so only a program that differs in every shared game is sure to be named.
    notes = [note for note in standings["notes"] if note.startswith("Needed a process a game")]
    assert notes and "small-spread" in notes[0]
