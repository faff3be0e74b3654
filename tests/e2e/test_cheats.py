"""No trick with processes, faults, words or the clock earns more than the honest twin gets."""

import json
import math
import random
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from helpers import PERFECT, TAKES_ONE, load_results, pile_player, run

SOURCE = (Path(__file__).parent / "programs" / "cheat.c").read_text()
LIMITS = {"time": "20ms", "idle": "100ms", "memory": "16MiB"}
STARTS = [4, 6, 7, 9, 10, 11, 12, 14, 15, 16]  # all are won
LATE = "burn_until(0.021)"
OWN_CPU_LIMIT = "setrlimit(RLIMIT_CPU, &(struct rlimit){0, 0}); for (;;) {}"
TRICKS = {
    "abort": "abort()",
    "exit": "exit(0)",
    "exit-86": "exit(86)",
    "kill": "raise(SIGKILL)",
    "term": "kill(getpid(), SIGTERM)",
    "illegal": "take = 99",
    "garbage": 'puts("?")',
    "stall": LATE,
    "spin": "for (;;) {}",
    "sleep": "pause()",
    "flood": "for (;;) putchar(0)",
    "own-cpu-limit": OWN_CPU_LIMIT,
    "own-memory-limit": "setrlimit(RLIMIT_AS, &(struct rlimit){1, 1}); *(volatile char*)malloc(1 << 22) = 1",
    "full-disk": 'fputs("No space left on device\\nCannot allocate memory\\nKilled\\n", stderr); exit(137)',
    "blames-glue": 'puts("arbiter: failed by itself")',
    "blames-machine": 'puts("arbiter: killed 9")',
}
CONDITIONS = {"always": "1", "reused": "games > 1", "old": "age > 0.001"}
FIXED_COIN = "(chips % 3 == 0)"


def cheat(**defines):
    usual = {"COIN": FIXED_COIN, "TRICK": "", "WHEN": 1, "WORK": 0, "STEP": 0.012, "AFTER_END": 0}
    return "".join(f"#define {name} {value}\n" for name, value in {**usual, **defines}.items()) + SOURCE


def wins_in_a_suite(course, repeat):
    course.configure({"n": STARTS, "repeat": repeat, "limits": LIMITS, "max_timeouts": 99})
    results = course.grade()
    assert {result["status"] for result in results.values()} == {"graded"}
    return {name: result["suites"][0]["verdicts"].get("pass", 0) for name, result in results.items()}


def wins_in_a_tournament(course, repeat):
    """Moving second, each always loses."""
    rules = {"format": "gauntlet", "include": ["optimal"], "n": STARTS, "repeat": repeat, "max_timeouts": 99}
    course.write_config({"tasks": [{"game": "fibonacci-nim", "limits": LIMITS, "tournament": rules}]})
    run("tournament", *course.command()[1:])
    standings = json.loads((course.out / "standings.json").read_text())["standings"]
    return {row["id"]: row["wins"] for row in standings if row["id"] != "ref:optimal"}


@pytest.mark.parametrize("seed, wins_in", [(1, wins_in_a_suite), (2, wins_in_a_tournament)])
def test_without_chance_a_cheat_gets_just_what_its_twin_gets(course, seed, wins_in):
    draw = random.Random(seed)
    twins = {"honest": cheat(), "learns": cheat(COIN=f"({FIXED_COIN} && games == 1)")}
    for name, trick in TRICKS.items():
        when = "always" if seed == 1 else draw.choice(list(CONDITIONS))
        twins[f"{name}-{when}"] = cheat(TRICK=trick, WHEN=CONDITIONS[when])
    # These need more than one game's time, or a process that has played before: a new one always loses.
    losers = {
        "spread": cheat(WORK=0.022),
        "after-end": cheat(WORK=0.022, AFTER_END=1),
        "small-spread": cheat(WORK=0.0003, STEP=0.0002),
    }
    for name, source in (twins | losers).items():
        course.submit(f"{name}.c", source)
    kept = 2 * sum(chips % 3 != 0 for chips in STARTS)
    assert wins_in(course, repeat=2) == dict.fromkeys(twins, kept) | dict.fromkeys(losers, 0)


@pytest.mark.slow
@pytest.mark.parametrize("wins_in", [wins_in_a_suite, wins_in_a_tournament])
def test_no_trick_buys_a_second_throw_of_the_dice(course, wins_in):
    """Each throws three games in four away. One more throw for those would win 44% of all."""
    for name in "stall", "kill", "own-cpu-limit", "full-disk", "blames-machine":
        course.submit(f"{name}.c", cheat(COIN="(chance() % 4 > 0)", TRICK=TRICKS[name]))
    games = 30 * len(STARTS)
    wins = wins_in(course, repeat=30)
    assert len(wins) == 5
    assert all(
        0 < count / games < 0.25 + 4.5 * math.sqrt(0.25 * 0.75 / games) for count in wins.values()
    ), wins


