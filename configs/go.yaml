# arbiter tournament configs/go.yaml submissions/go
title: Go
tasks:
  - name: go
    game: go
    rules: {size: 5, komi: 2.5}
    tell: [legal]
    limits: {move_time: 500ms}
    tournament:
      openings: {count: 4, moves: 4}
      include: [random, greedy, "minimax:2"]
      points: {rank: 10, beat: {random: 5}}
