# Nim in the csc421 Java framework: each student hands in GameNim.java and StateNim.java.
#
#   arbiter grade configs/csc421-nim.yaml submissions/csc421-nim --out arbiter-out
#
# docs/reference/frameworks.md explains how a game class is played, and docs/reference/config.md every key.

title: Nim in the csc421 framework

tasks:
  - name: nim
    game: nim
    interface: csc421
    depth: 8                # for bestSuccessorState; from 13 coins, 5 is enough to see a win
    limits: {time: 20s}
    suites:
      # As in the course, the opponent starts with 13 coins, and that is lost for it.
      - name: strategy
        prove: true         # every reply of the opponent
        n: 13
        seat: second
        points: 50

      # Every smaller pile that the program can win.
      - name: other-piles
        n: [2..4, 6..8, 10..12]
        zero_at: 50%
        points: 15

      # Always taking 3 would beat `optimal`, which takes 1 when it is lost.
      - name: thirteen-coins
        n: 13
        seat: second
        opponent: optimal-varied
        repeat: 3
        scoring: all-or-nothing
        points: 15

      # The same games again. To pass above and run out of time here reads "correct, but slow".
      - name: speed
        n: 13
        seat: second
        opponent: optimal-varied
        repeat: 3
        scoring: all-or-nothing
        limits: {time: 1s}
        points: 20
