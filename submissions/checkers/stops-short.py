"""Stops after the first of several jumps."""

import sys

for line in sys.stdin:
    kind, *words = line.split()
    if kind == "legal":
        legal = words
    elif kind == "turn":
        print(legal[0][:5], flush=True)
