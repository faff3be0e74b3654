title: Isolation

tasks:
  - name: isolation
    game: isolation
    rules: {rows: 7, columns: 7}
    tell: [legal]       # a line of the legal moves comes before each turn
    limits:
      time: 1s          # the program's CPU time for one game
      memory: 256MiB
    suites:
      - name: against-random
        seat: both
        opponent: random
        repeat: 5
        expect: win     # or draw
        points: 40      # in proportion to the games passed

      # One move in each position, which must keep the result that best play gives.
      - name: endgames
        positions: {count: 20, empty: 20}
        single_move: true
        points: 30

      # Students see nothing of this in `check`, nor in their feedback until `arbiter report --release`.
      - name: more-endgames
        positions: {count: 40, empty: 20}
        single_move: true
        points: 30
        hidden: true
