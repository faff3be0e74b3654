course: '"Artificial Intelligence: A Modern Approach"'
plays: the aima framework plays only tictactoe and nim
games:
  tictactoe:
  nim:
looks_for: a Python function f(game, state)
defines: '^def (\w+\(\s*game\b[^,]*,\s*state\b|\w*[Pp]layer\w*\(\s*(game|g)\b[^,)]*,|{function}\([^,)]*,)'
sign: '^(from|import) (aima\.)?games\b|terminal_test'
cannot: [search]
