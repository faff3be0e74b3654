"""Writes the row before the column."""

import sys

for line in sys.stdin:
    kind, *words = line.split()
    if kind == "legal":
        legal = words
    elif kind == "turn":
        print(legal[0][::-1], flush=True)
