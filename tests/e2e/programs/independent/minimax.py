import sys

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]

def winner(board):
    for a, b, c in LINES:
        if board[a] != "." and board[a] == board[b] == board[c]:
            return board[a]
    return None

def minimax(board, me, player):
    won = winner(board)
    if won is not None:
        return 1 if won == me else -1
    if "." not in board:
        return 0
    scores = []
    following = "O" if player == "X" else "X"
    for i in range(9):
        if board[i] == ".":
            board[i] = player
            scores.append(minimax(board, me, following))
            board[i] = "."
    return max(scores) if player == me else min(scores)

def best_move(board, me):
    best = -2
    move = None
    for i in range(9):
        if board[i] == ".":
            board[i] = me
            score = minimax(board, me, "O" if me == "X" else "X")
            board[i] = "."
            if score > best:
                best = score
                move = i
    return move

for line in sys.stdin:
    words = line.split()
    if words[0] == "turn":
        print(best_move(list(words[1]), words[2]) + 1, flush=True)
