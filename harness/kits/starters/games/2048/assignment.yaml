title: "2048"

tasks:
  - name: tiles
    game: 2048
    tell: [legal]       # a line of the legal moves comes before each turn
    limits:
      time: 1s          # the program's CPU time for one game; when it runs out, what was reached stands
      memory: 256MiB
    suites:
      - name: mean-score
        average: 12000  # earns full marks
        zero_at: 3000   # earns nothing; always moving the same ways gets about 2,300
        games: 20..100  # play goes on until the mark is clear
        points: 40

      # Students see nothing of this in `check`, nor in their feedback until `arbiter report --release`.
      - name: largest-tile
        measure: max_tile
        average: 1024
        zero_at: 400
        games: 20
        best: 10        # only so many count
        points: 60
        hidden: true
