"""A board with the methods that the course's agents call. A square is (row, column)."""

from __future__ import annotations

JUMPS = [(down, right) for down in (-2, -1, 1, 2) for right in (-2, -1, 1, 2) if abs(down * right) == 2]
Square = tuple[int, int]


class Board:
    BLANK = 0
    NOT_MOVED = None

    def __init__(self, player_1: object, player_2: object, width: int = 7, height: int = 7) -> None:
        self.width, self.height, self.move_count = width, height, 0
        self._player_1, self._player_2 = self.active_player, self.inactive_player = player_1, player_2
        self._closed: frozenset[Square] = frozenset()
        self._places: tuple[Square | None, Square | None] = (None, None)  # the active player's first

    @classmethod
    def at(cls, rows: list[list[str]], mark: str, player: object, opponent: object) -> Board:
        first, second = (player, opponent) if mark == "X" else (opponent, player)
        board = cls(first, second, len(rows[0]), len(rows))
        marks = {(row, column): cell for row, cells in enumerate(rows) for column, cell in enumerate(cells)}
        places = {cell: square for square, cell in marks.items()}
        board.active_player, board.inactive_player = player, opponent
        board._closed = frozenset(square for square, cell in marks.items() if cell != ".")
        board._places = (places.get(mark), places.get("O" if mark == "X" else "X"))
        board.move_count = len(board._closed)
        return board

    @property
    def _board_state(self) -> list[int | None]:
        """The course's own layout, which some agents read: cells by column, the turn, and the two places."""
        cells = [
            int((row, column) in self._closed) for column in range(self.width) for row in range(self.height)
        ]
        places = [self.get_player_location(player) for player in (self._player_2, self._player_1)]
        return [
            *cells,
            self.move_count % 2,
            *(None if at is None else at[0] + at[1] * self.height for at in places),
        ]

    def hash(self) -> int:
        return hash((self._closed, tuple(place or () for place in self._places)))

    def copy(self) -> Board:
        board = object.__new__(Board)
        board.__dict__.update(self.__dict__)
        return board

    def get_opponent(self, player: object) -> object:
        return self.inactive_player if player == self.active_player else self.active_player

    def get_player_location(self, player: object) -> Square | None:
        return self._places[player != self.active_player]

    def move_is_legal(self, move: Square) -> bool:
        return 0 <= move[0] < self.height and 0 <= move[1] < self.width and tuple(move) not in self._closed

    def get_blank_spaces(self) -> list[Square]:
        return [(row, column) for column in range(self.width) for row in range(self.height)
                if (row, column) not in self._closed]

    def get_legal_moves(self, player: object = None) -> list[Square]:
        at = self._places[player is not None and player != self.active_player]
        if at is None:
            return self.get_blank_spaces()
        return [to for down, right in JUMPS if self.move_is_legal(to := (at[0] + down, at[1] + right))]

    def apply_move(self, move: Square) -> None:
        square = (move[0], move[1])
        self._closed |= {square}
        self._places = (self._places[1], square)
        self.active_player, self.inactive_player = self.inactive_player, self.active_player
        self.move_count += 1

    def forecast_move(self, move: Square) -> Board:
        board = self.copy()
        board.apply_move(move)
        return board

    def is_winner(self, player: object) -> bool:
        return player == self.inactive_player and not self.get_legal_moves()

    def is_loser(self, player: object) -> bool:
        return player == self.active_player and not self.get_legal_moves()

    def utility(self, player: object) -> float:
        return 0.0 if self.get_legal_moves() else float("-inf" if player == self.active_player else "inf")

    def to_string(self) -> str:
        marks = {self.get_player_location(self._player_1): "1", self.get_player_location(self._player_2): "2"}
        return "".join("".join(marks.get((row, column), ".#"[(row, column) in self._closed])
                               for column in range(self.width)) + "\n" for row in range(self.height))

    print_board = to_string
