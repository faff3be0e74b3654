"""A legal but weak player. Improve choose_move; the rest speaks to the referee.

Standard output is for moves only; print anything else to sys.stderr.
"""

import sys


def choose_move(cells: str, columns: int) -> int:
    """The cell to open, counted from 0. `cells` holds a digit or '.' for each, row by row from the top."""
    return cells.index(".")


for line in sys.stdin:
    words = line.split()
    if words[0] == "game":
        rules = dict(word.split("=") for word in words[3:])
        columns = int(rules["columns"])
    elif words[0] == "turn":
        row, column = divmod(choose_move(words[1], columns), columns)
        # Without the flush the referee never sees the move.
        print(row + 1, column + 1, flush=True)
