"""A lasting process that speaks the course's own lines."""

import arbiter

DEPTH = 4

for game in arbiter.games():
    program = None
    for turn in game:
        if not program:
            program = arbiter.Program()
            program.read()  # its name
            program.send(f"{'.XO'.index(turn.mark)},{DEPTH},0,1,1")  # alpha-beta, with caching and ordering
        board = tuple(tuple(".XO".index(cell) for cell in row) for row in turn.board)
        program.send(f"SCORE {turn.words[0].count('X')} {turn.words[0].count('O')}", board)
        column, row = arbiter.numbers_in(program.read(), 2)
        turn.answer_square((row, column))
