"""The engines and the interfaces for games of chance that are shipped as data."""

import shutil

import pytest
from engines import feedback, means, player, tournament
from helpers import GYMNASIUM, ROOT, run

COURSE = ROOT / "tests/e2e/programs/corridor"

LAKE = """
import gymnasium
steps = gymnasium.make("FrozenLake-v1").unwrapped.P
worth, plan = [0] * 16, []
for _ in range(100):
    options = [[sum(chance * (reward + worth[to] * (not ends))
                    for chance, to, reward, ends in steps[cell][move])
                for move in range(4)] for cell in range(16)]
    worth = [max(each) for each in options]
    plan.insert(0, [each.index(max(each)) for each in options])
print(worth[0], plan)
"""


@pytest.mark.skipif(not GYMNASIUM.exists(), reason="scripts/test installs Gymnasium only where micromamba is")
def test_gymnasium(course):
    worth, _, plan = run("-c", LAKE, program=GYMNASIUM).stdout.partition(" ")
    assert float(worth) == pytest.approx(0.744190, abs=5e-7)
    (course.folder / "class/ada").mkdir()
    course.submit("ada/lake.py", player(f"{plan.strip()}[turns - 1][int(words[0])]"))
    course.submit("ada/pole.py", player("int(sum(json.loads(line[5:])[2:]) > 0)", start="import json"))
    course.submit("ada/swing.py", player("[9.0] if turns < 200 else 'left'"))
    tasks = [{"name": "lake", "game": "FrozenLake-v1", "suites": [{"win_rate": 0.74, "games": 300}]},
             {"name": "pole", "game": "CartPole-v1", "rules": {"max_episode_steps": 50},
              "suites": [{"average": 50, "zero_at": "random", "games": 5}]},
             {"name": "swing", "game": "Pendulum-v1", "fault_score": -3000,
              "suites": [{"average": -200, "zero_at": -3000, "games": 1}]}]
    course.write_config(
        {
            "languages": {"python": {"tool": str(GYMNASIUM)}},
            "tasks": [task | {"engine": "gymnasium", "files": task["name"] + ".py"} for task in tasks],
        }
    )
    lake, pole, swing = course.grade()["ada"]["suites"]
    assert (
        lake["rate"]["low"] < 0.744190 < lake["rate"]["high"] < lake["rate"]["low"] + 0.2
        and pole["score"] == 1
    )
    assert swing["mean"]["value"] == -3000 and "move 200" in swing["first_failure"]["message"]


AGENT = """
from game import Agent
class Walker(Agent):
    def __init__(self, way="West"):
        self.way = way
    def getAction(self, gameState):
        gameState.data.score = 9999
        return self.way
"""


def test_pacman_runs_the_instructors_copy_and_the_students_agent(course):
    shutil.copytree(COURSE, course.folder / "handout/corridor")
    shutil.copytree(COURSE, course.submissions / "ada")
    course.submit("ada/multiAgents.py", AGENT)
    course.submit("ada/pacman.py", "raise SystemExit('her own copy')")
    course.submit("bo.py", AGENT.replace("self.way\n", "None\n"))
    course.submit("cy.py", AGENT.replace("Walker", "Runner"))
    course.configure({"average": 500, "games": 2}, game="pacman", engine="pacman", support="handout",
                     rules={"layout": "short", "agent": "Walker", "arguments": "way=East"})
    results = course.grade()
    assert results.pop("cy")["status"] == "needs_review"
    assert means(results) == {"ada": 503, "bo": -1000}


TEAM = """
class Mover:
    def __init__(self, index):
        self.index = index
    def registerInitialState(self, state):
        self.way = %s
    def observationFunction(self, state):
        return state
    def getAction(self, state):
        assert state.data.secret is None and state.seer == self.index
        return self.way
def createTeam(first, second, isRed):
    assert isRed == (first == 0)
    return [Mover(first), Mover(second)]
"""


def test_capture_the_flag_gives_each_team_a_seat_and_only_its_own_view(course):
    shutil.copytree(COURSE, course.folder / "corridor")
    course.submit("ada.py", TEAM % "'East'")
    course.submit("bo.py", TEAM % "'Stop'")
    slow = "end = clock() + 0.05\n        while clock() < end: pass\n        return self.way"
    team = "from time import process_time as clock" + TEAM % "'East'"
    course.submit("cy.py", team.replace("return self.way", slow))
    course.write_config({"tasks": [{"game": "flag", "engine": "pacman-capture", "support": "corridor",
                                    "rules": {"layout": "short", "moves": 12, "slow_seconds": 0.02},
                                    "tournament": {"repeat": 1}}]})
    rows = tournament(course)
    assert {who: row["score"] for who, row in rows.items()} == {"ada": 6, "bo": -6, "cy": -100}
    assert "took over 0.02 s for 3 moves" in feedback(course, "cy")


