"""getMove(grid) returns 0 to 3, for up, down, left and right."""

from importlib import import_module

import arbiter

DIRECTIONS = ("up", "down", "left", "right")

made = arbiter.function(arbiter.student(), arbiter.function_name)
for game in arbiter.games():
    agent = made()
    for turn in game:
        grid, tiles = import_module("Grid").Grid(), turn.numbers
        grid.map = [tiles[row:row + 4] for row in range(0, 16, 4)]
        move = agent.getMove(grid)
        if not hasattr(move, "__index__") or move not in range(4):
            arbiter.reject(f"{move!r}, not a direction from 0 to 3")
        turn.answer(DIRECTIONS[move])
