course: the Go Text Protocol
plays: the Go Text Protocol is spoken only for go, othello and tictactoe
games:
  go:
  othello:
  tictactoe:
defines: ['["'']genmove["'']', '["''](clear_board|boardsize)["'']']
cannot: [positions, search]
tell: [played, legal, clock]