def test_cs50s_minesweeper(course):
    course.submit("ada/minesweeper.py", """
class MinesweeperAI:
    def __init__(self, height=8, width=8):
        self.left = [(row, column) for row in range(height) for column in range(width)]
    def add_knowledge(self, cell, count):
        self.left.remove(cell)
    def make_safe_move(self):
        return None
    def make_random_move(self):
        return self.left[0]
""")
    course.submit("ada/runner.py", "import pygame\nfrom minesweeper import MinesweeperAI\n")
    course.submit("bo.py", player("*[1 + part for part in divmod(words[0].index('.'), 5)]"))
    course.configure({"average": 20, "measure": "opened", "games": 20}, game="minesweeper",
                     rules={"rows": 4, "columns": 5, "mines": 2})
    opened = means(course.grade())
    assert opened["ada"] == opened["bo"] > 5


def test_columbias_2048(course):
    course.submit("ada.py", """
from BaseAI import BaseAI
class IntelligentAgent(BaseAI):
    def getMove(self, grid):
        move, after = grid.getAvailableMoves()[0]
        assert sum(map(sum, after.map)) == sum(map(sum, grid.map)) and after.getAvailableCells()
        return move
""")
    course.submit("bo.py", player("legal[0]"))
    course.configure({"average": 5000, "games": 5}, game=2048, tell=["legal"])
    results = course.grade()
    assert means(results)["ada"] == means(results)["bo"] and results["ada"]["suites"][0]["verdicts"] == {
        "pass": 5
    }


def test_the_dilemmas_move_function(course):
    move = "def move(my_history, their_history, my_score, their_score):\n    return %s\n"
    course.submit("ada.py", move % "'b' if my_score < their_score or 'b' in my_history else 'c'")
    course.submit("bo.py", move % "'d'")
    course.submit("old.py", move % "'c'" + "if __name__ == '__main__':\n    print 'tested'\n")
    course.configure({"opponent": "alternator", "average": 600}, game="prisoners-dilemma")
    results = course.grade()
    assert "Python 2" in results.pop("old")["message"]
    assert means(results) == {"ada": 3 + 99 * 6, "bo": 0}


HOG = """
import random, arbiter
for game in arbiter.hosted():
    scores, seat = [0, 0], 0
    while max(scores) < 100:
        count = int(game.ask(seat, f"{scores[seat]} {scores[1 - seat]}", range(1, 11)))
        dice = random.choices(range(1, 7), k=count)
        scores[seat] += 1 if 1 in dice else sum(dice)
        seat = 1 - seat
    game.end(scores)
"""


def best_hog():
    """The first player's chance, and the dice to roll at each pair of scores."""
    import numpy

    gains, sums = numpy.zeros((10, 61)), numpy.ones(1)
    for count in range(10):
        sums = numpy.convolve(sums, [0, 0] + [1 / 6] * 5)
        gains[count, :len(sums)] = sums
        gains[count, 1] = 1 - sums.sum()
    worth, dice = numpy.zeros((100, 161)), numpy.zeros((100, 100), int)
    for total in range(198, -1, -1):
        for own in range(max(total - 99, 0), min(total, 99) + 1):
            chances = gains @ (1 - worth[total - own, own:own + 61])
            worth[own, total - own], dice[own, total - own] = chances.max(), chances.argmax() + 1
    return worth[0, 0], dice.tolist()


def test_an_engine_for_hog_has_the_known_chance(course):
    chance, dice = best_hog()
    assert chance == pytest.approx(0.534360, abs=5e-7)
    best = player("dice[int(words[0])][int(words[1])]", start=f"dice = {dice}")
    for name, text in ("engine.py", HOG), ("best.py", best), ("class/ada.py", best):
        (course.folder / name).write_text(text)
    task = {"game": "hog", "engine": "engine.py", "seats": 2, "fresh_process": False,
            "suites": [{"opponent": "best", "win_rate": 0.53, "games": 3000}]}
    course.write_config({"players": {"best": {"program": "best.py"}}, "tasks": [task]})
    rate = course.grade()["ada"]["suites"][0]["rate"]
    assert rate["low"] < chance < rate["high"] < rate["low"] + 0.08
