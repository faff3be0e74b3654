"""Kalah as a rules program, with every optional request."""

import sys

PITS = int(sys.argv[1].partition("=")[2])


def sow(pit, holes):
    seeds, holes[pit] = holes[pit], 0
    for _ in range(seeds):
        pit = (pit + 1) % (2 * PITS + 1)
        holes[pit] += 1
    if pit < PITS and holes[pit] == 1 and holes[2 * PITS - pit]:
        holes[PITS] += 1 + holes[2 * PITS - pit]
        holes[pit] = holes[2 * PITS - pit] = 0
    own, others = holes[:PITS + 1], holes[PITS + 1:]
    if not any(own[:-1]) or not any(others[:-1]):
        own, others = ([0] * PITS + [sum(side)] for side in (own, others))
    return pit == PITS, own + others if pit == PITS else others + own


def answer(verb, holes):
    if verb == "start":
        return ([2] * PITS + [0]) * 2
    if verb in ("apply", "next"):
        again, after = sow(holes[0] - 1, holes[1:])
        return after if verb == "apply" else ["same" if again else "other"]
    lead = holes[PITS] - holes[-1]
    return {"moves": [pit + 1 for pit in range(PITS) if holes[pit]],
            "outcome": ["none" if any(holes[:PITS]) else "win" if lead > 0 else "loss" if lead else "draw"],
            "score": [holes[PITS], holes[-1]],
            "evaluate": [4 * lead + sum(holes[:PITS]) - sum(holes[PITS + 1:-1])],
            "size": [sum(holes) - holes[PITS] - holes[-1]],
            "grid": ["".join("o" if seeds else "." for seeds in side) for side in (holes[:PITS], holes[PITS + 1:-1])],
            }.get(verb, ["error unknown request"])


for line in sys.stdin:
    verb, *words = line.split()
    print(*answer(verb, list(map(int, words))), flush=True)
