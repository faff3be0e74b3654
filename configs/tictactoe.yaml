# Tic-tac-toe. With best play it is a draw, so a draw or a win passes and a loss is `outplayed`.
#
#   arbiter grade configs/tictactoe.yaml submissions/tictactoe --out arbiter-out
#
# docs/reference/config.md explains every key.

title: Tic-tac-toe

tasks:
  - name: tictactoe
    game: tictactoe
    rules: {rows: 3, columns: 3, line: 3}
    limits:
      time: 1s          # the player's CPU time for one game
      memory: 256MiB
    suites:
      # `optimal` always answers a position the same way, so one game from each seat is enough.
      - name: against-optimal
        seat: both      # first plays X, second plays O
        opponent: optimal
        zero_at: 50%
        points: 20

      # Perfect play down many different lines, drawn by --seed. It finds gaps that one line misses.
      - name: against-varied
        seat: both
        opponent: optimal-varied
        repeat: 25
        zero_at: 40%
        points: 30

      # Positions that a perfect opponent never allows. To lose any of these games forfeits the suite.
      - name: against-random
        seat: both
        opponent: random
        repeat: 25
        scoring: all-or-nothing
        points: 20

      # Every line of play from each seat. A missed win is only a remark, unless `strict: true`.
      - name: proof
        prove: true
        seat: both
        zero_at: random
        points: 30
