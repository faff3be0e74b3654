"""Takes as many pieces as it can."""

import sys

for line in sys.stdin:
    kind, *words = line.split()
    if kind == "legal":
        legal = words
    elif kind == "turn":
        print(max(legal, key=len), flush=True)
