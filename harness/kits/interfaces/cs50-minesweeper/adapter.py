"""MinesweeperAI is told each open cell by add_knowledge, and asked for a safe move and then a random one."""

import arbiter

made = arbiter.function(arbiter.student(), "MinesweeperAI", "height", "width")
for game in arbiter.games():
    rows, columns = int(game.rules["rows"]), int(game.rules["columns"])
    ai, told = made(height=rows, width=columns), set()
    for turn in game:
        for place, cell in enumerate(turn.words[0]):
            if cell != "." and place not in told:
                told.add(place)
                ai.add_knowledge(divmod(place, columns), int(cell))
        move = ai.make_safe_move() or ai.make_random_move()
        if not (isinstance(move, (tuple, list)) and len(move) == 2 and move[0] in range(rows)
                and move[1] in range(columns)):
            arbiter.reject(f"{move!r}, not (row, column) from 0")
        turn.answer(int(move[0]) + 1, int(move[1]) + 1)
