"""Suites of exactly solved positions, the check of a search, and `arbiter solve`."""

import csv
import json
import re

import pytest
from helpers import ROOT, run

ALPHA_BETA = (ROOT / "tests/e2e/programs/othello_search.py").read_text()
FIRST_LEGAL = (ROOT / "harness/kits/starters/players/legal/player.py").read_text()
OTHELLO = "...........................OX......XO........................... X"


def changed(old, new):
    assert old in ALPHA_BETA
    return ALPHA_BETA.replace(old, new)


def feedback(course, name):
    return (course.out / "feedback" / f"{name}.txt").read_text()


def verdicts(results):
    return {name: [suite["verdicts"] for suite in result["suites"]] for name, result in results.items()}


def test_solve_answers_each_line():
    lines = "\ufeffX...O...X O\r\n\n# a comment\nturn XX.OO.... X\nXXXOO.... O\nXX\n......... X"
    done = run("solve", "tictactoe", input=lines, status=2)
    draw, win, over, error, start = done.stdout.splitlines()
    assert draw in ("draw 2", "draw 4", "draw 6", "draw 8") and start.startswith("draw ")
    assert (win, over) == ("win 3", "loss -") and error.startswith("error: ")


def test_solve_gives_the_margin_or_says_that_it_cannot():
    small = run("solve", "kalah", "--rule", "pits=3", "--score", input="2 2 2 0 2 2 2 0\n").stdout
    assert re.fullmatch(r"win \d 4\n", small)
    assert run("solve", "othello", "--budget", 1, input=OTHELLO, status=1).stdout.startswith("unknown: ")


def test_single_moves_and_proofs_from_drawn_endgames(course):
    course.submit("exact.py", ALPHA_BETA)
    course.submit("first.py", FIRST_LEGAL)
    course.configure({"positions": {"count": 20, "empty": 7}, "single_move": True},
                     {"name": "proof", "positions": {"count": 8, "empty": 5}, "prove": True},
                     {"name": "played", "positions": {"count": 8, "empty": 6}},
                     game="othello", tell="legal")
    results = verdicts(course.grade())
    assert results["exact"] == [{"pass": 20}, {"pass": 8}, {"pass": 8}]
    assert all("outplayed" in suite for suite in results["first"])
    assert re.search(r"with 7 empty squares you played \w+, which loses by \d+. Playing \w+ wins by \d+",
                     feedback(course, "first"))
    assert "The verdict is the same" in run("replay", course.out, "first/pile/main/1", "--rerun").stdout


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_positions_from_a_file(course, encoding):
    course.submit("first.py", FIRST_LEGAL)
    lines = "# won, won, lost\r\nturn XX.OO.... X\r\n\r\n.O.XX..O. X\r\nXO.XX...O O"
    (course.folder / "ends.txt").write_text(lines, encoding=encoding)
    course.configure({"positions": "ends.txt", "single_move": True}, game="tictactoe", tell="legal")
    assert sum(course.grade()["first"]["suites"][0]["verdicts"].values()) == 3
    assert course.report()["first"]["suites"][0]["verdicts"]["excused"] == 1
    (course.folder / "ends.txt").write_text(lines + "\nXX", encoding=encoding)
    assert "ends.txt:6: " in course.run(status=2).stderr


@pytest.mark.parametrize("suite, message", [
    ({"positions": [OTHELLO], "single_move": True}, "beyond the solver's reach"),
    ({"positions": {"count": 5, "empty": 70}, "single_move": True}, "random games gave only 0 positions"),
    ({"positions": {"count": 5}, "single_move": True}, "empty"),
    ({"positions": [OTHELLO], "openings": 2, "single_move": True}, "does not go with positions"),
    ({"single_move": True, "opponent": "random"}, "means nothing in a suite of single moves"),
    ({"search": 14}, "too many nodes"),
    ({"search": {"depth": 2, "nodes": 60}}, "written like 60%"),
    ({"positions": {"count": 5, "empty": 40}, "search": {"depth": 1, "nodes": "60%"}}, "plain alpha-beta"),
])
def test_what_cannot_be_judged_is_refused(course, suite, message):
    course.submit("first.py", FIRST_LEGAL)
    course.configure(suite, game="othello")
    assert message in course.run(status=2).stderr


