"""Sows a pit that ends in its store if there is one, and else the last."""

import sys

for line in sys.stdin:
    kind, *words = line.split()
    if kind == "legal":
        legal = words
    elif kind == "turn":
        again = [pit for pit in legal if int(words[int(pit) - 1]) == 7 - int(pit)]
        print((again or legal)[-1], flush=True)
