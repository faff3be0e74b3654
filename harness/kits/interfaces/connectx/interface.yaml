course: Kaggle's ConnectX
plays: the connectx framework plays only connect-four
games:
  connect-four:
looks_for: a Python function of (observation, configuration)
defines: "\\bobs(ervation)?(\\.(board|mark)\\b|\\[.(board|mark).\\])\
  |^def \\w+\\(\\s*obs\\w*[^,)]*,\\s*conf\
  |^def \\w*agent\\(\\w+, *\\w+\\):(.|\n)*(\\.columns.*\\.board|\\.board(.|\n)*\\.columns)\\b"
file: [submission.py, main.py]
cannot: [search]
tell: [clock]
setup: 5s
