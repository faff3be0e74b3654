"""f(game, state) returns one of the game's actions."""

import os
import sys
from importlib import import_module
from importlib.machinery import PathFinder

import arbiter


def find_player() -> str:
    import aima_players

    return aima_players.find()


name, _, file = arbiter.once(find_player).partition(" ")
# A stand-in is left out where the task's support has the book's own.
has_package = not os.path.exists(os.path.join(os.path.dirname(__file__), "aima.py"))
games = sys.modules["games"] = import_module("aima.games" if has_package else "games")
from aima_nim import Nim  # noqa: E402

# The student's imports are to find their own copies first.
sys.path.append(sys.path.pop(0))
own = PathFinder.find_spec("games", [os.path.dirname(os.path.join(arbiter.ROOT, file)), arbiter.ROOT])
if own and own.origin and own.origin != games.__file__:
    del sys.modules["games"]
player = arbiter.function(arbiter.student(file), name, "game", "state")

for played in arbiter.games():
    rules = played.rules
    if played.name == "nim":
        nim = Nim(max_take=int(rules["max_take"]), last_coin_loses=rules["last_coin"] == "loses")
        for turn in played:
            move = player(nim, nim.state("X", turn.numbers[0]))
            turn.answer(move if hasattr(move, "__index__") else f"{move!r}, not a number of coins")
        continue
    game = games.TicTacToe(int(rules["rows"]), int(rules["columns"]), int(rules["line"]))
    squares = list(game.initial.moves)
    for turn in played:
        board = {square: cell for square, cell in zip(squares, turn.words[0]) if cell != "."}
        move = player(
            game, games.GameState(turn.mark, 0, board, [free for free in squares if free not in board])
        )
        is_square = isinstance(move, (tuple, list)) and tuple(move) in squares
        turn.answer(squares.index(tuple(move)) + 1 if is_square
                    else f"{move!r}, not (x, y) from (1, 1) to {squares[-1]}")
