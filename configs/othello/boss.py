"""The staff's player: it takes corners, and leaves its opponent few moves."""

from othello import Board, Move

CORNERS = {(0, 0), (0, 7), (7, 0), (7, 7)}


class Agent:
    def move(self, board: Board) -> Move:
        return max(board.moves(), key=lambda move: 20 * (move in CORNERS) - len(board.after(move).moves()))
