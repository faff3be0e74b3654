import sys

class Board:
    def __init__(self, text, turn):
        self.squares = list(text)
        self.turn = turn
        self.history = []

    def legal(self):
        return [n for n, square in enumerate(self.squares) if square == "."]

    def push(self, n):
        self.squares[n] = self.turn
        self.history.append(n)
        self.turn = "XO".replace(self.turn, "")

    def undo(self):
        n = self.history.pop()
        self.turn = self.squares[n]
        self.squares[n] = "."

    def lost(self):
        for start, step in ((0, 1), (3, 1), (6, 1), (0, 3), (1, 3), (2, 3), (0, 4), (2, 2)):
            seen = {self.squares[start + step * k] for k in range(3)}
            if len(seen) == 1 and not seen & {".", self.turn}:
                return True
        return False

def search(board, low, high):
    if board.lost():
        return len(board.history) - 10, -1
    options = board.legal()
    if len(options) == 0:
        return 0, -1
    pick = options[0]
    for n in options:
        board.push(n)
        worth = -search(board, -high, -low)[0]
        board.undo()
        if worth > low:
            low = worth
            pick = n
        if low >= high:
            break
    return low, pick

if __name__ == "__main__":
    for message in sys.stdin:
        fields = message.split()
        if fields and fields[0] == "turn":
            position = Board(fields[1], fields[2])
            print(search(position, -99, 99)[1] + 1, flush=True)
