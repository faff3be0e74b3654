title: Go

tasks:
  - name: go
    game: go
    rules: {size: 5, komi: 2.5}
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

      - name: against-greedy
        seat: both
        opponent: greedy
        openings: 60
        win_rate: 30%
        zero_at: 18%
        games: 60..100
        points: 60

      # Students see nothing of this in `check`, nor in their feedback until `arbiter report --release`.
      - name: more-openings
        seat: both
        opponent: greedy
        openings: 60
        win_rate: 30%
        zero_at: 18%
        games: 60..100
        points: 30
        hidden: true
