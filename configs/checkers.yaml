# arbiter tournament configs/checkers.yaml submissions/checkers
title: Checkers
tasks:
  - name: checkers
    game: checkers
    rules: {size: 8, draw_after: 80}
    tell: [legal]
    limits: {move_time: 500ms}
    tournament:
      openings: {count: 4, moves: 4}
      include: [random, greedy, "minimax:2"]
      points: {rank: 10, beat: {random: 5}}
