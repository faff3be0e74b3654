# arbiter tournament configs/isolation.yaml submissions/isolation
title: Isolation
tasks:
  - name: isolation
    game: isolation
    rules: {rows: 7, columns: 7}
    tell: [legal]
    limits: {move_time: 500ms}
    tournament:
      openings: {count: 4, moves: 4}
      include: [random, greedy, "minimax:2"]
      points: {rank: 10, beat: {random: 5}}
