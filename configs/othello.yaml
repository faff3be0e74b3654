# arbiter grade configs/othello.yaml submissions/othello
title: Othello
tasks:
  - name: othello
    game: othello
    limits: {move_time: 1s}
    suites:
      - {name: against-random, opponent: random, seat: both, openings: 3, expect: win, points: 40}
      - {name: endgames, positions: {count: 30, empty: 7}, single_move: true, points: 30}
      - {name: alpha-beta, positions: {count: 20, empty: 40}, search: {depth: 3, nodes: 70%}, points: 30}
