# expect: outplayed
"""Too timid."""

import sys

for line in sys.stdin:
    kind, *words = line.split()
    if kind == "turn":
        print("roll" if int(words[2]) < 14 else "hold", flush=True)
