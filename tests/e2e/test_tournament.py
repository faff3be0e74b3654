"""`arbiter tournament`, with real programs."""

import csv
import json
import random
import re
import sqlite3
import subprocess
import time
from contextlib import closing

import pytest
from helpers import BIN, PERFECT, ROOT, TAKES_ONE, load_results, pile_player, run, wait_until

FILES = ["standings.csv", "standings.json", "games.csv", "report/tournament.html"]


def configure(course, game="fibonacci-nim", task=None, **tournament):
    task = {"name": "pile", "game": game, "tournament": tournament, **(task or {})}
    course.write_config({"title": "A cup", "tasks": [task]})


def results_of(course):
    """Less the entrants' private tokens, which each record draws for itself."""
    return [re.sub(r'"tokens":[^]]*', "", (course.out / name).read_text()) for name in FILES]


def command(course, *flags):
    return ["tournament", *course.command(*flags)[1:]]


def standings(out):
    return {row["id"]: row for row in json.loads((out / "standings.json").read_text())["standings"]}


def play(course, *flags):
    run(*command(course, *flags))
    return standings(course.out)


def games(course):
    with open(course.out / "games.csv", newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def batches(out):
    """Every stored job result. They hold their timings, so one that was played again differs."""
    try:
        with closing(sqlite3.connect(f"file:{out}/run.db?mode=ro", uri=True)) as record:
            return set(record.execute("SELECT trial, batch, result FROM batches"))
    except sqlite3.OperationalError:
        return set()


def test_a_fault_forfeits_its_game_and_everyone_plays_on(course):
    configure(course, n="4..7", include=["optimal"])
    course.submit("ada.py", PERFECT)
    course.submit("cheat.py", pile_player("take = 99"))
    course.submit("exits.py", "import sys\nsys.exit(3)\n")
    course.submit("broken.c", "int main(void) { return }")
    course.submit("broken-too.c", "int main(void) { return x; }")
    course.submit("olympiad.c", (ROOT / "submissions/pile-game/moveun-c.c").read_text())
    rows = play(course)
    assert [rows[id]["rank"] for id in ["ada", "ref:optimal", "broken", "broken-too"]] == [1, 1, 5, 5]
    assert (rows["ada"]["wins"], rows["ada"]["losses"], rows["ada"]["forfeits"]) == (36, 4, 0)
    assert rows["broken"]["faults"] == {"build_error": 40} and rows["broken"]["losses"] == 40
    assert set(rows["cheat"]["faults"]) == {"illegal_move"} and set(rows["exits"]["faults"]) == {"crash"}
    assert {game["result"] for game in games(course) if game["first"][:6] == game["second"][:6]} == {"0-0"}
    [left_out] = json.loads((course.out / "standings.json").read_text())["left_out"]
    assert left_out["id"] == "olympiad" and "both seats" in left_out["reason"]

    rated = json.loads(run("rate", course.out / "games.csv", "--format", "json").stdout)["standings"]
    unranked = {id: {**row, "rank": 0} for id, row in rows.items()}
    assert {row["id"]: {**row, "rank": 0} for row in rated} == unranked


def test_a_hung_entrant_plays_no_match_and_a_slow_one_keeps_its_small_starts(course):
    configure(course, n=[4, 6, 40], include=["optimal", "greedy"], max_timeouts=2, limits={"time": "100ms"})
    course.submit("hung.py", pile_player("while True: pass"))
    course.submit("slow.py", pile_player("while start > 6 and chips > 0: pass"))
    course.submit("ada.py", PERFECT)
    rows = play(course)
    assert rows["hung"]["faults"] == {"skipped": 24}
    small = [game for game in games(course) if game["start"] != "40 39" and "slow" in game["game"]]
    assert [game["result"] for game in small if game["first"] == "slow"] == ["1-0"] * 8
    assert rows["slow"]["forfeits"] >= 4


@pytest.mark.parametrize(
    "hangs, faults",
    [
        ("start > 40", {"time_limit": 2 + 10, "skipped": 2 * 15 - 12}),
        ("40 < start < 1000", {"time_limit": 2 * 4}),
    ],
)
def test_time_outs_in_a_row_end_a_match_only_if_its_last_games_time_out_too(course, hangs, faults):
    """It hangs only once the opponent has taken single chips for a while, which no warm-up shows."""
    starts = [10, 100, 200, 300, 400, *range(1010, 1021)]
    configure(course, n=starts, max_timeouts=2, limits={"time": "100ms"})
    player = pile_player(f"take = 1\nwhile {hangs} and chips == start - 30 and steady: pass")
    watch = "steady = not start or steady and chips == last - 2; start, last = start or chips, chips"
    course.submit("ada.py", player.replace("start = start or chips", watch))
    course.submit("bob.py", TAKES_ONE)
    assert play(course)["ada"]["faults"] == faults


def test_burning_cpu_on_the_opponents_turn_costs_the_opponent_nothing(course):
    configure(course, n=[10, 11], limits={"time": "300ms"})
    burner = "import threading\ndef burn():\n    while True: pass\n"
    burner += "threading.Thread(target=burn, daemon=True).start()\n"
    course.submit("burner.py", burner + PERFECT)
    course.submit(
        "thinker.py",
        pile_player("begun = time.process_time()\nwhile time.process_time() < begun + 0.03: pass"),
    )
    assert play(course, "--jobs", "1")["thinker"]["forfeits"] == 0


@pytest.mark.parametrize("format", ["round-robin", "swiss", "knockout"])
def test_killed_at_random_moments_it_ends_as_one_left_alone(course, format):
    configure(course, format=format, n="4..12", include=["random", "optimal-varied", "mcts:5"])
    for number in range(4):
        course.submit(
            f"p{number}.py", pile_player(f"time.sleep(0.002)\ntake = 1 if chips % 4 == {number} else take")
        )
    play(course)
    expected = results_of(course)
    course.out = course.folder / "killed"
    chance = random.Random(1)
    for _ in range(4):
        had = len(batches(course.out))
        with subprocess.Popen([BIN / "arbiter", *command(course)], stdout=subprocess.DEVNULL) as process:
            wait_until(lambda: len(batches(course.out)) > had + 1 or process.poll() is not None)
            time.sleep(chance.random() / 10)
            process.kill()
    play(course, "--jobs", "3")
    assert results_of(course) == expected


def test_a_late_entrant_adds_only_its_own_games_and_grading_keeps_them(course):
    suites = [{"name": "main", "n": "4..6", "points": 10}]
    configure(
        course,
        n="4..20",
        include=["greedy"],
        points={"rank": 6, "beat": {"greedy": 3}},
        task={"suites": suites},
    )
    course.submit("bob.py", TAKES_ONE)
    course.submit("cy.py", PERFECT)
    graded = course.grade()["cy"]
    assert graded["score"] is None
    assert [suite["status"] for suite in graded["suites"]] == ["graded", "pending", "pending"]
    play(course)
    assert load_results(course.out)["cy"]["score"] == 19
    before = batches(course.out)
    assert course.grade()["cy"]["score"] == 19 and batches(course.out) == before

    course.submit("ada.py", PERFECT)
    assert course.grade()["cy"]["status"] == "pending"
    assert len(standings(course.out)) == 3
    regraded = batches(course.out)
    assert len(play(course)) == 4
    assert before < regraded < batches(course.out)
    trials = {trial for trial, *_ in batches(course.out) - regraded}
    assert len(trials) == 1 + 3  # its warm-up, and its matches
    assert not trials & {trial for trial, *_ in regraded}
    assert [load_results(course.out)[id]["suites"][1]["score"] for id in ["ada", "cy", "bob"]] == [6, 6, 0]


def test_the_files_can_be_made_again_from_the_record(course):
    configure(
        course, format="gauntlet", game="heap-nim", heaps=[[1, 2], [3, "4..5"]], include=["optimal", "random"]
    )
    first_coin = "print(next(i for i, h in enumerate(line.split()) if i and h != '0'), 1, flush=True)"
    for name in ["ada.py", "bob.py"]:
        course.submit(
            name,
            f"import sys\nfor line in sys.stdin:\n"
            f"    if line.startswith('turn'):\n        {first_coin}\n",
        )
    assert play(course)["ref:optimal"]["rank"] == 1
    assert {game["start"] for game in games(course)} == {"1 2", "3 4", "3 5"} and len(games(course)) == 5 * 6
    expected = [(course.out / name).read_text() for name in FILES]
    for name in FILES:
        (course.out / name).unlink()
    run("report", course.out)
    assert [(course.out / name).read_text() for name in FILES] == expected


def test_a_sequential_test_stops_early(course):
    configure(course, n="4..300", sprt={"candidate": "new", "elo1": 50})
    course.submit("new.py", PERFECT)
    course.submit("old.py", TAKES_ONE)
    play(course)
    test = json.loads((course.out / "standings.json").read_text())["sprt"]
    assert (test["decision"], test["baseline"]) == ("H1", "old")
    assert len(games(course)) == 2 * sum(test["pairs"]) < 100


def test_pseudonyms_are_stable_and_the_page_names_nobody(course):
    configure(course, format="knockout", n="4..6", include=["random"])
    course.submit("lovelace.py", PERFECT)
    course.submit("babbage.py", pile_player("take = 'by babbage'"))
    course.submit("hopper.txt", "no program")
    name = play(course, "--pseudonyms")["lovelace"]["pseudonym"]
    page = (course.out / "report/tournament.html").read_text()
    assert name in page and not any(id in page for id in ["lovelace", "babbage", "hopper"])
    course.submit("turing.py", TAKES_ONE)
    assert play(course, "--pseudonyms", "--seed", "9")["lovelace"]["pseudonym"] == name


@pytest.mark.parametrize("name, best", [("pile-tournament", "zeckendorf"), ("connect-four", "alpha-beta")])
def test_the_shipped_tournaments(tmp_path, name, best):
    run("tournament", ROOT / "configs" / f"{name}.yaml", ROOT / "submissions" / name, "--out", tmp_path)
    assert next(id for id in standings(tmp_path) if not id.startswith("ref:")) == best
    result = load_results(tmp_path)[best]
    assert result["score"] == result["max_score"]


def test_a_suite_on_an_unsolved_board_expects_a_result_from_seeded_openings(course):
    course.configure(
        {"opponent": "minimax:4", "expect": "draw", "openings": 3, "seat": "both"}, game="connect-four"
    )
    course.submit("leftmost.py", (ROOT / "submissions/connect-four/leftmost.py").read_text())
    suite = course.grade()["leftmost"]["suites"][0]
    assert suite["verdicts"] == {"outplayed": 6}
    assert "a draw was expected" in suite["first_failure"]["message"]
    assert course.grade("--seed", "2")["leftmost"]["suites"][0]["first_failure"] != suite["first_failure"]


@pytest.mark.parametrize(
    "settings, message",
    [
        ({"game": "connect-four", "include": ["optimal"]}, "too large to solve"),
        ({"game": "connect-four", "task": {"suites": [{"opponent": "random"}]}}, "expect: win"),
        ({"game": "tictactoe", "openings": {"count": 13, "moves": 2}}, "has 12 distinct"),
        ({"n": 5, "openings": 2}, "not played on a board"),
        ({"n": 5, "heaps": [1, 2]}, "has no heaps"),
        ({"n": 5, "rounds": 3}, "only for the format swiss"),
        ({"n": 5, "format": "gauntlet"}, 'needs "challengers"'),
        ({"n": 5, "format": "knockout", "seeds": ["adda"]}, 'did you mean "ada"'),
        ({"n": 5, "points": {"beat": {"random": 1}}}, "not in the tournament"),
        ({"n": 5}, "has 1 entrant"),
    ],
)
def test_what_cannot_be_played_is_refused(course, settings, message):
    configure(course, **settings)
    course.submit("ada.py", PERFECT)
    assert message in run(*command(course), status=2).stderr
