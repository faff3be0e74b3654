"""Players that are one Python function: CS50 AI's minimax(board), and AIMA's f(game, state)."""

import pytest
from helpers import ROOT, run

CS50 = (ROOT / "submissions/cs50-tictactoe/perfect/tictactoe.py").read_text()
AIMA = (ROOT / "submissions/aima-tictactoe/perfect.py").read_text()
PROOF = {"seat": "both", "prove": True, "line_budget": "2s"}

NOISE = """
import os
print(5)
os.write(1, b"5\\n")
assert os.read(0, 1) == b""
"""


def grade(course, files, suite=PROOF, game="tictactoe", **task):
    for name, text in files.items():
        course.submit(name, text)
    course.configure(suite, game=game, **{"limits": {"time": "20s"}, **task})
    return course.grade()


def verdicts(results):
    return {name: result["suites"][0].get("verdicts") for name, result in results.items()}


def failure(result):
    return result["suites"][0]["first_failure"]


def test_cs50_is_detected_in_every_shape(course):
    results = grade(course, {
        "with-runner/tictactoe.py": CS50,
        "with-runner/runner.py": "import pygame\nimport tictactoe as ttt\n",
        "noisy/tictactoe.py": CS50 + NOISE,
        "dialogue/tictactoe.py": CS50 + "\nwhile True:\n    try:\n        input('Your turn')\n"
                                        "    except Exception:\n        pass\n",
        "helper/week0/tictactoe.py": "import engine\ndef minimax(board, depth=9):\n"
                                     "    return list(engine.best(board))\n",
        "helper/week0/engine.py": CS50.replace("def minimax", "def best"),
        "windows/tictactoe.py": CS50.replace("\n", "\r\n").encode("utf-16"),
    })
    assert verdicts(results) == dict.fromkeys(
        ["with-runner", "noisy", "dialogue", "helper", "windows"], {"pass": 2})
    assert "the function minimax in tictactoe.py was graded" in results["noisy"]["programs"][0]["notes"][0]


def test_cs50_faults_are_the_students(course):
    results = grade(course, {
        "raises.py": "def minimax(board):\n    print('thinking')\n    return board[3]\n",
        "raises-at-import.py": "def minimax(board): pass\n1 / 0\n",
        "loops-at-import.py": "def minimax(board): pass\nwhile True: pass\n",
        "none.py": "def minimax(board): pass\n",
        "off-the-board.py": "def minimax(board): return 0, 3\n",
        "number.py": "def minimax(board): return 4\n",
        "taken.py": "def minimax(board): return 1, 1\n",
        "syntax.py": "def minimax(board):\n    return (\n",
    }, {}, limits={"time": "1s"})
    assert results.pop("syntax")["status"] == "build_error"
    assert {name: failure(result)["verdict"] for name, result in results.items()} == {
        "raises": "crash", "raises-at-import": "crash", "loops-at-import": "time_limit", "none": "bad_output",
        "off-the-board": "bad_output", "number": "bad_output", "taken": "illegal_move"}
    assert "(0, 3), not (row, column) from 0 to 2" in failure(results["off-the-board"])["message"]
    shown = run("replay", course.out, failure(results["raises"])["game"]).stdout
    assert 'File "raises.py", line 3, in minimax' in shown and "IndexError" in shown and "thinking" in shown
    assert "arbiter_" not in shown


def test_a_module_that_sleeps_on_import_is_no_build_error(course):
    course.submit("ada.py", "import time\ndef minimax(board): pass\ntime.sleep(9999)\n")
    task = {"name": "game", "game": "tictactoe", "suites": [{"name": "main", "points": 1}]}
    course.write_config({"build_limits": {"time": "6s"}, "tasks": [task]})
    assert verdicts(course.grade()) == {"ada": {"no_reply": 1}}


def test_what_cannot_be_adapted_says_what_was_looked_for(course):
    results = grade(course, {
        "renamed.py": "def best(board): pass\n",
        "parameters.py": "def minimax(board, depth): pass\n",
        "library.py": "import no_such_library\n" + CS50,
        "asks-first.py": "name = input()\n" + CS50,
        "in-c.c": "int main(void) { return 0; }\n",
    }, interface="cs50")
    for result in results.values():
        assert (result["status"], result["score"]) == ("needs_review", None)
        assert "looked for" in result["message"] and "minimax(board)" in result["message"]
    assert "found minimax(board, depth)" in results["parameters"]["message"]
    assert "no_such_library" in results["library"]["message"]


def test_a_protocol_player_with_a_minimax_is_not_adapted(course):
    player = "def minimax(board):\n    return board.index('.') + 1\n"
    results = grade(course, {
        "by-stdin/tictactoe.py": player + "import sys\nfor line in sys.stdin:\n"
                                          "    if line[0] == 't': print(minimax(line[5:]), flush=True)\n",
        "by-input/tictactoe.py": player + "while True:\n    line = input()\n"
                                          "    if line[:4] == 'turn': print(minimax(line[5:]), flush=True)\n",
    }, {})
    assert verdicts(results) == {"by-stdin": {"outplayed": 1}, "by-input": {"outplayed": 1}}


def test_cs50_knows_one_board(course):
    results = grade(course, {"ada.py": CS50}, {}, rules={"rows": 4})
    assert verdicts(results) == {"ada": {"unsupported": 1}}


def test_aima_players_are_found_and_see_the_books_game(course):
    checks = """
def checking_player(game, state):
    assert game.to_move(state) == state.to_move == "XO"[len(state.board) % 2] and state.utility == 0
    assert sorted([*state.board, *state.moves]) == [(x, y) for x in (1, 2, 3) for y in (1, 2, 3)]
    return negamax_player(game, state)
"""
    results = grade(course, {
        "plain.py": AIMA + NOISE,
        "checks.py": AIMA + checks,
        "any-name.py": AIMA.replace("negamax_player", "choose"),
        "leans-on-the-book.py": "from games import *\ndef mine_player(g, s):\n"
                                "    return alpha_beta_search(copy.copy(s), g)\n"
                                "TicTacToe().play_game(query_player, mine_player)\n",
        "own-copy/games.py": "MINE = 1\ndef random_player(game, state): pass\n",
        "own-copy/answer.py": "from games import MINE\n" + AIMA,
        "two.py": AIMA + "def other_player(game, state): return state.moves[0]\n",
    })
    assert "negamax_player in two.py and other_player in two.py" in results.pop("two")["message"]
    assert verdicts(results) == dict.fromkeys(
        ["plain", "checks", "any-name", "leans-on-the-book", "own-copy"], {"pass": 2})


def test_the_config_may_name_the_function_and_the_board(course):
    source = AIMA + "def corner(game, state):\n    raise SystemError((game.h, game.v, state.moves[3]))\n"
    results = grade(course, {"ada.py": source}, {}, function="corner", rules={"rows": 3, "columns": 4})
    assert "(3, 4, (1, 4))" in run("replay", course.out, failure(results["ada"])["game"]).stdout


@pytest.mark.parametrize("last_coin", ["loses", "wins"])
def test_a_general_aima_player_plays_nim(course, last_coin):
    source = "import games\ndef my_player(game, state): return games.alpha_beta_search(state, game)\n"
    suite = {"n": "2..9", "seat": "both"}
    results = grade(course, {"ada.py": source}, suite, "nim", rules={"last_coin": last_coin})
    assert verdicts(results) == {"ada": {"pass": 8, "excused": 8}}
