"""AIPlayer(number).get_alpha_beta_move(board) is given a numpy array, and returns a column from 0."""

from __future__ import annotations

from typing import Any

import arbiter
import numpy

MOST_SAVED = 2000  # values, so that a large table costs neither time nor memory


def save(*roots: object) -> list[tuple[Any, Any]]:
    """Each container that these lead to, with a copy of it."""
    saved: dict[int, tuple[Any, Any]] = {}
    queue: list[Any] = list(roots)
    for value in queue:
        if type(value).__module__ == student.__name__:
            value = getattr(value, "__dict__", None)
        if not isinstance(value, (dict, list, set, numpy.ndarray)) or id(value) in saved:
            continue
        if len(queue) + (value.size if isinstance(value, numpy.ndarray) else len(value)) < MOST_SAVED:
            saved[id(value)] = value, value.copy()
            if isinstance(value, dict):
                queue += [value[key] for key in value if key != "__builtins__"]
            elif isinstance(value, list):
                queue += value
    return list(saved.values())


def restore(saved: list[tuple[Any, Any]]) -> None:
    for value, copy in saved:
        if isinstance(value, (dict, set)):
            value.clear()
            value.update(copy)
        elif isinstance(value, list):
            value[:] = copy
        elif value.flags.writeable and value.shape == copy.shape:
            value[...] = copy


student = arbiter.student()
AIPlayer = arbiter.function(student, "AIPlayer", "player_number")
for game in arbiter.games():
    for number, turn in enumerate(game):
        if number == 0:
            player = AIPlayer(".XO".index(turn.mark))
            saved = save(player, vars(student))
        board = numpy.array([[".XO".index(cell) for cell in row] for row in turn.board], dtype=numpy.uint8)
        move = getattr(player, arbiter.function_name)(board)
        # The course makes each move in a new process, so nothing that a move changes lasts.
        restore(saved)
        try:
            move = range(turn.columns)[int(move)]  # as the course indexes its board
        except (TypeError, ValueError, IndexError, OverflowError):
            pass  # the answer says what is wrong with it
        turn.answer_index(move)
