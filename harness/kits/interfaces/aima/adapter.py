"""f(game, state) returns one of the game's actions."""

import os
import sys
from importlib.machinery import PathFinder

import arbiter
import games


def find_player() -> str:
    import aima_players

    return aima_players.find()


name, _, file = arbiter.once(find_player).partition(" ")
path = os.path.join(arbiter.ROOT, file)
with open(path, "rb") as source:
    text = source.read()
names: dict[str, object] = {}
if PathFinder.find_spec("games", [os.path.dirname(path), arbiter.ROOT]):
    # The student's `import games` is to find their own copy.
    del sys.modules["games"]
    sys.path[0] = os.path.dirname(path)
elif b"from games import *" in text:
    # The book's module passes its own imports on, and programs lean on that.
    names = {library: __import__(library) for library in ("copy", "itertools", "random")}
    names["namedtuple"] = sys.modules["collections"].namedtuple
    if b" np." in text or b"-np." in text or b"(np." in text:
        names["np"] = __import__("numpy")
player = arbiter.function(arbiter.student(file, names), name, "game", "state")

for played in arbiter.games():
    rules = played.rules
    if played.name == "nim":
        nim = games.Nim(max_take=int(rules["max_take"]), last_coin_loses=rules["last_coin"] == "loses")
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
