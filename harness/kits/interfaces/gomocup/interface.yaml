course: the Gomocup protocol
plays: "the Gomocup protocol is spoken only for tictactoe, with line: 5"
games:
  tictactoe: {rules: {line: 5}}
defines: ['["'']START\b', '["'']BEGIN\b', '["'']TURN\b']
file: pbrain-*
cannot: [search]
tell: [played, clock]
