"""Plays any legal move."""
# expect: outplayed|wrong_answer

import random


class Agent:
    def move(self, board):
        return random.choice(board.moves())

    def search(self, board, depth):
        return self.move(board), 0, 1
