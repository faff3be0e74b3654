title: Connect Four

tasks:
  - name: connect-four
    game: connect-four
    rules: {rows: 6, columns: 7}
    limits:
      time: 1s          # the program's CPU time for one game
      memory: 256MiB
    suites:
      # No values are known on a board this large, so a suite says which result passes.
      - name: against-random
        seat: both      # first plays X, second plays O
        opponent: random
        repeat: 10
        expect: win     # or draw
        points: 70      # in proportion to the games passed

      # Students see nothing of this in `check`, nor in their feedback until `arbiter report --release`.
      # On a board small enough to solve, such as 4 by 4, `prove: true` could try every reply instead.
      - name: against-search
        seat: both
        opponent: minimax:4
        expect: draw
        points: 30
        hidden: true
