course: Berkeley's capture the flag
plays: 'the pacman-capture framework plays only under "engine: pacman-capture"'
games:
  pacman-capture:
looks_for: the Python function createTeam(firstIndex, secondIndex, isRed)
defines: ['^def createTeam\(']
sign: '^def createTeam\('
file: myTeam.py
cannot: [search]
setup: 15s
