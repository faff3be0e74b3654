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
        if start == 4:
            take = 4
        elif start == 5:
            take = "twö <b>"
        elif start == 6:
            print("about to divide", file=sys.stderr)
            take = 1 // 0
        elif start == 7:
            sys.exit(0)
        elif start == 8:
            hoard = b"x" * 100_000_000
        elif start == 9:
            while True:
                pass
        elif start == 10:
            os.kill(os.getpid(), 11)
        elif start == 11:
            print(take)
            continue
        elif start == 12:
            take = " " * 100_000
        print(take, flush=True)
