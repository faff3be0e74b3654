# The games that the interfaces written in C++ can play. The others each have a folder in interfaces/.
#
# plays      the reason that any other game is unsupported
# rules      the only values of these rules that it knows
# largest    the largest pile that it can hold
# depth      how far its search looks, unless the task says; 9 by default
# words      parts of a class's name that speak of the game
# arguments  rules whose values its adapter is given

moveun:
  plays: the moveun library plays only fibonacci-nim
  cannot: [search]
  games:
    fibonacci-nim:

csc421:
  plays: the csc421 framework plays only nim, and tictactoe on 3 by 3 cells
  cannot: [search]
  games:
    nim: {largest: 13, depth: 13, words: [nim], arguments: [max_take, last_coin]}
    tictactoe: {rules: {rows: 3, columns: 3, line: 3}, words: [tictac, tic_tac, ttt]}

# Code for frameworks that need glue of the course's own, by a pattern that it matches.
others:
  Toronto's Othello: '^def run_ai\('
  USC's Little-Go: '["'']input\.txt["'']'
  UC Irvine's board games: '\bclass StudentAI\b'
  Georgia Tech's Isolation: '^class CustomPlayer\b'
