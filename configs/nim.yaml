# Nim with one pile. Two sides take 1 to 3 coins in turn, and whoever takes the last coin loses.
#
#   arbiter grade configs/nim.yaml submissions/nim --out arbiter-out
#
# docs/reference/config.md explains every key.

title: Nim

tasks:
  - name: nim
    game: nim
    rules:                # a player reads these on the protocol's `game` line
      max_take: 3
      last_coin: loses    # or wins
    limits:
      time: 1s            # the player's CPU time for one game
      memory: 256MiB
    suites:
      # The classic 13 coins are lost for whoever starts, so the student moves second and must win.
      - name: thirteen-coins
        n: 13
        seat: second
        opponent: optimal-varied    # perfect too, but picks among equal moves by the seed
        repeat: 10
        zero_at: 20%
        points: 30

      # Each pile is won from exactly one seat. The game from the other seat is excused, as long as the
      # player finishes it legally and in time.
      - name: many-piles
        n: [2..20, 47..50]
        seat: both
        opponent: optimal
        zero_at: 50%
        points: 40

      # Every pile up to 50, against every reply.
      - name: proof
        prove: true
        n: 2..50
        seat: both
        zero_at: random
        points: 30
