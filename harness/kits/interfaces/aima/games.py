"""Games and searches under the names that AIMA programs expect. A player is a function f(game, state).

The book's module passes on the libraries that it imports, and programs lean on that.
"""

from __future__ import annotations

import copy  # noqa: F401
import itertools  # noqa: F401
import math
import random
from collections import namedtuple

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# `utility` is for X: 1 once X has won, -1 once O has, and otherwise 0.
GameState = namedtuple("GameState", "to_move, utility, board, moves")
StochasticGameState = namedtuple("StochasticGameState", "to_move, utility, board, moves, chance")

infinity = inf = math.inf


class _Numpy:
    """numpy, imported only by a program that needs more of it than infinity."""

    inf = math.inf

    def __getattr__(self, name: str) -> Any:
        setattr(self, name, getattr(__import__("numpy"), name))
        return vars(self)[name]


np = _Numpy()


def vector_add(a: Any, b: Any) -> tuple[Any, ...]:
    return tuple(left + right for left, right in zip(a, b))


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

    def __repr__(self) -> str:
        return f"<{type(self).__name__}>"

    def _before_turn(self, state: Any) -> Any:
        return state

    def play_game(self, *players: Any) -> Any:
        """Returns the utility for the side that started."""
        state, turn = self.initial, 0
        while not self.terminal_test(state):
            state = self._before_turn(state)
            state = self.result(state, players[turn % len(players)](self, state))
            turn += 1
        self.display(state)
        return self.utility(state, self.to_move(self.initial))


class StochasticGame(Game):
    """A game in which chance acts before each turn."""

    def chances(self, state: Any) -> Any:
        raise NotImplementedError

    def outcome(self, state: Any, chance: Any) -> Any:
        raise NotImplementedError

    def probability(self, chance: Any) -> Any:
        raise NotImplementedError

    def _before_turn(self, state: Any) -> Any:
        return self.outcome(state, random.choice(self.chances(state)))


class _Tree(Game):
    """A game given by each state's successors, and each leaf's worth to MAX."""

    succs: dict[Any, dict[str, Any]]
    utils: dict[Any, int]
    _minimizing: Any

    def actions(self, state: Any) -> Any:
        return list(self.succs.get(state, ()))

    def result(self, state: Any, move: Any) -> Any:
        return self.succs[state][move]

    def utility(self, state: Any, player: Any) -> Any:
        return self.utils[state] * (1 if player == "MAX" else -1)

    def to_move(self, state: Any) -> Any:
        return "MIN" if state in self._minimizing else "MAX"


class Fig52Game(_Tree):
    """The book's tree of two plies."""

    initial, _minimizing = "A", ("B", "C", "D")
    succs = {"A": {"a1": "B", "a2": "C", "a3": "D"},
             **{node: {node.lower() + n: node + n for n in "123"} for node in "BCD"}}
    utils = dict(zip((node + n for node in "BCD" for n in "123"), (3, 12, 8, 2, 4, 6, 14, 5, 2)))


class Fig52Extended(_Tree):
    """A tree of three plies, whose `utils` the program fills in."""

    _minimizing = (1, 2, 3)
    succs = {node: dict(zip("lmr", range(3 * node + 1, 3 * node + 4))) for node in range(13)}
    utils = {}


