course: Berkeley's Pacman
plays: 'the pacman framework plays only under "engine: pacman"'
games:
  pacman:
looks_for: the Python class that the rule "agent" names
defines: ['def getAction\(self, *gameState']
sign: '^class (ReflexAgent|MultiAgentSearchAgent)\b'
file: multiAgents.py
cannot: [search]
setup: 10s
