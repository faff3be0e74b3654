title: The pile game

tasks:
  - name: pile
    game: fibonacci-nim
    limits:
      time: 1s          # the program's CPU time for one game
      memory: 256MiB
    suites:
      # One game for each pile, against perfect play. A pile that cannot be won neither costs nor earns.
      - name: every-n
        n: 4..300       # a number, a range, or a list of both
        seat: first     # or second, or both
        opponent: optimal
        zero_at: random # marks begin above what this player gets, or above a share such as 10%
        points: 70

      # Tries every reply of the opponent, not one line of play. Students see nothing of it in `check`, nor
      # in their feedback until `arbiter report --release`.
      - name: proof
        prove: true
        n: 4..300
        seat: first
        zero_at: random
        points: 30
        hidden: true
