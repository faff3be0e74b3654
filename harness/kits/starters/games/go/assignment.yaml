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
      - name: against-random
        seat: both
        opponent: random
        repeat: 5
        expect: win     # or draw
        points: 70      # in proportion to the games passed

      # Students see nothing of this in `check`, nor in their feedback until `arbiter report --release`.
      - name: against-search
        seat: both
        opponent: greedy
        expect: draw
        points: 30
        hidden: true
