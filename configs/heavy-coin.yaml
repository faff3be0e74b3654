# An interactive problem under the instructor's own judge: find the heavy coin with a balance.
#
#   arbiter grade configs/heavy-coin.yaml submissions/heavy-coin --out arbiter-out
#
# docs/reference/external-judges.md explains every key.

title: The heavy coin

tasks:
  - name: coin
    judge:
      program: heavy-coin/judge.py    # a file or a folder, relative to this file
      convention: kattis              # or testlib
    limits: {time: 1s}                # the player's, for one test
    suites:
      - name: tests
        tests: heavy-coin/tests       # every .in file below it
        points: 10
