# The games that each shipped interface can play. One that is not listed here plays any.
#
# plays      the reason that any other game is unsupported
# rules      the only values of these rules that it knows
# largest    the largest pile that it can hold
# depth      how far its search looks, unless the task says; 9 by default
# words      parts of a class's name that speak of the game
# arguments  rules whose values its adapter is given

moveun:
  plays: the moveun library plays only fibonacci-nim
  games:
    fibonacci-nim:

csc421:
  plays: the csc421 framework plays only nim, and tictactoe on 3 by 3 cells
  games:
    nim: {largest: 13, depth: 13, words: [nim], arguments: [max_take, last_coin]}
    tictactoe: {rules: &three {rows: 3, columns: 3, line: 3}, words: [tictac, tic_tac, ttt]}

cs50:
  plays: the cs50 framework plays only tictactoe on 3 by 3 cells
  games:
    tictactoe: {rules: *three}

aima:
  plays: the aima framework plays only tictactoe and nim
  games:
    tictactoe:
    nim:
