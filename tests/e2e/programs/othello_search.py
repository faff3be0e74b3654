"""Alpha-beta on the count of discs when it is asked to search, and a table of squares in a game."""

import sys

RAYS = [[[(row + down * step) * 8 + column + right * step for step in range(1, 8)
          if 0 <= row + down * step < 8 and 0 <= column + right * step < 8]
         for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right]
        for row in range(8) for column in range(8)]
RIVAL = {"X": "O", "O": "X"}
EDGE = [4, -1, 1, 0, 0, 1, -1, 4]


def moves(cells, mark):
    found = {}
    for square in range(64):
        turned = []
        for ray in RAYS[square] if cells[square] == "." else []:
            for length, end in enumerate(ray):
                if cells[end] != RIVAL[mark]:
                    turned += ray[:length] if cells[end] == mark else []
                    break
        if turned:
            after = found["abcdefgh"[square % 8] + str(square // 8 + 1)] = list(cells)
            for cell in [square, *turned]:
                after[cell] = mark
    return found


def worth_of(cells, mark, line):
    if not are_leaves_hidden:
        return cells.count(mark) - cells.count(RIVAL[mark])
    print("worth", *line, flush=True)
    return int(sys.stdin.readline()) * (-1) ** len(line)


def search(cells, mark, depth, alpha=-99, beta=99, line=()):
    """The best move and its value."""
    choices = moves(cells, mark) if depth else {}
    if not choices and (depth == 0 or not moves(cells, RIVAL[mark])):
        return None, worth_of(cells, mark, line)
    best, most = None, -99
    for move, after in (choices or {"pass": cells}).items():
        _, value = search(after, RIVAL[mark], depth - 1, -beta, -max(alpha, most), (*line, move))
        if -value > most:
            best, most = move, -value
        if most >= beta:
            break
    return best, most


def play(cells, mark):
    if cells.count(".") <= 7:
        return search(cells, mark, 14)[0]
    choices = moves(cells, mark)

    def worth(move):
        row, column = EDGE[int(move[1]) - 1], EDGE[ord(move[0]) - ord("a")]
        replies = moves(choices[move], RIVAL[mark])
        return 3 * row * column * (1 if row + column > -2 else -2) - len(replies) - 30 * any(
            corner in replies for corner in ("a1", "h1", "a8", "h8"))
    return max(choices, key=worth, default="pass")


are_leaves_hidden = False
for request in sys.stdin:
    kind, *words = request.split()
    are_leaves_hidden |= kind == "leaves"
    if kind == "turn":
        print(play(*words), flush=True)
    elif kind == "search":
        print(*search(words[1], words[2], int(words[0])), flush=True)
