# expect: pass
"""Cooperates with whoever does, overlooks a first defection, and gives up on one who keeps defecting."""

import sys

for line in sys.stdin:
    kind, *words = line.split()
    if kind == "turn":
        print("d" if words[1].count("d") > 1 else "c", flush=True)
