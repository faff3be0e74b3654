"""Plays as near the centre as it can."""

import sys

for line in sys.stdin:
    kind, *words = line.split()
    if kind == "legal":
        legal = words
    elif kind == "turn":
        stones = [move for move in legal if move != "pass"] or legal
        print(min(stones, key=lambda move: (move[0] != "c") + (move[1] != "3")), flush=True)
