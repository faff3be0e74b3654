course: the Connect Four of Model AI Assignments
plays: the connect4-player framework plays only connect-four on 6 rows and 7 columns
games:
  connect-four: {rules: {rows: 6, columns: 7, line: null}}
function: get_alpha_beta_move
looks_for: the Python class AIPlayer
defines: ['^class AIPlayer\b', 'def {function}\(']
file: Player.py
cannot: [search]
setup: 5s
