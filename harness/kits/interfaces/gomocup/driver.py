"""Gomocup's protocol. A move is "x,y": the column and the row, from 0."""

from __future__ import annotations

import re

import arbiter

TOLD_SHARE = 0.9  # of the time; Gomocup's judge also allows a little more than it tells
MOVES_AHEAD = 25  # that the time for a game is shared among, where a move has no limit
NO_LIMIT = 2**31 - 1


def settings(turn: arbiter.Turn, is_first: bool) -> list[str]:
    game_ms = int(1000 * TOLD_SHARE * (turn.game_seconds or 0))
    move_ms = int(1000 * TOLD_SHARE * (turn.move_seconds or 0)) or game_ms // MOVES_AHEAD
    told: dict[str, object] = {"timeout_turn": max(1, move_ms)}
    if is_first:
        told.update(timeout_match=game_ms, game_type=1, rule=0)
    told["time_left"] = NO_LIMIT if turn.game_seconds is None else game_ms
    return [f"INFO {name} {value}" for name, value in told.items()]


def position(turn: arbiter.Turn, history: list[str], is_first: bool) -> list[str]:
    owners = {f"{column},{row}": 1 if cell == turn.mark else 2
              for row, cells in enumerate(turn.board) for column, cell in enumerate(cells) if cell != "."}
    if history and (not is_first or len(owners) == 1):
        return [f"TURN {history[-1]}"]
    stones = [stone for stone in owners if stone not in history] + history
    return ["BOARD", *(f"{stone},{owners[stone]}" for stone in stones), "DONE"] if stones else ["BEGIN"]


def ask(brain: arbiter.Program, lines: list[str], may_end: bool) -> str:
    """The brain's move. As in Gomocup's judge, other lines are passed over."""
    brain.send(*lines)
    is_started = "START" not in lines[0]
    while not (may_end and brain.has_ended()):
        if re.fullmatch(r"-?\d+\s*,\s*-?\d+", line := brain.read()):
            return line
        if not is_started and line.upper().startswith(("ERROR", "UNKNOWN")):
            raise arbiter.Misfit(f"the program answered {line!r} to {lines[0]}")
        if line.upper() == "OK":
            is_started = True
        else:
            print(line, flush=True)
    return ""


for game in arbiter.games():
    rows, columns = game.rules["rows"], game.rules["columns"]
    start = f"START {rows}" if rows == columns else f"RECTSTART {columns},{rows}"
    brain, takes_info, history = arbiter.Program(), True, []
    for number, turn in enumerate(game):
        history += ["{1},{0}".format(*turn.square(move) or ()) for move in turn.played]
        is_first = number == 0
        request = position(turn, history, is_first)
        move = ask(brain, [start] * is_first + settings(turn, is_first) * takes_info + request, is_first)
        if not move:
            # Some courses' managers send no INFO, and their brains fail on it.
            print("The program ended before its first move, so it is started again and sent no INFO.")
            brain, takes_info = arbiter.Program(), False
            move = ask(brain, [start, *request], False)
        turn.answer_square(arbiter.numbers_in(move, 2)[::-1])
