"""A shipped interface offers what its framework offers. Each program here asserts what it expects to find."""

import json

import pytest

LEGAL = {"pass", "outplayed", "excused"}
RANDOM = {"opponent": "random", "expect": "draw", "seat": "both"}
OPENINGS = {**RANDOM, "openings": {"count": 1, "moves": 5}}
GOMOKU = {"game": "tictactoe", "rules": {"rows": 9, "columns": 9, "line": 5}}


def grade(course, files, *suites, **task):
    for name, text in files.items():
        course.submit(name, text)
    course.configure(*({"name": f"s{number}", **suite} for number, suite in enumerate(suites)), **task)
    return course.grade()


def faults(results):
    """For each student, the verdicts other than those of legal play, or else why no game was played."""
    found = {}
    for name, result in results.items():
        verdicts = {verdict for suite in result["suites"] for verdict in suite.get("verdicts") or ()}
        found[name] = verdicts - LEGAL if verdicts else {result["message"]}
    return {name: each for name, each in found.items() if each}


def kaggle_agent(body="pass"):
    return f"import time\ndef agent(obs, config):\n    {body}\n    return obs.board.index(0)\n"


def test_connectx_agents_get_kaggles_fields_and_library(course):
    fields = """assert {**config, "__raw_path__": 0} == dict(
        episodeSteps=1000, actTimeout=2, runTimeout=1200, columns=7, rows=6, inarow=4, agentTimeout=60,
        timeout=2, __raw_path__=0) and obs.remainingOverageTime == 60 and obs.step % 2 == obs.mark - 1
    obs.note = 1
    assert obs["note"] == 1 and config["__raw_path__"].endswith("/fields.py")"""
    library = """board = [0] * 42
    for column in 0, 1, 2:
        play(board, column, 1, config)
    assert [is_win(board, column, 1, config, False) for column in (2, 3, 4)] == [False, True, False]"""
    results = grade(course, {
        "fields.py": kaggle_agent(fields),
        "library.py": "from kaggle_environments.envs.connectx.connectx import is_win, play\n"
                      + kaggle_agent(library),
        "runs-games.py": "import kaggle_environments as k\nk.make('connectx')\n" + kaggle_agent(),
    }, RANDOM, game="connect-four", limits={"time": "102s"})
    assert results.pop("runs-games")["status"] == "needs_review"
    assert not faults(results)


@pytest.mark.parametrize("limits", [{"time": "1s"}, {"move_time": "100ms"}])
def test_connectx_agents_may_use_the_time_that_they_are_told(course, limits):
    results = grade(course, {
        "spends.py": kaggle_agent("""end = time.process_time() + config.actTimeout
    while time.process_time() < end + obs.remainingOverageTime / 2: pass"""),
        "needs-a-bank.py": kaggle_agent("assert obs.remainingOverageTime > 5"),
        "fails-anyway.py": kaggle_agent("obs.remainingOverageTime / 0"),
    }, {**RANDOM, "seat": "first"}, game="connect-four", limits=limits)
    assert faults(results) == {"fails-anyway": {"crash"}}


def test_the_connectx_agent_is_the_last_callable_that_could_play(course):
    broken = "def first(obs, config): return obs.board[99]\n"
    results = grade(course, {
        "other-names.py": "def agent(state, rules):\n"
                          "    return [c for c in range(rules.columns) if state.board[c] == 0][0]\n",
        "then-a-helper.py": kaggle_agent() + "def share(wins, games): return sum(wins) / len(games)\n",
        "hands-on/main.py": "import engine\n" + broken + "def last(a, b): return engine.agent(a, b)\n",
        "hands-on/engine.py": kaggle_agent() + broken,
        "last-is-broken.py": kaggle_agent() + broken,
    }, RANDOM, game="connect-four")
    assert faults(results) == {"last-is-broken": {"crash"}}


def test_a_connectx_agent_finds_its_files_at_kaggles_path(course):
    head = "import json, os, pathlib, sys\nHOME = '/kaggle_simulations/agent/'\n"
    results = grade(course, {
        "in-play/main.py": head + kaggle_agent("assert json.load(open(HOME + 'book.json')) == [3]"),
        "in-play/book.json": json.dumps([3]),
        "on-import/main.py": head + "assert os.path.exists(HOME) and pathlib.Path(HOME, 'a.txt').stat()\n"
                                    "sys.path.append(HOME + 'lib')\nimport tables\n" + kaggle_agent(),
        "on-import/a.txt": "text",
        "on-import/lib/tables.py": "SIZE = 1\n",
    }, RANDOM, game="connect-four")
    assert not faults(results)


