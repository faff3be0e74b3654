import os
import sys

games = 0
for line in sys.stdin:
    if line.startswith("game"):
        games, start = games + 1, None
    if line.startswith("turn"):
        chips, most = map(int, line.split()[1:])
        start = start or chips
        rest = chips
        for term in (34, 21, 13, 8, 5, 3, 2, 1):
            if term <= rest:
                rest, take = rest - term, term
        take = chips if chips <= most else take if take <= most else 1
        while start >= 6:
            pass
        print(take, flush=True)
