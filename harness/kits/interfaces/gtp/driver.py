"""The Go Text Protocol. The engine hears the moves, and keeps a board of its own."""

import os
import re

import arbiter

TOLD_SHARE = 0.9  # of the time, since an engine stops only once that has passed
MOVES_AHEAD = 25  # that the time for a game is shared among


def clock_commands() -> set[bytes]:
    """Those that the engine's files name. Asking would be simpler, but some are silent or fail if asked."""
    kit = os.path.dirname(arbiter.ROOT)
    files = [os.path.join(folder, name) for folder, _, names in os.walk(os.path.dirname(kit))
             for name in names if not f"{folder}/".startswith(f"{kit}/")]
    found = set()
    for path in files or [os.path.join(folder, arbiter.command[0]) for folder in os.get_exec_path()]:
        if os.path.isfile(path) and os.access(path, os.R_OK):
            with open(path, "rb") as file:
                found.update(re.findall(rb"time(?:_settings|_left|limit)\b", file.read(16 << 20)))
    return found


known = clock_commands()
engine = arbiter.Program()


def ask(request: str) -> str:
    engine.send(request)
    answer = engine.read()
    if not answer.startswith("="):
        arbiter.reject(f"{answer!r} in answer to {request!r}")
    return answer[1:].strip().lower()


def tell_time(turn: arbiter.Turn, colour: str, is_first: bool) -> None:
    """In whole seconds, where 0 would be no limit. `timelimit` is the University of Alberta's, for a move."""
    limits = [turn.move_seconds, turn.game_seconds and turn.game_seconds / MOVES_AHEAD]
    move, left = (max(1, int(TOLD_SHARE * seconds))
                  for seconds in (min(filter(None, limits), default=0), turn.game_seconds or 0))
    for name, words in {
        "time_settings": (f"0 {move} 1" if turn.move_seconds else f"{left} 0 0") * is_first,
        "time_left": f"{colour} {move} 1" if turn.move_seconds else f"{colour} {left} 0",
        "timelimit": str(move),
    }.items():
        if words and name.encode() in known:
            engine.send(f"{name} {words}")
            engine.read()  # it may decline


for game in arbiter.games():
    is_othello = game.name == "othello"
    size = int(game.rules.get("size") or game.rules["rows"])
    if game.rules.get("columns", str(size)) != str(size):
        raise arbiter.Misfit("the Go Text Protocol needs a square board")
    # Othello's rows count from the top. Go's count from the bottom, and its columns skip i.
    letters = "abcdefghijklmnopqrstuvwxyz".replace("" if is_othello else "i", "")
    names = {(row, column): f"{letters[column]}{row + 1 if is_othello else size - row}"
             for row in range(size) for column in range(size)}
    squares = {name: square for square, name in names.items()}
    for request in [f"boardsize {size}", "clear_board"] + [f"komi {game.rules.get('komi')}"] * (
        game.name == "go"
    ):
        ask(request)
    made = 0
    for number, turn in enumerate(game):
        # The engine has already played its own last move.
        for move in turn.played[number > 0:]:
            square = turn.square(move)
            if square or not is_othello:
                ask(f"play {'bw'[made % 2]} {names[square] if square else 'pass'}")
            made += 1
        tell_time(turn, "bw"[made % 2], number == 0)
        vertex = "pass" if is_othello and turn.legal == ["pass"] else ask(f"genmove {'bw'[made % 2]}")
        made += 1
        if vertex == "resign":
            turn.answer(vertex)
        elif vertex in squares or vertex == "pass":
            turn.answer_square(squares.get(vertex))
        else:
            arbiter.reject(f"{vertex!r}, not a point of the board")
