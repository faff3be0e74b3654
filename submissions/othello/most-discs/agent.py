"""Takes the most discs, and has a correct search."""
# expect: outplayed

from othello import Board


class Agent:
    def move(self, board):
        return self.search(board, 1)[0]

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
