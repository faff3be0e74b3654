"""The course's board, in both of its editions. A square is (row, column).

Agents read and write a board's private fields, so those have the course's names and layout.
"""

from __future__ import annotations

import random
import sys
import time
from functools import cache

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Sequence

TIME_LIMIT_MILLIS = 150
_JUMPS = [(down, right) for down in (-2, -1, 1, 2) for right in (-2, -1, 1, 2) if abs(down * right) == 2]
Square = tuple[int, int]

# The course's is a package, with a module of the same name in it.
__path__: list[str] = []
isolation = sys.modules[__name__ + ".isolation"] = sys.modules[__name__]


@cache
def _chance() -> random.Random:
    """Seeded, so that a player with no chance of its own always gets the same grade."""
    return random.Random(0)


class _Rules:
    """What the editions share. Each keeps the position in its own way."""

    BLANK = 0
    NOT_MOVED = None
    width: int
    height: int
    active_player: Any
    inactive_player: Any
    get_player_location: Any
    get_legal_moves: Any
    move_is_legal: Any
    apply_move: Any
    copy: Any
    to_string: Any

    def get_opponent(self, player: object) -> Any:
        if player not in (self.active_player, self.inactive_player):
            raise RuntimeError(f"{player!r} does not play on this board")
        return self.inactive_player if player == self.active_player else self.active_player

    def get_blank_spaces(self) -> list[Square]:
        return [(row, column) for column in range(self.width) for row in range(self.height)
                if self.move_is_legal((row, column))]

    def forecast_move(self, move: Square) -> Any:
        board = self.copy()
        board.apply_move(move)
        return board

    def is_winner(self, player: object) -> bool:
        return player == self.inactive_player and not self.get_legal_moves()

    def is_loser(self, player: object) -> bool:
        return player == self.active_player and not self.get_legal_moves()

    def utility(self, player: object) -> float:
        if self.get_legal_moves() or player not in (self.active_player, self.inactive_player):
            return 0.0
        return float("-inf" if player == self.active_player else "inf")

    def print_board(self) -> Any:
        return self.to_string()

    def _jumps(self, start: Square) -> list[Square]:
        row, column = start
        return [to for down, right in _JUMPS if self.move_is_legal(to := (row + down, column + right))]

    def _drawn_rows(self, players: Sequence[object], symbols: Sequence[str]) -> list[str]:
        marks = {self.get_player_location(player): symbol for player, symbol in zip(players, symbols)}
        rows = [[" " if self.move_is_legal((row, column)) else marks.get((row, column), "-")
                 for column in range(self.width)] for row in range(self.height)]
        return [" | ".join(["", *cells, "\n\r"]) for cells in rows]

    def _play_out(self, milliseconds: float, tells_moves: bool) -> tuple[list[Any], str]:
        """Every answer, and what was wrong with the last."""
        answers = []
        while True:
            legal, end = self.get_legal_moves(), time.perf_counter() + milliseconds / 1000
            answers.append(self.active_player.get_move(
                self.copy(), *[legal] * tells_moves, lambda: 1000 * (end - time.perf_counter())))
            if time.perf_counter() > end:
                return answers, "timeout"
            if answers[-1] not in legal:
                return answers, "forfeit" if legal and not tells_moves else "illegal move"
            self.apply_move(answers[-1])


