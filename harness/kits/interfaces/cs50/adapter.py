"""minimax(board) is given rows of "X", "O" and None, and returns (row, column)."""

import arbiter

student = arbiter.student()
minimax = arbiter.function(student, arbiter.function_name, "board")
# The distribution's constants, which a student may have changed.
marks = {
    "X": getattr(student, "X", "X"),
    "O": getattr(student, "O", "O"),
    ".": getattr(student, "EMPTY", None),
}
for turn in arbiter.turns():
    turn.answer_square(minimax([[marks[cell] for cell in row] for row in turn.board]))
