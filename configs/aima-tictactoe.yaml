# Tic-tac-toe in the AIMA framework: each student hands in a function f(game, state).
#
#   arbiter grade configs/aima-tictactoe.yaml submissions/aima-tictactoe --out arbiter-out
#
# docs/reference/frameworks.md explains how the function is called, and docs/reference/config.md every key.

title: Tic-tac-toe in the AIMA framework

tasks:
  - name: tictactoe
    game: tictactoe
    interface: aima
    # function: my_player   # name it where students' files hold several players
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
