"""Leaves heaps whose sizes have an XOR of 0, when it can."""

import sys
from functools import reduce
from operator import xor


def choose_move(heaps: list[int]) -> tuple[int, int]:
    total = reduce(xor, heaps)
    for number, coins in enumerate(heaps, start=1):
        if coins ^ total < coins:
            return number, coins - (coins ^ total)
    return heaps.index(max(heaps)) + 1, 1


for line in sys.stdin:
    kind, *position = line.split()
    if kind == "turn":
        print(*choose_move([int(word) for word in position]), flush=True)
