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
        points: 70            # in proportion to the games passed

      # Tries every reply of the opponent, not one line of play. Students see nothing of it in `check`, nor
      # in their feedback until `arbiter report --release`.
      - name: proof
        prove: true
        n: 2..50
        seat: both
        points: 30
        hidden: true
