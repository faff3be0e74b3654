"""Takes the first empty point, even where its stone could not live."""

import sys

for line in sys.stdin:
    kind, *words = line.split()
    if kind == "legal":
        legal = words
    elif kind == "turn":
        row, column = divmod(words[0].index("."), 5)
        print(f"{'abcde'[column]}{row + 1}", flush=True)
