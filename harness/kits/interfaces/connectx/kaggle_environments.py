"""The parts of Kaggle's library that an agent uses while it plays. It runs no games of its own."""

from __future__ import annotations

import random
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

EMPTY = 0

# One module stands for the package and for each of these in it.
__path__: list[str] = []
utils = envs = connectx = sys.modules[__name__]
for _name in "utils", "envs", "envs.connectx", "envs.connectx.connectx":
    sys.modules[f"{__name__}.{_name}"] = utils


def __getattr__(name: str) -> Any:
    """What this lacks is a library that is not installed, and no mistake of the student's."""
    raise (AttributeError if name.startswith("_") else ImportError)(
        f"Arbiter's stand-in for kaggle_environments has no {name}")


class Struct(dict[str, object]):
    """Its items are attributes too."""

    def __init__(self, **entries: object) -> None:
        for name, value in entries.items():
            setattr(self, name, value)

    def __setattr__(self, name: str, value: object) -> None:
        self[name] = vars(self)[name] = value


def structify(o: Any) -> Any:
    if isinstance(o, dict):
        return Struct(**{name: structify(value) for name, value in o.items()})
    return list(map(structify, o)) if isinstance(o, list) else o


def _rows_with(cell: int, board: list[int], column: int, config: Any) -> list[int]:
    return [row for row in range(config.rows) if board[row * config.columns + column] == cell]


def play(board: list[int], column: int, mark: int, config: Any) -> None:
    board[max(_rows_with(EMPTY, board, column, config)) * config.columns + column] = mark


def is_win(board: list[int], column: int, mark: int, config: Any, has_played: bool = True) -> bool:
    """Whether the mark's top piece in the column makes a line, or else whether one dropped there would."""
    rows = _rows_with(mark if has_played else EMPTY, board, column, config)
    row = min(rows) if has_played else max(rows)

    def run(down: int, right: int) -> int:
        length, y, x = 0, row + down, column + right
        while 0 <= y < config.rows and 0 <= x < config.columns and board[y * config.columns + x] == mark:
            length, y, x = length + 1, y + down, x + right
        return length

    return any(1 + run(down, right) + run(-down, -right) >= config.inarow
               for down, right in ((1, 0), (0, 1), (1, 1), (1, -1)))


def random_agent(obs: Any, config: Any) -> int:
    return random.choice([column for column in range(config.columns) if obs.board[column] == EMPTY])
