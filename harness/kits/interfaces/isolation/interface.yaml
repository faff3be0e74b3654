course: Udacity's Isolation
plays: the isolation framework plays only isolation
games:
  isolation:
function: AlphaBetaPlayer
looks_for: the Python class {function}
defines:
  - '^class ({function}|CustomPlayer)\b'
  - 'def get_move\([^)]*time_left'
  # The later edition's competition_agent.py has a CustomPlayer too.
  - '^class {function}\b|def get_move\([^)]*legal_moves'
file: game_agent.py
cannot: [nodes]
tell: [played, clock]
setup: 5s
