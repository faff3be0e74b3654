# expect: pass
"""Compares what the digits say, and guesses the cell that looks safest only when that shows nothing."""

import sys


def facts_in(cells: str, columns: int) -> dict[frozenset[int], int]:
    """How many mines each digit's covered neighbours hold."""
    covered = [divmod(place, columns) for place, cell in enumerate(cells) if cell == "."]
    facts = {}
    for place, cell in enumerate(cells):
        if cell not in ".0":
            row, column = divmod(place, columns)
            near = frozenset(y * columns + x for y, x in covered if -2 < y - row < 2 and -2 < x - column < 2)
            facts[near] = int(cell)
    return facts


def choose(cells: str, columns: int, mines: int, found: set[int]) -> set[int]:
    """The cells that are sure to be safe, or else one guess. `found` gains the sure mines."""
    covered = frozenset(place for place, cell in enumerate(cells) if cell == ".")
    facts = facts_in(cells, columns) | {covered: mines}
    while True:
        facts = {near - found: count - len(near & found) for near, count in facts.items() if near - found}
        safe: set[int] = set()
        before = len(found)
        for one, count in facts.items():
            for another, others in [(frozenset[int](), 0), *facts.items()]:
                if (one & another or not another) and count - others == len(one - another):
                    found |= one - another
                    safe |= another - one
            safe |= one if count == 0 else set()
        if safe:
            return safe
        if len(found) == before:
            risks = {cell: [count / len(near) for near, count in facts.items() if cell in near]
                     for cell in sorted(covered - found)}
            return {min(risks, key=lambda cell: max(risks[cell]))}


for line in sys.stdin:
    kind, *words = line.split()
    if kind == "game":
        rules = dict(word.split("=") for word in words[2:])
        columns, found, safe = int(rules["columns"]), set[int](), set[int]()
    elif kind == "turn":
        safe = {cell for cell in safe if words[0][cell] == "."}
        safe = safe or choose(words[0], columns, int(rules["mines"]), found)
        row, column = divmod(safe.pop(), columns)
        print(row + 1, column + 1, flush=True)
