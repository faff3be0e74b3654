"""Sows the pit with the most seeds."""

import sys

for line in sys.stdin:
    kind, *words = line.split()
    if kind == "legal":
        legal = words
    elif kind == "turn":
        print(max(legal, key=lambda pit: int(words[int(pit) - 1])), flush=True)
