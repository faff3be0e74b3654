course: Columbia's 2048
plays: the columbia-2048 framework plays only 2048
games:
  "2048":
function: IntelligentAgent
looks_for: the Python class {function}
defines: ['^class {function}\b', 'def getMove\(']
file: IntelligentAgent.py
cannot: [search]
setup: 5s
