"""Gomocup's protocol. A move is "x,y": the column and the row, from 0."""

from pathlib import Path

import arbiter

brain = arbiter.Program()
# Some brains fail on INFO, so it goes only to one that names the limit.
own = Path(arbiter.ROOT)
wants_time = any(b"timeout_turn" in file.read_bytes()
                 for file in own.parents[1].rglob("*") if file.is_file() and own not in file.parents)


def ask(*lines: str) -> str:
    brain.send(*lines)
    while (answer := brain.read()).upper().startswith(("MESSAGE", "DEBUG")):
        print(answer)
    return answer


for game in arbiter.games():
    rows, columns = game.rules["rows"], game.rules["columns"]
    if (answer := ask(f"START {rows}" if rows == columns else f"RECTSTART {columns},{rows}")).upper() != "OK":
        raise arbiter.Misfit(f"the program answered {answer!r} to a board of {rows} by {columns}")
    for number, turn in enumerate(game):
        stones = [f"{column},{row},{1 if cell == turn.mark else 2}"
                  for row, cells in enumerate(turn.board) for column, cell in enumerate(cells) if cell != "."]
        for name, seconds in ("timeout_turn", turn.move_seconds), ("time_left", turn.game_seconds):
            brain.send(*[f"INFO {name} {int(1000 * seconds)}"] if seconds and wants_time else [])
        if turn.played and (number > 0 or len(stones) == 1):
            request = ["TURN {1},{0}".format(*turn.square(turn.played[-1]) or ())]
        else:
            request = ["BOARD", *stones, "DONE"] if stones else ["BEGIN"]
        turn.answer_square(arbiter.numbers_in(ask(*request), 2)[::-1])
