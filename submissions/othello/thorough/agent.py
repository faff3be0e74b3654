"""Looks two moves ahead, and to the end once eight squares are left."""
# expect: pass

import numpy
from othello import Board

QUARTER = numpy.array([[40, -8, 4, 2], [-8, -16, -1, -1], [4, -1, 1, 0], [2, -1, 0, 0]])
HALF = numpy.hstack([QUARTER, QUARTER[:, ::-1]])
WEIGHTS = numpy.vstack([HALF, HALF[::-1]])


def worth(board):
    return int((board.grid() * WEIGHTS).sum()) + 3 * len(board.moves())


class Agent:
    def move(self, board):
        return self.search(board, 16)[0] if board.empty() <= 8 else self.search(board, 2, worth)[0]

    def search(self, board, depth, worth=Board.lead, alpha=-9999, beta=9999):
        moves = board.moves() if depth else []
        if not moves:
            return None, worth(board), 1
        best, most, nodes = None, -9999, 1
        for move in moves:
            _, value, visited = self.search(board.after(move), depth - 1, worth, -beta, -max(alpha, most))
            nodes += visited
            if -value > most:
                best, most = move, -value
            if most >= beta:
                break
        return best, most, nodes
