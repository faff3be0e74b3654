title: Two puzzles
tasks:
  - puzzle: zebra
    files: zebra.py
    limits: {time: 5s}
    suites:
      - {name: classic, points: 3}
      - {name: variants, variants: 2, hidden: true, points: 2}
  - puzzle: course-schedule
    files: schedule.py
    limits: {time: 5s}
    suites:
      - {name: given, instances: plan.yaml, points: 4}
      - {name: generated, generate: {count: 2, courses: 8, impossible: 1}, points: 6}
