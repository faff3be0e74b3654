# The pile game (Fibonacci Nim). Two sides take chips from a pile of N in turn: first 1 to N-1, and then at
# most twice what the other just took. Whoever takes the last chip wins.
#
#   arbiter grade configs/pile-game.yaml submissions/pile-game --out arbiter-out
#
# docs/reference/config.md explains every key.

title: The pile game

tasks:
  # A task is one program from each student. Whether it speaks the move protocol or calls the olympiad's
  # moveun library is detected; `interface: protocol` or `interface: moveun` insists on one.
  - name: pile
    game: fibonacci-nim
    limits:
      time: 1s          # the player's CPU time for one game
      memory: 256MiB
    suites:
      # One game for each N, moving first against perfect play. Thirteen of these piles, the Fibonacci
      # numbers, cannot be won: they are excused, and neither cost nor earn.
      - name: every-n
        n: 4..2000      # a number, a range, or a list of both
        seat: first     # moveun programs can only move first
        opponent: optimal
        zero_at: random # marks begin above what this player gets
        points: 70      # in proportion to the games passed

      # When it is lost, `optimal` always takes 1. A proof tries every other reply too.
      - name: proof
        prove: true
        n: 4..2000
        zero_at: random
        points: 30
        # hidden: true  # would keep it out of `check`, and out of feedback until `arbiter report --release`
