"""Moves the piece that is furthest from its own back row."""

import sys

for line in sys.stdin:
    kind, *words = line.split()
    if kind == "legal":
        legal = words
    elif kind == "turn":
        print((min if words[1] == "X" else max)(legal, key=lambda move: move[1]), flush=True)
