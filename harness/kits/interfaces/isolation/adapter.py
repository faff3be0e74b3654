"""AlphaBetaPlayer().get_move(game, time_left) returns (row, column). A search calls alphabeta or minimax."""

import time

import arbiter
from isolation import Board

USUAL_SECONDS = 0.15
OWN_MS = 3  # kept back for this adapter

Player = arbiter.function(arbiter.student(), arbiter.function_name)
for game in arbiter.games():
    player = Player()
    for turn in game:
        board = Board.at(turn.board, turn.mark, player, object())
        if turn.depth:
            player.time_left = lambda: float("inf")
            player.score = lambda leaf, own: float(leaf.is_winner(own) - leaf.is_loser(own))
            turn.answer_square((getattr(player, "alphabeta", None) or player.minimax)(board, turn.depth))
        else:
            # The limit is on CPU time, so this clock is too.
            end = time.process_time() + (
                turn.move_seconds or min(USUAL_SECONDS, (turn.game_seconds or 9) / 10)
            )
            turn.answer_square(player.get_move(board, lambda: 1000 * (end - time.process_time()) - OWN_MS))
