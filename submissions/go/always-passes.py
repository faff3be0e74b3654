"""Never plays a stone."""

import sys

for line in sys.stdin:
    kind, *words = line.split()
    if kind == "legal":
        legal = words
    elif kind == "turn":
        print(legal[-1], flush=True)
