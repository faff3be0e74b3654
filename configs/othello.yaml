# arbiter grade configs/othello.yaml submissions/othello
title: Othello
secret: change this before you use the config
libraries: {python: [numpy]}
players:
  boss: {program: othello/boss.py}     # an Agent like the students'; they never see it
tasks:
  - game: othello
    adapter: othello/glue.py
    support: [othello/othello.py]
    files: agent.py
    limits: {move_time: 1s}
    suites:
      - {name: beats-random, opponent: random, seat: both, openings: 50, win_rate: 80%, games: 20..200, below: zero, points: 30}
      - {name: beats-boss, opponent: boss, seat: both, openings: 50, win_rate: 50%, games: 20..100, below: zero, points: 20}
      - {name: endgames, positions: {count: 40, empty: 7}, single_move: true, points: 25}
      - {name: alpha-beta, positions: {count: 20, empty: 40}, search: {depth: 3, nodes: 70%}, points: 25}
