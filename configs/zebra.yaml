# The zebra puzzle: five houses, 25 items and 14 clues.
#
#   arbiter grade configs/zebra.yaml submissions/zebra --out arbiter-out
#
# docs/reference/puzzles.md says what a program reads, and how it may print its answer.

title: The zebra puzzle

tasks:
  - name: zebra
    puzzle: zebra
    limits: {time: 2s}
    suites:
      # The answer is well known, and a program can just print it.
      - name: classic
        points: 1
      # Other clues, drawn by the run's seed and given on stdin. A printed constant fails them.
      - name: variants
        variants: 6
        points: 9
