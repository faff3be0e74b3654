"""Counts rows and columns from 1."""
# expect: illegal_move|bad_output|outplayed|wrong_answer


class Agent:
    def move(self, board):
        row, column = board.moves()[0]
        return row + 1, column + 1

    def search(self, board, depth):
        return self.move(board), 0, 1
