# Course scheduling: put every course of a degree in a term and a time slot.
#
#   arbiter grade configs/course-schedule.yaml submissions/course-schedule --out arbiter-out
#
# docs/reference/puzzles.md describes instances and answers.

title: Course scheduling

tasks:
  - name: schedule
    puzzle: course-schedule
    limits: {time: 2s}
    suites:
      - name: degree
        instances: course-schedule/degree-plan.yaml    # a file, a folder or a list
        points: 1           # students can see it, and so print its answer
      - name: generated
        generate: {count: 6, courses: 12, impossible: 2}    # drawn by the run's seed
        zero_at: 34%        # always answering "impossible" passes a third
        points: 9
