title: Minesweeper

tasks:
  - name: minesweeper
    game: minesweeper
    rules: {rows: 8, columns: 8, mines: 10}
    limits:
      time: 1s          # the program's CPU time for one game
      memory: 256MiB
    suites:
      - name: small
        win_rate: 65%   # earns full marks; the reference player `safest` gets 81%
        zero_at: 5%     # earns nothing
        games: 100..400 # play goes on until it is clear whether the program reaches the rate
        points: 40

      # Students see nothing of this in `check`, nor in their feedback until `arbiter report --release`.
      - name: larger
        rules: {rows: 12, columns: 12, mines: 20}
        win_rate: 65%
        zero_at: 5%
        games: 100..400
        points: 60
        hidden: true
