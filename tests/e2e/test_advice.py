"""The commands and the advice that reports print work when they are followed."""

import re
import shutil

import pytest
from helpers import ROOT, run, shell

GLUE = """\
import arbiter
move = arbiter.function(arbiter.student("bot.py"), "move", "played", "legal")
for turn in arbiter.turns():
    turn.answer(move(turn.played, turn.legal))
"""
# Its last words say all that it has heard, so they recur only in the same game.
CRASHES = """\
import zlib
heard, turns = [], []
def move(played, legal):
    heard.extend(played)
    turns.append(legal)
    if len(turns) == {turn}:
        raise ValueError(zlib.crc32(repr((heard, turns)).encode()))
    return legal[0]
"""
KAYLES = {"game": "kayles", "rules_program": "rules.py"}


def configure(course, suite, **task):
    (course.folder / "glue.py").write_text(GLUE)
    shutil.copy(ROOT / "configs/kayles/rules.py", course.folder)
    course.configure(suite, **{"game": "othello", "adapter": "glue.py", **task})


@pytest.mark.parametrize(
    "suite, task, turn, has_module",
    [
        ({}, {"cannot": ["openings"]}, 3, False),
        ({"seat": "second"}, {"cannot": ["openings"]}, 3, True),
        ({"openings": 1}, {"cannot": ["positions"]}, 3, False),
        ({"rules": {"size": 7}, "limits": {"move_time": "1.5s"}}, {"game": "checkers"}, 3, False),
        ({"n": 900}, {"game": "nim", "cannot": ["openings"]}, 70, False),
        ({"heaps": "7 8 9", "seat": "second"}, {"game": "heap-nim", "cannot": ["openings"]}, 1, False),
        ({"n": 9, "rules": {"last_pin": "loses"}}, {**KAYLES, "cannot": ["openings"]}, 2, False),
    ],
)
def test_the_command_in_the_feedback_repeats_the_crash_in_the_kit(course, suite, task, turn, has_module):
    configure(course, {"opponent": "random", "expect": "win", **suite}, **task)
    course.submit("ada/bot.py", "import extra\n" * has_module + CRASHES.format(turn=turn))
    if has_module:
        course.submit("ada/extra.py", "DEPTH = 1\n")
    course.grade()
    kit = course.folder / "kit"
    run("kit", course.config, kit)
    shutil.copytree(course.submissions / "ada", kit, dirs_exist_ok=True)
    feedback = (course.out / "feedback/ada.txt").read_text()
    done = shell(re.search("To repeat it: (.*)", feedback)[1], kit)
    assert re.search(r"ValueError: \d+", feedback)[0] in done.stdout, done.stdout + done.stderr


@pytest.mark.parametrize(
    "suite, task, advice, followed",
    [
        ({}, {}, "more openings", {"openings": 10}),
        ({}, {"cannot": ["openings"]}, "like mcts:1000", {"opponent": "mcts:1000"}),
        ({"n": 20}, {"game": "nim", "cannot": ["openings"]}, 'more starts in "n"', {"n": "20..30"}),
    ],
)
def test_the_remedy_for_repeated_games_is_accepted_and_varies_them(course, suite, task, advice, followed):
    course.submit("ada/bot.py", "def move(played, legal): return legal[0]\n")
    suite = {"opponent": "minimax:1", "win_rate": "50%", "games": 4, **suite}
    configure(course, suite, **task)
    assert re.search(f"as its games repeat; give it .*{advice}", course.run().stdout)
    assert advice.lower() in (course.out / "feedback/ada.txt").read_text().lower()
    configure(course, {**suite, **followed}, **task)
    assert course.grade()["ada"]["suites"][0]["rate"]["repeats"] < 3


@pytest.mark.parametrize(
    "suite, advice",
    [
        ({"hidden": True, "opponent": "minimax:1", "expect": "win"}, "give it an opponent that plays by"),
        ({"prove": True}, "play games instead"),
    ],
)
def test_a_refusal_asks_for_no_starts_that_the_glue_cannot_take(course, suite, advice):
    course.submit("ada/bot.py", "def move(played, legal): return legal[0]\n")
    configure(course, suite, cannot=["openings"])
    assert advice in course.run("--dry-run", status=2).stderr
    configure(course, {**suite, "prove": False, "opponent": "random", "expect": "win"}, cannot=["openings"])
    course.run("--dry-run")


@pytest.mark.parametrize("moves, words", [("d3 a1", '"a1" is not allowed'), ("x", "it is no move")])
def test_a_bad_opening_is_refused(moves, words):
    assert words in run("play", "othello", "--opening", moves, status=2, input="").stderr
