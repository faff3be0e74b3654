"""Games and searches under the names that AIMA programs expect. A player is a function f(game, state)."""

from __future__ import annotations

from collections import namedtuple

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# `utility` is for X: 1 once X has won, -1 once O has, and otherwise 0.
GameState = namedtuple("GameState", "to_move, utility, board, moves")

OTHER = {"X": "O", "O": "X"}
infinity = float("inf")


class Game:
    """Rules for two sides that move in turn."""

    initial: Any

    def actions(self, state: Any) -> Any:
        raise NotImplementedError

    def result(self, state: Any, move: Any) -> Any:
        raise NotImplementedError

    def utility(self, state: Any, player: Any) -> Any:
        raise NotImplementedError

    def terminal_test(self, state: Any) -> bool:
        return not self.actions(state)

    def to_move(self, state: Any) -> Any:
        return state.to_move

    def display(self, state: Any) -> None:
        print(state)

    def play_game(self, *players: Any) -> Any:
        """Returns the utility for the side that started."""
        state, turn = self.initial, 0
        while not self.terminal_test(state):
            state = self.result(state, players[turn % len(players)](self, state))
            turn += 1
        self.display(state)
        return self.utility(state, self.to_move(self.initial))


class _GameOfStates(Game):
    """A game whose GameState holds its moves and its utility."""

    def actions(self, state: Any) -> Any:
        return state.moves

    def utility(self, state: Any, player: Any) -> Any:
        return state.utility if player == "X" else -state.utility

    def terminal_test(self, state: Any) -> bool:
        return bool(state.utility) or not state.moves


class TicTacToe(_GameOfStates):
    """h rows, v columns, k in a line to win. A move is (row, column) from 1; `board` maps those to marks."""

    def __init__(self, h: int = 3, v: int = 3, k: int = 3) -> None:
        self.h, self.v, self.k = h, v, k
        self.initial = GameState("X", 0, {}, [(x + 1, y + 1) for x in range(h) for y in range(v)])

    def result(self, state: Any, move: Any) -> Any:
        if move not in state.moves:
            return state
        mark = state.to_move
        board = {**state.board, move: mark}
        free = [square for square in state.moves if square != move]
        return GameState(OTHER[mark], self.compute_utility(board, move, mark), board, free)

    def compute_utility(self, board: Any, move: Any, player: str) -> int:
        if len(board) >= self.k:
            for direction in ((0, 1), (1, 0), (1, 1), (1, -1)):
                if self.k_in_row(board, move, player, direction):
                    return 1 if player == "X" else -1
        return 0

    def k_in_row(self, board: Any, move: Any, player: str, direction: tuple[int, int]) -> bool:
        down, right = direction
        x, y = move
        while board.get((x - down, y - right)) == player:
            x, y = x - down, y - right
        length = 0
        while board.get((x + length * down, y + length * right)) == player:
            length += 1
        return length >= self.k

    def display(self, state: Any) -> None:
        for x in range(self.h):
            print(*(state.board.get((x + 1, y + 1), ".") for y in range(self.v)))


class Nim(_GameOfStates):
    """One pile. `board` is the number of coins left, and a move is the number taken."""

    def __init__(self, coins: int = 13, max_take: int = 3, last_coin_loses: bool = True) -> None:
        self.max_take, self.last_coin_loses = max_take, last_coin_loses
        self.initial = self.state("X", coins)

    def state(self, to_move: str, coins: int) -> GameState:
        utility = 0 if coins else 1 if (to_move == "X") == self.last_coin_loses else -1
        return GameState(to_move, utility, coins, list(range(1, min(coins, self.max_take) + 1)))

    def result(self, state: Any, move: Any) -> Any:
        return self.state(OTHER[state.to_move], state.board - move) if move in state.moves else state


def alpha_beta_cutoff_search(
    state: Any, game: Game, d: float = 4, cutoff_test: Any = None, eval_fn: Any = None
) -> Any:
    """The best move, judging by eval_fn(state) where cutoff_test(state, depth) holds, or beyond depth d."""
    side = game.to_move(state)

    def best(node: Any, depth: int, sign: int, floor: float, ceiling: float) -> tuple[float, Any]:
        worth, choice = -infinity, None
        for move in game.actions(node):
            child = game.result(node, move)
            if cutoff_test(child, depth) if cutoff_test else depth > d or game.terminal_test(child):
                value = sign * (eval_fn(child) if eval_fn else game.utility(child, side))
            else:
                value = -best(child, depth + 1, -sign, -ceiling, -max(floor, worth))[0]
            if choice is None or value > worth:
                worth, choice = value, move
            if worth >= ceiling:
                break
        return worth, choice

    return best(state, 1, 1, -infinity, infinity)[1]


def alpha_beta_search(state: Any, game: Game) -> Any:
    return alpha_beta_cutoff_search(state, game, infinity)


def alpha_beta_player(game: Game, state: Any) -> Any:
    return alpha_beta_search(state, game)


def random_player(game: Game, state: Any) -> Any:
    import random

    return random.choice(game.actions(state))


def query_player(game: Game, state: Any) -> Any:
    """Asks a person."""
    game.display(state)
    moves = {str(move).replace(" ", "").strip("()"): move for move in game.actions(state)}
    while True:
        typed = input(f"Your move, of {game.actions(state)}: ").replace(" ", "").strip("()")
        if typed in moves:
            return moves[typed]


# Pruning changes no move, and editions differ in their spelling.
minmax_decision = minimax_decision = alphabeta_search = alpha_beta_search
minmax_player = alphabeta_player = alpha_beta_player
alphabeta_cutoff_search = alpha_beta_cutoff_search
