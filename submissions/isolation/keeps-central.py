"""Stays as near the centre as it can."""

import sys

for line in sys.stdin:
    kind, *words = line.split()
    if kind == "legal":
        legal = words
    elif kind == "turn":
        print(min(legal, key=lambda move: abs(ord(move[0]) - ord("d")) + abs(int(move[1]) - 4)), flush=True)
