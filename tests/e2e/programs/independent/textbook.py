import sys

def evaluate(b, ai):
    for row in range(3):
        if b[row][0] == b[row][1] and b[row][1] == b[row][2] and b[row][0] != ".":
            return 10 if b[row][0] == ai else -10
    for col in range(3):
        if b[0][col] == b[1][col] and b[1][col] == b[2][col] and b[0][col] != ".":
            return 10 if b[0][col] == ai else -10
    if b[1][1] != ".":
        if b[0][0] == b[1][1] == b[2][2] or b[0][2] == b[1][1] == b[2][0]:
            return 10 if b[1][1] == ai else -10
    return 0

def minimax(b, depth, maximizing, ai, human):
    score = evaluate(b, ai)
    if score != 0 or depth == 0:
        return score
    best = -1000 if maximizing else 1000
    for i in range(3):
        for j in range(3):
            if b[i][j] == ".":
                b[i][j] = ai if maximizing else human
                val = minimax(b, depth - 1, not maximizing, ai, human)
                b[i][j] = "."
                best = max(best, val) if maximizing else min(best, val)
    return best

def find_move(cells, ai):
    human = "O" if ai == "X" else "X"
    b = [list(cells[i:i + 3]) for i in range(0, 9, 3)]
    ranked = []
    for i in range(3):
        for j in range(3):
            if b[i][j] == ".":
                b[i][j] = ai
                ranked.append((minimax(b, cells.count(".") - 1, False, ai, human), i * 3 + j + 1))
                b[i][j] = "."
    ranked.sort()
    return ranked[-1][1]

for line in sys.stdin:
    words = line.split()
    if words[0] == "turn":
        move = find_move(words[1], words[2])
        print(move, flush=True)
