"""AIPlayer(number).get_alpha_beta_move(board) is given a numpy array, and returns a column from 0."""

import arbiter
import numpy

AIPlayer = arbiter.function(arbiter.student(), "AIPlayer", "player_number")
for game in arbiter.games():
    player = None
    for turn in game:
        player = player or AIPlayer(".XO".index(turn.mark))
        board = numpy.array([[".XO".index(cell) for cell in row] for row in turn.board], dtype=numpy.uint8)
        turn.answer_index(getattr(player, arbiter.function_name)(board))
