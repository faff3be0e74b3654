"""Perfect, but which winning move it makes depends on how many it has made before."""

import sys


def moves(row):
    for i in range(len(row)):
        for pins, name in ("I", f"{i + 1}"), ("II", f"{i + 1}-{i + 2}"):
            if row.startswith(pins, i):
                yield name, row[:i] + "." * len(pins) + row[i + len(pins):]


def winning(row):
    return [name for name, after in moves(row) if not winning(after)]


turns = (line.split()[1] for line in sys.stdin if line.startswith("turn"))
for count, row in enumerate(turns):
    choices = winning(row) or [name for name, _ in moves(row)]
    print(choices[count % len(choices)], flush=True)
