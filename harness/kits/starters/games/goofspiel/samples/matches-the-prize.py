# expect: pass
"""Bids the card that equals the prize."""

import sys

for line in sys.stdin:
    kind, *words = line.split()
    if kind == "turn":
        print(words[0], flush=True)