class LaterBoard(_Rules):
    """`_board_state` has the cells by column, then whose turn it is, then the cells of players 2 and 1."""

    def __init__(self, player_1: object, player_2: object, width: int = 7, height: int = 7) -> None:
        self.width, self.height, self.move_count = width, height, 0
        self._player_1, self._player_2 = self._active_player, self._inactive_player = player_1, player_2
        self._board_state: list[Any] = [0] * (width * height + 1) + [None, None]

    active_player = property(lambda self: self._active_player)
    inactive_player = property(lambda self: self._inactive_player)

    def hash(self) -> int:
        return hash(str(self._board_state))

    def copy(self) -> LaterBoard:
        board = LaterBoard(self._player_1, self._player_2, self.width, self.height)
        board._active_player, board._inactive_player = self._active_player, self._inactive_player
        board._board_state, board.move_count = self._board_state[:], self.move_count
        return board

    def get_player_location(self, player: object) -> Square | None:
        if player not in (self._player_1, self._player_2):
            raise RuntimeError(f"{player!r} does not play on this board")
        cell = self._board_state[-1 if player == self._player_1 else -2]
        return None if cell is None else (cell % self.height, cell // self.height)

    def move_is_legal(self, move: Square) -> bool:
        row, column = move
        is_inside = 0 <= row < self.height and 0 <= column < self.width
        return is_inside and not self._board_state[column * self.height + row]

    def get_legal_moves(self, player: object = None) -> list[Square]:
        mover = self._active_player if player is None else player
        return self._Board__get_moves(self.get_player_location(mover))

    def _Board__get_moves(self, loc: Square | None) -> list[Square]:
        if loc is None:
            return self.get_blank_spaces()
        moves = self._jumps(loc)
        _chance().shuffle(moves)
        return moves

    def apply_move(self, move: Square) -> None:
        state, cell = self._board_state, move[1] * self.height + move[0]
        state[-2 if self._active_player == self._player_2 else -1] = cell
        state[cell], state[-3] = 1, 1 - state[-3]
        self._active_player, self._inactive_player = self._inactive_player, self._active_player
        self.move_count += 1

    def to_string(self, symbols: Sequence[str] = "12") -> str:
        margin = len(str(self.height - 1)) + 1
        heading = " " * (margin + 3) + "   ".join(str(column) for column in range(self.width)) + "\n\r"
        rows = self._drawn_rows((self._player_1, self._player_2), symbols)
        return heading + "".join(str(number).ljust(margin) + row for number, row in enumerate(rows))

    def play(self, time_limit: float = TIME_LIMIT_MILLIS) -> tuple[Any, list[Any], str]:
        """The winner, the moves, and how the other lost."""
        answers, ending = self._play_out(time_limit, tells_moves=False)
        return self._inactive_player, [list(move) for move in answers[:-1]], ending


class EarlyBoard(_Rules):
    """`__board_state__` has rows of cells, each 0 or the number of the player that has been there."""

    def __init__(self, player_1: object, player_2: object, width: int = 7, height: int = 7) -> None:
        self.width, self.height, self.move_count = width, height, 0
        self.__player_1__ = self.__active_player__ = player_1
        self.__player_2__ = self.__inactive_player__ = player_2
        self.__board_state__ = [[0] * width for _ in range(height)]
        self.__last_player_move__: dict[object, Square | None] = {player_1: None, player_2: None}
        self.__player_symbols__ = {0: 0, player_1: 1, player_2: 2}

    active_player = property(lambda self: self.__active_player__)
    inactive_player = property(lambda self: self.__inactive_player__)

    def copy(self) -> EarlyBoard:
        board = EarlyBoard(self.__player_1__, self.__player_2__, self.width, self.height)
        board.__active_player__, board.__inactive_player__ = self.active_player, self.inactive_player
        board.__board_state__, board.move_count = [list(row) for row in self.__board_state__], self.move_count
        board.__last_player_move__ = dict(self.__last_player_move__)
        board.__player_symbols__ = dict(self.__player_symbols__)
        return board

    def get_player_location(self, player: object) -> Square | None:
        return self.__last_player_move__[player]

    def move_is_legal(self, move: Square) -> bool:
        row, column = move
        return 0 <= row < self.height and 0 <= column < self.width and not self.__board_state__[row][column]

    def get_legal_moves(self, player: object = None) -> list[Square]:
        return self.__get_moves__(self.get_player_location(self.active_player if player is None else player))

    def __get_moves__(self, move: Square | None) -> list[Square]:
        return self.get_blank_spaces() if move is None else self._jumps(move)

    def apply_move(self, move: Square) -> None:
        mover = self.active_player
        self.__board_state__[move[0]][move[1]] = self.__player_symbols__[mover]
        self.__last_player_move__[mover] = move
        self.__active_player__, self.__inactive_player__ = self.inactive_player, mover
        self.move_count += 1

    def to_string(self) -> str:
        return "".join(self._drawn_rows((self.__player_1__, self.__player_2__), "12"))

    def play(self, time_limit: float = 200) -> tuple[Any, list[Any], str]:
        """The winner, the answers in pairs, and how the other lost."""
        answers, ending = self._play_out(time_limit, tells_moves=True)
        return self.inactive_player, [answers[at:at + 2] for at in range(0, len(answers), 2)], ending


def game_as_text(winner: object, move_history: list[Any], termination: str = "", board: Any = None) -> str:
    """A game of the early edition, with the board after each answer."""
    board, text = board or EarlyBoard(1, 2), ""
    for number, pair in enumerate(move_history):
        for form, move in zip(("{}. ({},{})\r\n", "{}. ... ({}, {})\r\n"), pair):
            board.apply_move(move)
            text += form.format(number, *move) + board.to_string()
    return f"{text}{termination}\r\nWinner: {winner}\r\n"


Board: Any = LaterBoard
