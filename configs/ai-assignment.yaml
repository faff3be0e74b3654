# An AI course's assignment of three questions, from one folder a student.
#
#   arbiter grade configs/ai-assignment.yaml submissions/ai-assignment --out arbiter-out
#
# docs/reference/frameworks.md explains how the Java classes are found and played, and docs/reference/puzzles.md the zebra.

title: "AI assignment: games and constraints"

tasks:
  # Question 1, 2.5 points: Nim as a Game subclass in the csc421 framework.
  - name: nim
    game: nim
    interface: csc421
    depth: 8                # for bestSuccessorState
    limits: {time: 20s}
    suites:
      # The opponent starts with 13 coins, and that is lost for it.
      - name: strategy
        prove: true         # every reply of the opponent
        n: 13
        seat: second
        points: 2
      # To pass above and run out of time here reads "correct, but slow".
      - name: speed
        n: 13
        seat: second
        opponent: optimal-varied    # always taking 3 would beat `optimal`
        repeat: 3
        scoring: all-or-nothing
        limits: {time: 1s}
        points: 0.5

  # Question 2, 2 points: course scheduling as a constraint problem, in writing. It is pending until staff
  # give their marks.
  - name: scheduling
    manual: true
    rubric: {Variables and domains: 1, Constraints: 1}

  # Question 3, 3 points: the zebra puzzle in the CSP framework. The student's own main is run. The answer is
  # well known, so printing it earns little, and staff mark the constraints that lead to it.
  - name: zebra
    puzzle: zebra
    limits: {time: 20s, output: 16MiB}    # room for a search that prints its steps
    suites:
      - name: solution
        points: 0.5

  - name: constraints
    manual: true
    rubric: {All fourteen clues: 1.5, Each value used once: 1, The answer is written in: -2.5}
