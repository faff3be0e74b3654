import random
import sys

def result(grid):
    sums = [sum(row) for row in grid] + [sum(column) for column in zip(*grid)]
    sums.append(grid[0][0] + grid[1][1] + grid[2][2])
    sums.append(grid[0][2] + grid[1][1] + grid[2][0])
    return (3 in sums) - (-3 in sums)

def vacant(grid):
    return [(r, c) for r in range(3) for c in range(3) if not grid[r][c]]

def playout(grid, first):
    trial = [row[:] for row in grid]
    trial[first[0]][first[1]] = 1
    remaining = vacant(trial)
    random.shuffle(remaining)
    side = -1
    while remaining and result(trial) == 0:
        r, c = remaining.pop()
        trial[r][c] = side
        side = -side
    return result(trial)

def think(grid):
    totals = {}
    for square in vacant(grid):
        totals[square] = 0
        for attempt in range(60):
            outcome = playout(grid, square)
            totals[square] += outcome if outcome >= 0 else 5 * outcome
    r, c = max(totals, key=totals.get)
    return 3 * r + c + 1

def parse(cells, mark):
    signs = [0 if x == "." else 1 if x == mark else -1 for x in cells]
    return [signs[:3], signs[3:6], signs[6:]]

random.seed(1)
for line in sys.stdin:
    kind, *rest = line.split()
    if kind == "turn":
        print(think(parse(rest[0], rest[1])), flush=True)
