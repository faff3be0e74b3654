import sys
from functools import lru_cache

MASKS = [7, 56, 448, 73, 146, 292, 273, 84]

def complete(bits):
    return any(bits & mask == mask for mask in MASKS)

def free_bits(taken):
    rest = 511 & ~taken
    while rest:
        low = rest & -rest
        yield low
        rest ^= low

@lru_cache(maxsize=None)
def negamax(mine, theirs):
    if complete(theirs):
        return -1
    return max((-negamax(theirs, mine | bit) for bit in free_bits(mine | theirs)), default=0)

def encode(text, mark):
    mine = 0
    theirs = 0
    for shift, letter in enumerate(text):
        if letter == mark:
            mine |= 1 << shift
        elif letter != ".":
            theirs |= 1 << shift
    return mine, theirs

def answer(text, mark):
    mine, theirs = encode(text, mark)
    chosen = min(free_bits(mine | theirs), key=lambda bit: negamax(theirs, mine | bit))
    return chosen.bit_length()

for command in map(str.split, sys.stdin):
    if command[:1] == ["turn"]:
        print(answer(command[1], command[2]), flush=True)
