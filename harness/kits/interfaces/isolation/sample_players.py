"""The course's simple players and scores, for either edition."""

from __future__ import annotations

from random import randint

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def null_score(game: Any, player: object) -> float:
    return float("-inf" if game.is_loser(player) else "inf" if game.is_winner(player) else 0)


def open_move_score(game: Any, player: object) -> float:
    return null_score(game, player) or float(len(game.get_legal_moves(player)))


def improved_score(game: Any, player: object) -> float:
    return null_score(game, player) or float(
        len(game.get_legal_moves(player)) - len(game.get_legal_moves(game.get_opponent(player))))


def center_score(game: Any, player: object) -> float:
    if decided := null_score(game, player):
        return decided
    row, column = game.get_player_location(player)
    return float((row - game.height / 2) ** 2 + (column - game.width / 2) ** 2)


class _Player:
    _choose: Any

    def get_move(self, game: Any, *told: Any, legal_moves: Any = None, time_left: Any = None) -> Any:
        """The early edition tells the legal moves before the time."""
        moves = legal_moves or (told[0] if told and not callable(told[0]) else game.get_legal_moves())
        return self._choose(game, moves) if moves else (-1, -1)


class RandomPlayer(_Player):
    def _choose(self, game: Any, moves: Any) -> Any:
        return moves[randint(0, len(moves) - 1)]


class GreedyPlayer(_Player):
    def __init__(self, score_fn: Any = open_move_score) -> None:
        self.score = score_fn

    def _choose(self, game: Any, moves: Any) -> Any:
        return max(moves, key=lambda move: (self.score(game.forecast_move(move), self), move))


class HumanPlayer(_Player):
    def _choose(self, game: Any, moves: Any) -> Any:
        choices = {str(number): move for number, move in enumerate(moves)}
        while (typed := input(f"{game.to_string()}Which of {choices}? ").strip()) not in choices:
            pass
        return choices[typed]
