title: An interrupted run
tasks:
  - name: pile
    game: fibonacci-nim
    max_timeouts: 2
    suites:
      - {name: played, n: 4..22, points: 60}
      - {name: proof, prove: true, n: [4, 9], points: 30}
    tournament: {n: 7, include: [optimal], points: {rank: 10}}