def test_no_move_of_a_connect4_player_changes_what_the_next_sees(course):
    source = """
SEEN = []
class AIPlayer:
    def __init__(self, number): self.depth, self.memo = 4, {"boards": []}
    def get_alpha_beta_move(self, board):
        assert (self.depth, self.memo, SEEN) == (4, {"boards": []}, [])
        self.depth -= 1
        self.memo["boards"].append(board)
        SEEN.append(1)
        return board[0].argmin() - 7
"""
    assert not faults(grade(course, {"ada/Player.py": source}, RANDOM, game="connect-four"))


LATER = """
from isolation.isolation import Board
from sample_players import GreedyPlayer, RandomPlayer
class AlphaBetaPlayer:
    def get_move(self, game, time_left):
        assert isinstance(game, Board) and game._active_player is self is not game._inactive_player
        assert (game._player_1 is self) == (game._board_state[-3] == 0)
        moves = game._Board__get_moves(game.get_player_location(self))
        trial = game.copy()
        trial._board_state[moves[0][0] + moves[0][1] * game.height] = 1
        assert game.move_is_legal(moves[0]) and not trial.move_is_legal(moves[0])
        assert Board(RandomPlayer(), GreedyPlayer(), 3, 3).play(9999)[2] == "illegal move"
        return moves[0]
"""
EARLY = """
from sample_players import improved_score
class CustomPlayer:
    def __init__(self, method="minimax"): assert method == "alphabeta"
    def get_move(self, game, legal_moves, time_left):
        assert {check} and 0 < time_left() < 150
        return max(legal_moves, key=lambda move: improved_score(game.forecast_move(move), self))
    def alphabeta(self, game, depth):
        return max((self.score(game.forecast_move(move), self), move) for move in game.get_legal_moves())
"""


def test_isolation_has_both_editions(course):
    results = grade(course, {
        "later/game_agent.py": LATER,
        "later/competition_agent.py": "class CustomPlayer:\n    def get_move(self, game, time_left): pass\n",
        "early/game_agent.py": EARLY.format(
            check="sum(game.__board_state__, []).count(1) == (game.move_count + 1) // 2"),
        "between/game_agent.py": EARLY.format(check="sum(game._board_state[:-3]) == game.move_count"),
        "own-samples/game_agent.py": EARLY.format(check="improved_score(game, self) == 42"),
        "own-samples/sample_players.py": "def improved_score(game, player): return 42\n",
    }, OPENINGS, RANDOM, game="isolation", rules={"rows": 5, "columns": 6}, limits={"move_time": "150ms"})
    assert not faults(results)


def test_an_early_isolation_search_gives_its_score_first(course):
    results = grade(course, {"ada/game_agent.py": EARLY.format(check=True)},
                    {"search": 1, "positions": ["X....#..O...#... X"]}, game="isolation",
                    rules={"rows": 4, "columns": 4})
    assert results["ada"]["suites"][0]["verdicts"] == {"pass": 1}


def test_an_isolation_player_may_be_unplaced_among_closed_squares(course):
    source = """
class AlphaBetaPlayer:
    has_moved = False
    def get_move(self, game, time_left):
        assert (game.get_player_location(self) is not None) == self.has_moved and game.active_player is self
        self.has_moved = True
        return game.get_legal_moves()[0]
"""
    suite = {**RANDOM, "seat": "first", "positions": ["#..#............ X", "#..X..#......... O"]}
    assert not faults(grade(course, {"ada/game_agent.py": source}, suite, game="isolation",
                            rules={"rows": 4, "columns": 4}, limits={"move_time": "150ms"}))


def test_aima_offers_the_books_names(course):
    player = "def my_player(game, state):\n    return alpha_beta_search(state, game)\n"
    results = grade(course, {
        "games-and-searches.py": "from games import *\n" + player + """
assert ConnectFour().actions(ConnectFour().initial) == [(7, y) for y in range(1, 7)] and Gomoku().k == 5
assert minmax_decision("A", Fig52Game()) == "a1"
one_to_win = GameState("X", 0, {(1, 1): "X", (1, 2): "X"}, [(2, 2), (1, 3)])
assert monte_carlo_tree_search(one_to_win, TicTacToe(), 20) == (1, 3)
""",
        "numpy-too.py": "from games import *\nfloor=np.inf\nassert np.sqrt(4) == 2\n" + player,
        "package.py": "from aima.games import alpha_beta_search\n" + player,
    }, RANDOM, game="tictactoe", limits={"time": "20s"})
    assert not faults(results)


