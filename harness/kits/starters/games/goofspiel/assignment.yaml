title: Goofspiel

tasks:
  - name: goofspiel
    game: goofspiel
    engine: engine.py   # it runs the game; change it to make a game of your own
    seats: 3
    rules: {cards: 13}
    tell: [legal]       # a line of the legal moves comes before each turn
    limits:
      time: 1s          # the program's CPU time for one game
      memory: 256MiB
    suites:
      - name: against-random
        seat: all
        opponent: random  # in both other seats
        average: 42     # earns full marks
        zero_at: 34     # earns nothing; the three seats share 91 points
        games: 60..300  # play goes on until the mark is clear
        points: 40

      # Students see nothing of this in `check`, nor in their feedback until `arbiter report --release`.
      - name: against-a-mix
        seat: all
        opponent: [random, last-legal]
        average: 42
        zero_at: 35
        games: 60..300
        points: 60
        hidden: true

    # `arbiter tournament` seats the class in threes, and ranks it by mean score.
    tournament: {include: [random, first-legal], repeat: 3}
