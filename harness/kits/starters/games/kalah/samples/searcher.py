"""Looks four moves ahead for seeds in its store, and to the end once eight seeds are in play."""
# expect: pass

import sys
from functools import cache

Holes = tuple[int, ...]


def sow(before: Holes, pit: int) -> tuple[Holes, bool]:
    """The holes as the next side to move sees them, and whether that is the same side."""
    holes = list(before)
    seeds, holes[pit] = holes[pit], 0
    for _ in range(seeds):
        pit = (pit + 1) % 13
        holes[pit] += 1
    if pit < 6 and holes[pit] == 1 and holes[12 - pit]:
        holes[6] += 1 + holes[12 - pit]
        holes[pit] = holes[12 - pit] = 0
    return tuple(holes if pit == 6 else holes[7:] + holes[:7]), pit == 6


@cache
def search(holes: Holes, depth: int) -> tuple[int, int]:
    """The lead of the side to move, and its best pit. A negative depth has no end."""
    if not any(holes[:6]) or not any(holes[7:13]):
        return sum(holes[:7]) - sum(holes[7:]), 0
    if depth == 0:
        return holes[6] - holes[13], 0
    choices = [(sow(holes, pit), pit) for pit in range(6) if holes[pit]]
    return max((search(after, max(depth - 1, -1))[0] * (1 if again else -1), pit)
               for (after, again), pit in choices)


for line in sys.stdin:
    kind, *words = line.split()
    if kind == "turn":
        position = tuple(map(int, words))
        in_play = sum(position) - position[6] - position[13]
        print(search(position, -1 if in_play <= 8 else 4)[1] + 1, flush=True)
        search.cache_clear()
