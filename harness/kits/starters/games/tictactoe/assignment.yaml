title: Tic-tac-toe

tasks:
  - name: tictactoe
    game: tictactoe
    rules: {rows: 3, columns: 3, line: 3}
    limits:
      time: 1s          # the program's CPU time for one game
      memory: 256MiB
    suites:
      # Best play draws, so a draw or a win passes. The opponent is perfect, and varies its lines by --seed.
      - name: against-perfect
        seat: both      # first plays X, second plays O
        opponent: optimal-varied
        repeat: 10
        zero_at: 40%    # the share of games passed that earns nothing
        points: 70

      # Tries every reply of the opponent, not one line of play. Students see nothing of it in `check`, nor
      # in their feedback until `arbiter report --release`.
      - name: proof
        prove: true
        strict: false   # true also fails a program that misses a win after the opponent slips
        seat: both
        zero_at: random # or what a reference player gets
        points: 30
        hidden: true
