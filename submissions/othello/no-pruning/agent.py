"""Looks two moves ahead to the very end of the game, by plain minimax."""
# expect: outplayed|wrong_answer

import numpy
from othello import Board

QUARTER = numpy.array([[40, -8, 4, 2], [-8, -16, -1, -1], [4, -1, 1, 0], [2, -1, 0, 0]])
HALF = numpy.hstack([QUARTER, QUARTER[:, ::-1]])
WEIGHTS = numpy.vstack([HALF, HALF[::-1]])


def worth(board):
    return int((board.grid() * WEIGHTS).sum()) + 3 * len(board.moves())


class Agent:
    def move(self, board):
        return self.search(board, 2, worth)[0]

    def search(self, board, depth, worth=Board.lead):
        found = {move: self.search(board.after(move), depth - 1, worth) for move in (board.moves() if depth else [])}
        if not found:
            return None, worth(board), 1
        best = min(found, key=lambda move: found[move][1])
        return best, -found[best][1], 1 + sum(nodes for _, _, nodes in found.values())
