course: CS50 AI's Minesweeper
plays: the cs50-minesweeper framework plays only minesweeper
games:
  minesweeper:
looks_for: the Python class MinesweeperAI(height, width)
defines: ['^class MinesweeperAI\b']
file: minesweeper.py
cannot: [search]
setup: 2s
