"""Small engines and players, for the tests of games that an engine runs."""

import json
import textwrap

from helpers import by_id, run

GUESS = """\
import random
import arbiter

for game in arbiter.hosted():
    number, hint, tries = random.Random(game.seed).randint(1, 100), "start", 0
    while hint != "right" and tries < 10:
        guess = int(game.ask(0, hint, legal=[str(n) for n in range(1, 101)]))
        hint = "right" if guess == number else "higher" if guess < number else "lower"
        tries += 1
        game.show(f"{guess}: {hint}")
    game.end([10 - tries], won=[hint == "right"], tries=tries)
"""


def player(answer, first="", start=""):
    """Prints `answer` on each turn, from `words` and `legal`. `first` runs before it, and `start` once."""
    return f"""\
import os, random, sys, time
{textwrap.dedent(start)}
for line in sys.stdin:
    kind, *words = line.split()
    if kind == "game":
        turns = 0
    if kind == "legal":
        legal = words
    if kind == "turn":
        turns += 1
{textwrap.indent(textwrap.dedent(first), " " * 8)}
        print({answer}, flush=True)
"""


HALVES = player("guess", """
    low, high = (1, 100) if turns == 1 else (guess + 1, high) if words == ["higher"] else (low, guess - 1)
    guess = (low + high) // 2""")


def engine(body):
    return "import random, sys, time\nimport arbiter\nfor game in arbiter.hosted():\n" + textwrap.indent(
        textwrap.dedent(body), "    ")


def set_up(course, source, *suites, seats=1, **task):
    (course.folder / "engine.py").write_text(source)
    course.configure(*suites, game="own", engine="engine.py", seats=seats, **task)


def means(results):
    return {who: result["suites"][0]["mean"]["value"] for who, result in results.items()}


def tournament(course, *flags, **options):
    """The standings, by id."""
    run("tournament", *course.command(*flags)[1:], **options)
    return {row["id"]: row for row in json.loads((course.out / "standings.json").read_text())["standings"]}


def results_of(course):
    return by_id(json.loads((course.out / "results.json").read_text()))


def feedback(course, who):
    return (course.out / "feedback" / f"{who}.txt").read_text()
