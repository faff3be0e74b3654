title: Kayles
tasks:
  - name: kayles
    game: kayles
    rules_program: rules.py
    rules: {last_pin: wins}
    files: kayles.py
    suites:
      - {name: rows, n: 3..4, points: 60}
      - {name: proof, prove: true, n: 5, points: 30}
    tournament: {n: 4, include: [optimal], format: gauntlet}
  - name: heaps
    game: heap-nim
    files: heaps.py
    suites:
      - {name: played, heaps: [1, 2, 4], opponent: greedy, points: 5}
      - {name: proof, prove: true, heaps: [3, 4, 5], max_positions: 3, points: 5}