def test_a_search_passes_in_any_order_and_its_bug_is_named(course):
    leaf = "cells.count(mark) - cells.count(RIVAL[mark])"
    call = "search(words[1], words[2], int(words[0]))"
    bugs = {
        "one move less deep": changed("int(words[0])", "int(words[0]) - 1"),
        "one move deeper": changed("int(words[0])", "int(words[0]) + 1"),
        "the opponent's": changed(leaf, f"-({leaf})"),
    }
    for number, program in enumerate(bugs.values()):
        course.submit(f"bug{number}.py", program)
    course.submit("right.py", ALPHA_BETA)
    course.submit(
        "reversed.py",
        changed('(choices or {"pass": cells}).items()', 'reversed((choices or {"pass": cells}).items())'),
    )
    course.submit("no-value.py", changed(call, call + "[:1]"))
    minimax = changed("most >= beta", "False")
    course.submit("minimax.py", minimax)
    course.submit("boasts.py", minimax.replace(call, call + ", 1"))
    course.submit("never-asks.py", changed('kind == "leaves"', "False"))
    course.submit("careless.py", changed(call, "[min(moves(words[1], words[2]))]"))
    course.configure({"positions": {"count": 12, "empty": 46}, "search": {"depth": 3, "nodes": "70%"}},
                     {"name": "move", "positions": {"count": 12, "empty": 46}, "search": 3},
                     game="othello", limits={"time": "10s"})
    results = verdicts(course.grade())
    assert results["right"] == results["reversed"] == results["no-value"] == [{"pass": 12}] * 2
    assert results["minimax"] == results["boasts"] == [{"wrong_answer": 12}, {"pass": 12}]
    assert "does no pruning" in feedback(course, "boasts")
    assert course.report()["never-asks"]["status"] == "needs_review"
    assert "Every answer" not in feedback(course, "careless")
    for number, words in enumerate(bugs):
        assert words in re.findall("Every answer.*", feedback(course, f"bug{number}"))[-1]


def test_a_lost_game_names_its_losing_move_or_calls_it_an_estimate(course):
    course.submit("first.py", FIRST_LEGAL)
    course.configure({"opponent": "greedy", "openings": 20, "expect": "win"}, game="othello", tell="legal")
    course.grade()
    text = feedback(course, "first")
    assert re.search(r"with \d+ empty squares you played \w+, which loses", text)
    assert "By a short search's estimate" in text
    replay = run("replay", course.out, re.search(r"which loses.*\n(?:.*\n)*?.*Game (first/\S+)\.", text)[1],
                 "--all").stdout
    assert "first is X, and ref:greedy is O" in replay and re.search(r"won, \d+ to \d+", replay)

    # `solve` agrees with the move that is blamed.
    *board, mistake = replay[:replay.index("<-- THE MISTAKE")].splitlines()[-9:]
    position = "".join("".join(row.split()[1:]) for row in board) + " X"
    assert not run("solve", "othello", input=position).stdout.startswith("loss"), mistake


def test_a_program_hears_every_move_and_its_clock(course):
    course.submit(
        "hears.py",
        FIRST_LEGAL.replace(
            "    kind, *words", "    print(line, end='', file=sys.stderr)\n    kind, *words"
        ).replace("legal[0]", "'9'"),
    )
    course.configure(
        {"opponent": "greedy", "openings": {"count": 1, "moves": 3}, "expect": "win", "seat": "second"},
        game="kalah",
        tell=["played", "legal", "clock"],
        limits={"move_time": "2s"},
    )
    course.grade()
    heard = run("replay", course.out, "hears/pile/main/1").stdout.partition("stderr:")[2]
    assert re.fullmatch(
        r"\s+game kalah.*(\s+played (first|second) \d){4,}\s+legal[ \d]+\s+clock - 2000\s+turn.*\n", heard
    )


def test_the_score_breaks_a_tie(course):
    course.write_config({"tasks": [{"game": "kalah", "tell": "legal", "tournament": {"openings": 0}}]})
    for name, choice in {
        "first": "legal[0]",
        "last": "legal[-1]",
        "middle": "legal[len(legal) // 2]",
    }.items():
        course.submit(f"{name}.py", FIRST_LEGAL.replace("legal[0]", choice))
    course.submit("quits.py", "import sys\ninput()\nsys.exit(1)")
    run("tournament", course.config, course.submissions, "--out", course.out)
    standings = json.loads((course.out / "standings.json").read_text())["standings"]
    games = [game for game in csv.DictReader((course.out / "games.csv").open()) if game["first_score"]]
    leads = [int(game["first_score"]) - int(game["second_score"]) for game in games]
    assert [game["result"] for game in games] == [
        "1-0" if lead > 0 else "0-1" if lead else "1/2-1/2" for lead in leads
    ]
    widest = max(map(abs, leads))
    for row in standings:
        own = sum(
            lead * ((game["first"] == row["id"]) - (game["second"] == row["id"]))
            for game, lead in zip(games, leads)
        )
        assert row["margin"] == own + widest * (-6 if row["id"] == "quits" else 2)


@pytest.mark.slow
def test_the_first_player_wins_connect_four():
    assert run("solve", "connect-four", "--budget", 100_000, input="." * 42 + " X").stdout == "win 4\n"
