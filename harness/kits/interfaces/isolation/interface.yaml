course: Udacity's Isolation
plays: the isolation framework plays only isolation
games:
  isolation:
function: AlphaBetaPlayer
looks_for: the Python class {function}
defines: ['^class {function}\b', 'def get_move\(self, game, time_left']
file: game_agent.py
cannot: [nodes]
tell: [clock]
setup: 5s
