"""A process a move, which reads input.txt and writes output.txt."""

from pathlib import Path

import arbiter

output = Path("output.txt")
for turn in arbiter.turns():
    board = [[".XO".index(cell) for cell in row] for row in turn.board]
    own = ".XO".index(turn.mark)
    # The position ends with the opponent's last move and what it captured, as in c3xb3. Take that back.
    before = [row[:] for row in board]
    for place, move in enumerate(turn.words[-1].split("x") if len(turn.words) > 3 else []):
        if square := turn.square(move):
            before[square[0]][square[1]] = own if place else 0
    Path("input.txt").write_text("\n".join([str(own), *("".join(map(str, row)) for row in before + board)]))
    output.unlink(missing_ok=True)
    arbiter.run()
    text = output.read_text(errors="replace").strip() if output.is_file() else arbiter.reject("no output.txt")
    turn.answer_square(None if text == "PASS" else arbiter.numbers_in(text, 2))
