course: CS50 AI's Nim
plays: "the cs50-nim framework plays only heap-nim, with last_coin: loses"
games:
  heap-nim: {rules: {last_coin: loses}}
looks_for: the Python function train(n)
defines: ['^class NimAI\b', '^def train\(']
file: nim.py
cannot: [search]
setup: 60s
