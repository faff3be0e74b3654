"""Tournaments by score and at tables of any size, and engines on the server."""

import collections
import csv
import re
from urllib.parse import urlencode

import pytest
from engines import GUESS, HALVES, engine, feedback, player, results_of, tournament
from helpers import run, wait_until
from server import standings

STRATEGIES = {
    "copies": "words[1][-1].replace('-', 'c')",
    "grudges": "'d' if 'd' in words[1] else 'c'",
    "defects": "'d'",
}
BIDS = {"matches": "words[0]", "lowest": "legal[0]", "highest": "legal[-1]", "crashes": "legal[2]"}


def configure(course, **task):
    course.write_config({"tasks": [{"name": "t", "tell": ["legal"], **task}]})


def games(course):
    with open(course.out / "games.csv") as file:
        return list(csv.DictReader(file))


def test_the_dilemma_is_ranked_by_payoff(course, browser):
    for who, answer in STRATEGIES.items():
        course.submit(f"{who}.py", player(answer))
    course.submit("quits.py", player("'d'", "assert turns < 199"))
    configure(course, game="prisoners-dilemma", tournament={"repeat": 1, "points": {"rank": 10}})
    rows = tournament(course)
    assert {who: row["rank"] for who, row in rows.items()} == {
        "copies": 1,
        "grudges": 1,
        "defects": 3,
        "quits": 4,
    }
    assert rows["copies"]["score"] == pytest.approx((600 + 199 + 197 + 6) / 3)
    assert results_of(course)["copies"]["score"] == 10 and "a game, which is what ranks you" in feedback(
        course, "copies"
    )
    browser.open(course.out / "report/tournament.html")
    assert browser.texts("#cross tbody tr:first-child td")[1:3] == ["600", "199"]
    wait_until(lambda: browser.all("#match .stage pre"))
    configure(course, game="prisoners-dilemma", tournament={"repeat": 1, "rank_by": "wins"})
    assert tournament(course)["defects"]["rank"] == 1


def test_a_board_game_can_be_ranked_by_score(course):
    for who in "lowest", "highest":
        course.submit(f"{who}.py", player(BIDS[who]))
    course.submit("resigns.py", player("'resign'"))
    configure(course, game="kalah", tournament={"rank_by": "score"})
    rows = tournament(course)
    assert rows["resigns"]["score"] == 0 and rows["lowest"]["score"] + rows["highest"][
        "score"
    ] == pytest.approx(48)


def test_three_seats_are_filled_fairly_and_rated(course, browser):
    for who, answer in BIDS.items():
        course.submit(f"{who}.py", player(answer))
    course.submit("broken.c", "no C")
    configure(course, game="bids", engine="goofspiel", seats=3, tournament={"repeat": 2, "include": "random"})
    rows = tournament(course)
    assert rows["matches"]["rank"] == 1 and rows["broken"]["rank"] == 6
    assert rows["crashes"]["score"] < rows["highest"]["score"] + 20 and rows["crashes"]["faults"] == {
        "crash": 72
    }
    assert rows["matches"]["low"] < rows["matches"]["rating"] > rows["ref:random"]["rating"]
    played = games(course)
    assert set(collections.Counter((row["entrant"], row["seat"]) for row in played).values()) == {24}
    assert "The moves are the same" in run("replay", course.out, played[-1]["game"], "--rerun").stdout
    own = re.search(r"in game (matches/t/vs/\S+)\.", feedback(course, "matches"))[1]
    assert "lowest" not in feedback(course, "matches") and "matches" in run("replay", course.out, own).stdout
    assert "Playing" not in run("tournament", *course.command()[1:]).stderr
    browser.open(course.out / "report/tournament.html")
    wait_until(lambda: browser.all("#match figure.replay[tabindex]"))
    assert not browser.complaints()


def test_a_hung_seat_costs_the_others_nothing(course):
    for who in "ada", "bo", "cy":
        course.submit(f"{who}.py", player(1) + f"# {who}")
    course.submit("hangs.py", player(1, "time.sleep(99)"))
    (course.folder / "engine.py").write_text(
        engine("game.ask_all({0: 'a', 1: 'b', 2: 'c'})\ngame.end([5, 6, 7])")
    )
    configure(
        course, game="own", engine="engine.py", seats=3, limits={"idle": "100ms"}, tournament={"repeat": 1}
    )
    assert {who: row["score"] for who, row in tournament(course).items()} == {
        "ada": 6,
        "bo": 6,
        "cy": 6,
        "hangs": 0,
    }


def test_a_game_of_one_is_a_leaderboard_on_the_same_luck(course, browser):
    for who in "ada", "bo":
        course.submit(f"{who}.py", player("legal[0]") + f"# {who}")
    configure(course, game="2048", tournament={"repeat": 3, "include": "expectimax:1"})
    rows = tournament(course)
    assert rows["ada"]["score"] == rows["bo"]["score"] > 0 and len(games(course)) == 9
    assert "ada moved" in run("replay", course.out, "ada/t/vs/nobody/2").stdout
    browser.open(course.out / "report/tournament.html")
    wait_until(lambda: len(browser.all("#match .board span")) == 16)


def serve_task(serve, tmp_path, task):
    (tmp_path / "engine.py").write_text(GUESS)
    (tmp_path / "assignment.yaml").write_text(f"tasks: [{{tell: [legal], {task}}}]")
    return serve()


def test_the_ladder_and_a_game_by_hand_at_a_table_of_three(serve, tmp_path, browser):
    server = serve_task(serve, tmp_path, "game: bids, engine: goofspiel, seats: 3, rules: {cards: 3}, "
                                         "tournament: {include: [random, first-legal], repeat: 2}")
    server.result("ada", server.upload("ada", player("words[0]")))
    row = wait_until(
        lambda: (row := standings(server, "ada").get("ada"))
        and row["wins"] + row["draws"] + row["losses"] == 12
        and row
    )
    assert row["score"] > 0
    assert sum(each["score"] for each in standings(server, "ada").values()) == pytest.approx(6, abs=0.01)
    browser.open(server.link("ada"))
    browser.click("nav a[href='/ladder']")
    browser.click("#games a")
    assert "ref:first-legal and ref:random" in browser.one("h1").text

    browser.open(server.link("ada"))
    browser.one("[name=seat] option[value=third]").click()
    browser.click("#play")
    assert browser.one("#view").text.endswith("1,2,3 1,2,3 1,2,3") and not browser.one(
        "[name=moves]"
    ).get_attribute("value")
    browser.click("#moves button")
    browser.leave_by(browser.driver.refresh)
    assert browser.texts("#moves button") == ["2", "3"]
    while browser.all("#moves button"):
        browser.click("#moves button")
    assert "Scores: " in browser.one("figcaption").text


def test_the_ladder_and_a_game_by_hand_with_one_seat(serve, tmp_path):
    server = serve_task(
        serve, tmp_path, "game: guess, engine: engine.py, seats: 1, tournament: {include: random}"
    )
    server.upload("ada", HALVES)
    rows = wait_until(lambda: (rows := standings(server, "ada")).get("ada", {}).get("wins") == 10 and rows)
    assert rows["ada"]["score"] > 3

    def play(moves, move):
        return server.ask(
            "ada", "/play?" + urlencode({"against": "nobody", "seed": 1, "moves": moves, "move": move})
        ).text

    assert "lower" in play("", 50) and "is not allowed" in play(50, 0) and 'value="50"' in play(50, 0)
    assert "You won" in play(50, 18)
