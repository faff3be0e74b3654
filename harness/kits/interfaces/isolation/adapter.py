"""A player's get_move(game, time_left) returns (row, column). A search calls alphabeta or minimax.

In the early edition, get_move is given the legal moves too, and a search returns (score, move).
"""

from __future__ import annotations

import inspect
import re
import sys
import time
from pathlib import Path
from typing import Any

import arbiter
import isolation

USUAL_SECONDS = 0.15
OWN_MS = 3  # kept back for this adapter
EARLY_SETTINGS = {"method": "alphabeta", "iterative": True}  # as in the course's tournament


def wants_early_board() -> bool:
    """For some weeks the course had the early players on the later board."""
    program = Path(arbiter.ROOT, arbiter.files[0])
    return bool(re.search(rb"def get_move\([^)]*legal_moves", program.read_bytes())) and not any(
        re.search(rb"\.(_board_state|_player_[12]|_(in)?active_player|_Board__get_moves|hash)\b",
                  file.read_bytes()) for file in program.parent.glob("*.py"))


def board_of(turn: arbiter.Turn, history: list[Any], player: object) -> Any:
    """Made by moves, which a board does not check, so that the course's own class will do as well as ours."""
    marks = {(row, column): cell for row, cells in enumerate(turn.board)
             for column, cell in enumerate(cells) if cell != "."}
    places = {cell: square for square, cell in marks.items()}
    last = [places.get(mark) for mark in (turn.mark, "O" if turn.mark == "X" else "X")]
    closed = [square for square in marks if square not in history] + history
    moves = [square for square in closed if square not in last] + last
    while moves and not moves[0]:
        del moves[0]
    sides = [player, object()]
    seats = sides[::-1] if len(moves) % 2 else sides
    board = isolation.Board(*seats, width=turn.columns, height=len(turn.board))
    for move in moves:
        board.apply_move(move or moves[0])
    board.move_count = len(marks)
    # A listed position may have closed squares and a side that is yet to be placed.
    for side in (side for side, place in zip(sides, last) if not place):
        if hasattr(board, "__last_player_move__"):
            board.__last_player_move__[side] = None
        else:
            board._board_state[-1 - seats.index(side)] = None
    return board


if hasattr(isolation, "EarlyBoard") and wants_early_board():
    isolation.Board = isolation.EarlyBoard
sys.path.append(sys.path.pop(0))  # the student's own sample_players comes before ours
student, name = arbiter.student(), arbiter.function_name
if name == "AlphaBetaPlayer" and not hasattr(student, name) and hasattr(student, "CustomPlayer"):
    name = "CustomPlayer"
Player = arbiter.function(student, name)
parameters = list(inspect.signature(Player.get_move).parameters.values())
is_early = "legal_moves" in [each.name for each in parameters[:3]] or (
    sum(each.default is each.empty and each.kind == each.POSITIONAL_OR_KEYWORD for each in parameters) == 4)
settings = {key: value for key, value in EARLY_SETTINGS.items()
            if is_early and key in inspect.signature(Player).parameters}

for game in arbiter.games():
    player, history = Player(**settings), []
    for turn in game:
        history += [turn.square(move) for move in turn.played]
        board = board_of(turn, history, player)
        if turn.depth:
            player.time_left = lambda: float("inf")
            player.score = lambda leaf, own: float(leaf.is_winner(own) - leaf.is_loser(own))
            found = (getattr(player, "alphabeta", None) or player.minimax)(board, turn.depth)
            turn.answer_square(found[1] if is_early and isinstance(found, (tuple, list)) else found)
        else:
            # The limit is on CPU time, so this clock is too.
            end = time.process_time() + (
                turn.move_seconds or min(USUAL_SECONDS, (turn.game_seconds or 9) / 10)
            )
            told = [board.get_legal_moves()] if is_early else []
            turn.answer_square(
                player.get_move(board, *told, lambda: 1000 * (end - time.process_time()) - OWN_MS))
