title: The prisoner's dilemma

tasks:
  - name: dilemma
    game: prisoners-dilemma
    rules: {rounds: 180..220, temptation: 5, reward: 3, punishment: 1, sucker: 0}
    tell: [legal]       # a line of the legal moves comes before each turn
    limits:
      time: 1s          # the program's CPU time for one game
      memory: 256MiB
    suites:
      # The opponents take turns.
      - name: classics
        opponent: [tit-for-tat, grudger, always-d, alternator, random]
        measure: per_round
        average: 2.3    # earns full marks; tit-for-tat gets 2.35
        zero_at: 1.9    # earns nothing; always making the same move gets 1.8
        games: 50..200  # play goes on until the mark is clear
        points: 40

      # Students see nothing of this in `check`, nor in their feedback until `arbiter report --release`.
      - name: other-classics
        opponent: [pavlov, suspicious-tit-for-tat, tit-for-tat, grudger, always-d, alternator]
        measure: per_round
        average: 2.45
        zero_at: 2.25
        games: 60..240
        points: 60
        hidden: true

    # `arbiter tournament` ranks the class by mean payoff.
    tournament: {include: [tit-for-tat, always-d], repeat: 2}
