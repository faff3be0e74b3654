# arbiter grade configs/othello.yaml submissions/othello
title: Othello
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
      - {name: beats-random, opponent: random, seat: both, openings: 50, win_rate: 90%, zero_at: 75%, games: 20..200, points: 15}
      - {name: beats-boss, opponent: boss, seat: both, openings: 50, win_rate: 50%, zero_at: 35%, games: 20..100, points: 35}
      - {name: endgames, positions: {count: 40, empty: 7}, single_move: true, zero_at: 70%, points: 25}
      - {name: alpha-beta, positions: {count: 20, empty: 40}, search: {depth: 3, nodes: 70%}, zero_at: 20%, points: 25}
