title: Connect Four

tasks:
  - name: connect-four
    game: connect-four
    rules: {rows: 6, columns: 7}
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
        opponent: minimax:2
        openings: 30
        win_rate: 45%
        zero_at: 15%
        games: 20..60
        points: 60

      # Students see nothing of this in `check`, nor in their feedback until `arbiter report --release`.
      - name: against-deeper-search
        seat: both
        opponent: minimax:4
        openings: 30
        win_rate: 40%
        zero_at: 15%
        games: 20..60
        points: 30
        hidden: true
