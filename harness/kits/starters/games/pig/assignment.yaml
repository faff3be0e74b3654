title: Pig

tasks:
  - name: pig
    game: pig
    rules: {goal: 100}
    tell: [legal]       # a line of the legal moves comes before each turn
    limits:
      time: 1s          # the program's CPU time for one game
      memory: 256MiB
    suites:
      # The rate goes by what each move was worth, and not by how the dice fell.
      - name: against-hold-at-20
        seat: both
        opponent: hold-at:20
        win_rate: 51%   # earns full marks; best play gets 54%
        zero_at: 25%    # earns nothing
        games: 20..200  # play goes on until it is clear whether the program reaches the rate
        points: 40

      # The program is asked for its move in every position that it can meet, which gives its exact chance.
      # Students see nothing of this in `check`, nor in their feedback until `arbiter report --release`.
      - name: against-best-play
        prove: true
        seat: both
        opponent: optimal
        win_rate: 49%   # best play gets 50%, and holding at 20 gets 46%
        zero_at: 40%
        games: 100      # these check its answers, and give the rate of a program whose moves vary
        points: 60
        hidden: true
