"""Nim as an AIMA game. The book has none."""

from __future__ import annotations

from games import Game, GameState


class Nim(Game):
    """One pile. `board` is the number of coins left, and a move is the number taken."""

    def __init__(self, coins: int = 13, max_take: int = 3, last_coin_loses: bool = True) -> None:
        self.max_take, self.last_coin_loses = max_take, last_coin_loses
        self.initial = self.state("X", coins)

    def state(self, to_move: str, coins: int) -> GameState:
        utility = 0 if coins else 1 if (to_move == "X") == self.last_coin_loses else -1
        return GameState(to_move, utility, coins, list(range(1, min(coins, self.max_take) + 1)))

    def actions(self, state: GameState) -> object:
        return state.moves

    def result(self, state: GameState, move: int) -> GameState:
        other = "O" if state.to_move == "X" else "X"
        return self.state(other, state.board - move) if move in state.moves else state

    def utility(self, state: GameState, player: str) -> object:
        return state.utility if player == "X" else -state.utility
