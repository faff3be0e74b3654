title: Nim with several heaps

tasks:
  - name: heaps
    game: heap-nim
    rules:
      last_coin: wins   # or loses
    limits:
      time: 1s          # the program's CPU time for one game
      memory: 256MiB
    suites:
      # Each start is won from exactly one seat. The game from the other neither costs nor earns.
      - name: some-heaps
        heaps: [[1, 2], [1, 2, 3], [3, 4, 5], [2, 6, 7], [1, 3, 5, 7], [4, 9, 12], [5, 8, 10], [6, 7, 11]]
        seat: both
        opponent: optimal     # or optimal-varied, random, greedy
        zero_at: 30%          # the share of games passed that earns nothing
        points: 70

      # Tries every reply of the opponent, not one line of play. Students see nothing of it in `check`, nor
      # in their feedback until `arbiter report --release`.
      - name: proof
        prove: true
        heaps: [[1, 2], [1, 2, 3], [3, 4, 5], [2, 6, 7], [1, 3, 5, 7], [4, 9, 12], [5, 8, 10], [6, 7, 11]]
        seat: both
        zero_at: 30%
        points: 30
        hidden: true
