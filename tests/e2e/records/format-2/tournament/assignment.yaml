title: Three tournaments
tasks:
  - name: pile
    game: fibonacci-nim
    files: pile.py
    limits: {time: 200ms}
    max_timeouts: 2
    suites:
      - {name: played, n: [4, 7], points: 10}
    tournament:
      n: [4, 7]
      include: [random]
      pseudonyms: true
      final: {top: 2}
      points: {rank: [10, 6, 3], beat: {random: 5}}
  - name: board
    game: tictactoe
    files: board.py
    tournament: {format: swiss, rounds: 2, openings: 2, include: ["minimax:2"]}
  - name: coins
    game: nim
    files: coins.py
    tournament:
      n: 2..20
      sprt: {candidate: ada, baseline: bo, elo0: 0, elo1: 400}
