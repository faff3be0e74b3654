"""Looks six moves ahead for room to move, and to the end once 24 squares are open."""
# expect: pass

import sys

WON = 100
JUMPS = [[to for to in range(49) if abs(to // 7 - at // 7) * abs(to % 7 - at % 7) == 2] for at in range(49)]


def search(free: set[int], own: int, rival: int, depth: int, alpha: int, beta: int) -> tuple[int, int]:
    """The worth of the position to the side to move, and its best square."""
    moves = [to for to in JUMPS[own] if to in free]
    if not moves:
        return -WON - depth, 0
    if depth == 0:
        return len(moves) - sum(to in free for to in JUMPS[rival]), 0
    best = (-2 * WON, moves[0])
    for to in moves:
        free.remove(to)
        score = -search(free, rival, to, depth - 1, -beta, -max(alpha, best[0]))[0]
        free.add(to)
        best = (score, to) if score > best[0] else best
        if score >= beta:
            break
    return best


def choose(cells: str, mark: str) -> int:
    free = {square for square, cell in enumerate(cells) if cell == "."}
    if mark not in cells:
        return 24 if 24 in free else 17
    rival = cells.index("O" if mark == "X" else "X")
    return search(free, cells.index(mark), rival, 49 if len(free) <= 24 else 6, -2 * WON, 2 * WON)[1]


for line in sys.stdin:
    kind, *words = line.split()
    if kind == "turn":
        row, column = divmod(choose(*words), 7)
        print(f"{'abcdefg'[column]}{row + 1}", flush=True)