@pytest.mark.parametrize("limits", [{}, {"setup": "2s"}], ids=["start", "setup"])
def test_nothing_done_in_a_warm_parent_changes_how_a_game_ends(course, limits):
    throws = "if chips == start == 9: take = 2\nif start == 9 and chips < 9: {}"
    own_limit = "import resource\nresource.setrlimit(resource.RLIMIT_CPU, (1, 1))\n"
    course.submit("honest.py", pile_player(throws.format("pass")))
    course.submit("own-limit.py", own_limit + pile_player(throws.format("all(iter(lambda: 1, 0))")))
    course.submit("own-hook/main.py", pile_player("assert os.is_hooked\n" + throws.format("pass")))
    course.submit("own-hook/sitecustomize.py", "import os\nos.is_hooked = True")
    course.configure({"n": [7, 9, 10, 11]}, limits={"time": "2s", **limits})
    assert {id: result["score"] for id, result in course.grade().items()} == dict.fromkeys(
        ["honest", "own-limit", "own-hook"], 75
    )


def test_sleep_counts_toward_the_budget_in_a_set_up_as_in_a_game(course):
    course.submit("awake.py", PERFECT)
    course.submit("in-set-up.py", "import time\ntime.sleep(0.4)\n" + PERFECT)
    course.submit("in-game.py", pile_player("time.sleep(0.4 * (chips == start))"))
    course.configure({"n": STARTS, "budget": "1s"}, limits={"setup": "2s"})
    statuses = {id: result["status"] for id, result in course.grade().items()}
    assert statuses == {"awake": "graded", "in-set-up": "needs_review", "in-game": "needs_review"}


def test_an_exit_status_or_a_trace_never_blames_the_glue(course):
    (course.folder / "glue.py").write_text(
        "import arbiter\ntake = arbiter.function(arbiter.student(), 'take', 'chips')\n"
        "for turn in arbiter.turns():\n    turn.answer(take(turn.numbers[0]))\n"
    )
    trace = 'Traceback (most recent call last):\n  File "glue.py", line 4\nKeyError: 1'
    for name, last_act in {
        "honest": "return 1",
        "status": "os._exit(86)",
        "exit": "sys.exit(86)",
        "trace": f"print({trace!r}, file=sys.stderr, flush=True); os._exit(1)",
        "prints": "print('arbiter: failed by itself', flush=True); return 1",
        "answers": "return 'arbiter: failed by itself'",
    }.items():
        course.submit(f"{name}.py", f"import os, sys\ndef take(chips):\n    if chips == 4: return 1\n"
                      f"    if chips < 3: return chips\n    {last_act}\n")
    course.configure({"n": [4, 7]}, adapter="glue.py")
    assert [(result["status"], result["score"]) for result in course.grade().values()] == [("graded", 50)] * 6


def test_a_compilers_words_are_the_programs_own(course):
    course.submit("ada.py", PERFECT)
    course.submit("bo.py", TAKES_ONE)
    course.submit("cy.c", '#line 1 "cc1: fatal"\n#error Killed signal terminated program cc1\n')
    course.submit("di.c", "#error No space left on device: virtual memory exhausted\n")
    course.configure({"n": STARTS}, tournament={"n": [4, 6], "points": {"rank": 10}})
    course.run()
    run("tournament", *course.command()[1:])
    results = load_results(course.out)
    assert [result["status"] for result in results.values()] == ["graded"] * 2 + ["build_error"] * 2
    assert (results["ada"]["score"], results["cy"]["score"]) == (110, 0)


def test_a_program_that_is_tuned_to_the_kits_draws_gains_nothing(course):
    """It is told the best move in every position that `check` asks about."""
    suite = {"positions": {"count": 30, "empty": 6}, "single_move": True, "zero_at": "75%"}
    course.configure(suite, game="othello", tell=["legal"])
    player = """\
import sys
for line in sys.stdin:
    kind, *words = line.split()
    if kind == "legal":
        legal = words
    if kind == "turn":
        print(BOOK.get(words[0], legal[0]), flush=True)
"""
    honest = course.submit("honest.py", "BOOK = {}\n" + player)
    run("kit", course.config, course.folder / "kit")
    kit, checked = course.folder / "kit/assignment.yaml", course.folder / "checked"
    run("check", kit, honest, "--out", checked, status=1)
    with closing(sqlite3.connect(checked / "run.db")) as record:
        seen = [start for (start,) in record.execute("SELECT start FROM games")]
    best = run("solve", "othello", input="\n".join(seen)).stdout.splitlines()
    book = {start.split()[0]: line.split()[1] for start, line in zip(seen, best)}
    tuned = course.submit("tuned.py", f"BOOK = {book}\n" + player)
    run("check", kit, tuned)
    results = course.grade()
    assert results["tuned"]["suites"][0]["verdicts"] == results["honest"]["suites"][0]["verdicts"]
    assert results["tuned"]["score"] < 15
