# Tic-tac-toe from CS50 AI: each student hands in tictactoe.py, with minimax(board).
#
#   arbiter grade configs/cs50-tictactoe.yaml submissions/cs50-tictactoe --out arbiter-out
#
# docs/reference/frameworks.md explains how the function is called, and docs/reference/config.md every key.

title: CS50 AI's tic-tac-toe

tasks:
  - name: tictactoe
    game: tictactoe
    interface: cs50
    limits: {time: 60s}     # minimax without pruning takes many seconds on the empty board
    suites:
      - name: strategy
        prove: true         # no reply of the opponent, from either seat, may beat it
        seat: both
        zero_at: random
        points: 60

      - name: against-optimal
        seat: both
        zero_at: 50%
        points: 20

      # The same games again. To pass above and run out of time here reads "correct, but slow".
      - name: speed
        seat: both
        limits: {time: 1s}
        zero_at: 50%
        points: 20
