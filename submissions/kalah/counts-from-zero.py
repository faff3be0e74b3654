"""Numbers its pits from 0."""

import sys

for line in sys.stdin:
    kind, *words = line.split()
    if kind == "legal":
        legal = words
    elif kind == "turn":
        print(int(legal[0]) - 1, flush=True)
