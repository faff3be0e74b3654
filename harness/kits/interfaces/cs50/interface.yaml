course: CS50 AI's tic-tac-toe
plays: the cs50 framework plays only tictactoe on 3 by 3 cells
games:
  tictactoe: {rules: {rows: 3, columns: 3, line: 3}}
function: minimax
looks_for: the Python function {function}(board)
defines: '^(def {function}\(\s*\w+[^,=)]*(,\s*(\w+[^,=)]*=[^)]*)?)?\)|def initial_state\(\))'
file: tictactoe.py
sign: '^def initial_state\(\)'
cannot: [search]
