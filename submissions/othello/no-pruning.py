"""Plain minimax, and the most discs in a game."""
# expect: outplayed|wrong_answer

import sys

RAYS = [[[(row + down * step) * 8 + column + right * step for step in range(1, 8)
          if 0 <= row + down * step < 8 and 0 <= column + right * step < 8]
         for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right]
        for row in range(8) for column in range(8)]
RIVAL = {"X": "O", "O": "X"}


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


def search(cells, mark, depth):
    """The best move, its value and the nodes visited."""
    choices = moves(cells, mark) if depth else {}
    if not choices and (depth == 0 or not moves(cells, RIVAL[mark])):
        return None, cells.count(mark) - cells.count(RIVAL[mark]), 1
    best, most, nodes = None, -99, 1
    for move, after in (choices or {"pass": cells}).items():
        _, value, visited = search(after, RIVAL[mark], depth - 1)
        nodes += visited
        if -value > most:
            best, most = move, -value
    return best, most, nodes


for line in sys.stdin:
    kind, *words = line.split()
    if kind == "turn":
        print(search(*words, 1)[0], flush=True)
    elif kind == "search":
        print(*search(words[1], words[2], int(words[0])), flush=True)
