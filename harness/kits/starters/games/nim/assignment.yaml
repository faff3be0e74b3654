title: Nim

tasks:
  - name: nim
    game: nim
    rules:
      max_take: 3
      last_coin: loses  # or wins
    limits:
      time: 1s          # the program's CPU time for one game
      memory: 256MiB
    suites:
      # Each pile is won from exactly one seat. The game from the other neither costs nor earns.
      - name: some-piles
        n: [2..20, 47..50]    # a number, a range, or a list of both
        seat: both
        opponent: optimal     # or optimal-varied, random, greedy
        zero_at: 50%          # the share of games passed that earns nothing; always taking 3 passes 48%
        points: 70

      # Tries every reply of the opponent, not one line of play. Students see nothing of it in `check`, nor
      # in their feedback until `arbiter report --release`.
      - name: proof
        prove: true
        n: 2..50
        seat: both
        zero_at: random       # or what a reference player gets
        points: 30
        hidden: true
