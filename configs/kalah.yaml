# arbiter tournament configs/kalah.yaml submissions/kalah
title: Kalah
tasks:
  - name: kalah
    game: kalah
    rules: {pits: 6, seeds: 4}
    tell: [legal]
    limits: {move_time: 500ms}
    tournament:
      openings: {count: 4, moves: 4}
      include: [random, greedy, "minimax:2"]
      points: {rank: 10, beat: {random: 5}}
