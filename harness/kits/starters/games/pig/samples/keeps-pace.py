# expect: pass
"""Risks more when it is behind, and races for the goal once either side is near it."""

import sys

for line in sys.stdin:
    kind, *words = line.split()
    if kind == "turn":
        own, other, total = map(int, words)
        rolls = total < 21 + round((other - own) / 8) or max(own, other) >= 71
        print("roll" if rolls else "hold", flush=True)