class TicTacToe(Game):
    """h rows, v columns, k in a line to win. A move is (row, column) from 1; `board` maps those to marks."""

    def __init__(self, h: int = 3, v: int = 3, k: int = 3) -> None:
        self.h, self.v, self.k = h, v, k
        self.initial = GameState("X", 0, {}, [(x + 1, y + 1) for x in range(h) for y in range(v)])

    def actions(self, state: Any) -> Any:
        return state.moves

    def utility(self, state: Any, player: Any) -> Any:
        return state.utility if player == "X" else -state.utility

    def terminal_test(self, state: Any) -> bool:
        return bool(state.utility) or not state.moves

    def result(self, state: Any, move: Any) -> Any:
        if move not in state.moves:
            return state
        mark = state.to_move
        board = {**state.board, move: mark}
        free = [square for square in state.moves if square != move]
        return GameState("O" if mark == "X" else "X", self.compute_utility(board, move, mark), board, free)

    def compute_utility(self, board: Any, move: Any, player: str) -> int:
        if len(board) >= self.k:
            for direction in ((0, 1), (1, 0), (1, 1), (1, -1)):
                if self.k_in_row(board, move, player, direction):
                    return 1 if player == "X" else -1
        return 0

    def k_in_row(self, board: Any, move: Any, player: str, delta_x_y: tuple[int, int]) -> bool:
        down, right = delta_x_y
        x, y = move
        if board.get((x, y)) != player:
            return False
        while board.get((x - down, y - right)) == player:
            x, y = x - down, y - right
        length = 0
        while board.get((x + length * down, y + length * right)) == player:
            length += 1
        return length >= self.k

    def display(self, state: Any) -> None:
        for x in range(self.h):
            print(*(state.board.get((x + 1, y + 1), ".") for y in range(self.v)), "")


class ConnectFour(TicTacToe):
    """A mark rests on row h, or on another mark."""

    def __init__(self, h: int = 7, v: int = 6, k: int = 4) -> None:
        super().__init__(h, v, k)

    def actions(self, state: Any) -> Any:
        return [move for move in state.moves if move[0] == self.h or vector_add(move, (1, 0)) in state.board]


class Gomoku(TicTacToe):
    def __init__(self, h: int = 15, v: int = 16, k: int = 5) -> None:
        super().__init__(h, v, k)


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


def expect_minmax(state: Any, game: StochasticGame) -> Any:
    """The best move on average. As in the book's code, each mean is also divided by the number of chances."""
    side = game.to_move(state)

    def worth(node: Any, move: Any) -> float:
        node = game.result(node, move)
        if game.terminal_test(node):
            return float(game.utility(node, side))
        chances, total = game.chances(node), 0.0
        for chance in chances:
            node = game.outcome(node, chance)
            worths = [worth(node, reply) for reply in game.actions(node)]
            best = max(worths, default=-inf) if node.to_move == side else min(worths, default=inf)
            total += best * game.probability(chance)
        return total / len(chances)

    return max(game.actions(state), key=lambda move: worth(state, move), default=None)


class MCT_Node:
    """U wins in N visits, for the side that moved here. `children` maps each child to its move."""

    def __init__(self, parent: Any = None, state: Any = None, U: float = 0, N: int = 0) -> None:
        self.parent, self.state, self.U, self.N, self.actions = parent, state, U, N, None
        self.children: dict[MCT_Node, Any] = {}


def ucb(n: MCT_Node, C: float = 1.4) -> float:
    return n.U / n.N + C * math.sqrt(math.log(n.parent.N) / n.N) if n.N else inf


def monte_carlo_tree_search(state: Any, game: Game, N: int = 1000) -> Any:
    """The move that N random games visit most."""
    root = MCT_Node(state=state)
    for _ in range(N):
        node = root
        while node.children:
            node = max(node.children, key=ucb)
        if not game.terminal_test(node.state):
            for move in game.actions(node.state):
                node.children[MCT_Node(node, game.result(node.state, move))] = move
            node = next(iter(node.children), node)
        end = node.state
        while not game.terminal_test(end):
            end = game.result(end, random.choice(list(game.actions(end))))
        gain = -game.utility(end, game.to_move(node.state))
        while node:
            node.U, node.N = node.U + max(gain, 0), node.N + 1
            node, gain = node.parent, -gain
    return root.children[max(root.children, key=lambda child: child.N)]


def mcts_player(game: Game, state: Any) -> Any:
    return monte_carlo_tree_search(state, game)


def expect_minmax_player(game: StochasticGame, state: Any) -> Any:
    return expect_minmax(state, game)


def alpha_beta_player(game: Game, state: Any) -> Any:
    return alpha_beta_search(state, game)


def random_player(game: Game, state: Any) -> Any:
    moves = game.actions(state)
    return random.choice(moves) if moves else None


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
expectiminimax = expect_minmax