def test_cs50_nim_is_asked_only_what_it_trained_on(course):
    source = """
from functools import cache
def moves(piles): return [(i, n) for i, pile in enumerate(piles) for n in range(1, pile + 1)]
def after(piles, i, n): return (*piles[:i], piles[i] - n, *piles[i + 1:])
@cache
def wins(piles): return not any(piles) or not all(wins(after(piles, *move)) for move in moves(piles))
class NimAI:
    def choose_action(self, piles, epsilon=True):
        assert all(pile <= most for pile, most in zip(piles, [1, 3, 5, 7], strict=True))
        return min(moves(piles), key=lambda move: wins(after(piles, *move)))
def train(n): return NimAI()
"""
    suites = {}, {"heaps": [1, 3, 5, 7], "seat": "second"}, {"heaps": [7, 2]}, {"heaps": [6, 7]}
    task = {"game": "heap-nim", "rules": {"last_coin": "loses"}}
    result = grade(course, {"ada/nim.py": source}, *suites, **task)["ada"]
    assert [suite["verdicts"] for suite in result["suites"]] == [{"pass": 1}] * 3 + [{"unsupported": 1}]
    assert result["score"] is None


def brain(on_info="told[words[0]] = words[1]", on_move="pass", end="\\n"):
    return f"""
import sys
free, told = [f"{{x}},{{y}}" for y in range(9) for x in range(9)], {{}}
for line in sys.stdin:
    verb, *words = line.split()
    if verb == "START": print("OK", end="{end}", flush=True)
    if verb == "INFO": {on_info}
    if verb == "TURN" or "," in verb: free.remove([*words, verb][0][:3])
    if verb in ("BEGIN", "TURN", "DONE"):
        {on_move}
        print(free.pop(0), end="{end}", flush=True)
"""


@pytest.mark.parametrize("limits, check", [
    ({"time": "10s"}, "0 < 20 * turn < left <= match <= 10000"),
    ({"move_time": "2s"}, "1500 < turn < 2000 and match == 0 and left > 10**9"),
])
def test_a_gomocup_brain_is_told_its_time(course, limits, check):
    read = "turn, match, left = (int(told[key]) for key in ('timeout_turn', 'timeout_match', 'time_left'))"
    source = brain(on_move=f"{read}; assert {check}")
    assert not faults(grade(course, {"ada.py": source}, RANDOM, **GOMOKU, limits=limits))


def test_gomocup_brains_of_every_habit_play(course):
    results = grade(course, {
        "cr.py": brain(end="\\r"),
        "crlf.py": brain(end="\\r\\n"),
        "objects-to-info.py": brain(on_info="print('UNKNOWN', flush=True)"),
        "fails-on-info.py": brain(on_info="1 / 0"),
        "fails-anyway.py": brain(on_move="1 / 0"),
        "with-a-demo/brain.py": brain(),
        "with-a-demo/demo.py": "while True:\n    print(input('Your move: '))\n",
        "with-a-draft/pbrain-last.py": brain(),
        "with-a-draft/draft.py": brain(on_move="1 / 0"),
    }, OPENINGS, **GOMOKU)
    assert faults(results) == {"fails-anyway": {"crash"}}


@pytest.mark.parametrize("limits, settings, left, move", [
    ({"time": "100s"}, "0 0", "0", "3"), ({"move_time": "10s"}, "9 1", "1", "9")])
def test_a_gtp_engine_is_told_its_time_in_the_commands_that_it_knows(course, limits, settings, left, move):
    def engine(verbs, check):
        return f"""
import sys
free, told = [x + y for y in "123456789" for x in "abcdefghj"], {{}}
for line in sys.stdin:
    verb, *words = line.split()
    assert verb in ["boardsize", "clear_board", "play", "genmove", *{verbs}]
    told[verb] = " ".join(words)
    if verb == "play": free.remove(words[1])
    assert verb != "genmove" or {check}
    print("=", free.pop(0) if verb == "genmove" else "", "\\n")
"""

    results = grade(course, {
        "standard.py": engine(["time_settings", "time_left"],
                              f"told['time_settings'].endswith(' {settings}') and "
                              f"told['time_left'].split()[::2] == [words[0], '{left}']"),
        "alberta.py": engine(["timelimit"], f"told['timelimit'] == '{move}'"),
        "no-clock.py": engine([], True),
    }, RANDOM, **GOMOKU, limits=limits)
    assert not faults(results)
