title: The pile game
tasks:
  - name: pile
    game: fibonacci-nim
    limits: {time: 300ms, memory: 32MiB, output: 64KiB}
    max_timeouts: 2
    suites:
      - {name: open, n: 4..12, points: 50}
      - {name: second, n: 5, seat: second, opponent: optimal-varied, scoring: all-or-nothing, points: 10}
      - {name: proof, prove: true, n: [4, 8, 9, 20], hidden: true, points: 30}
  - {name: essay, manual: true, points: 10}
