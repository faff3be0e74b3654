course: Kaggle's ConnectX
plays: the connectx framework plays only connect-four
games:
  connect-four:
looks_for: a Python function of (observation, configuration)
defines: '\bobs(ervation)?(\.(board|mark)\b|\[.(board|mark).\])'
file: submission.py
cannot: [search]
tell: [clock]
setup: 5s
