title: Nim on the server
secret: a made-up phrase
tasks:
  - name: nim
    game: nim
    rules: {last_coin: wins}
    suites:
      - {name: open, n: 5..7, points: 60}
      - {name: closed, n: [9, 10], hidden: true, points: 40}
    tournament: {n: [5, 8], include: [greedy]}
