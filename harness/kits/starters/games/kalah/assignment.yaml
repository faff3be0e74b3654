title: Kalah

tasks:
  - name: kalah
    game: kalah
    rules: {pits: 6, seeds: 4}
    tell: [legal]       # a line of the legal moves comes before each turn
    limits:
      time: 1s          # the program's CPU time for one game
      memory: 256MiB
    suites:
      # Even a program with no skill beats this opponent often, so it is worth little.
      - name: against-random
        seat: both
        opponent: random
        win_rate: 85%   # earns full marks; a draw counts half
        zero_at: 65%    # earns nothing
        games: 20..40   # play goes on until it is clear whether the program reaches the rate
        points: 10

      - name: against-search
        seat: both
        opponent: minimax:4
        openings: 30
        win_rate: 55%
        zero_at: 45%
        games: 20..60
        points: 30

      # One move in each position, which must keep the result that best play gives. Any move does so in about half.
      - name: endgames
        positions: {count: 50, empty: 8}
        single_move: true
        zero_at: 75%
        points: 30

      # Students see nothing of this in `check`, nor in their feedback until `arbiter report --release`.
      - name: more-endgames
        positions: {count: 50, empty: 8}
        single_move: true
        zero_at: 75%
        points: 30
        hidden: true
