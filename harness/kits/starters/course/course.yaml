# A term. Keep this folder from students, and serve it:
#
#   arbiter serve course.yaml --out server
#
# The server takes up your edits while it runs.

title: Introduction to AI
time_zone: UTC    # such as America/Los_Angeles; every date here and on the pages is in it
roster: roster.csv

staff:
  - {id: kim, name: Kim Sample, role: instructor}
  - {id: lee, name: Lee Fake, role: ta}
  - {id: max, name: Max Madeup, role: ta}

late: {per_day: 10%, cap: 30%}

assignments:
  - name: ai
    config: ai/assignment.yaml
    opens: @DAY 0@
    due: @DAY 14@ 23:59
    closes: @DAY 17@
    weight: 40

  - name: cup
    config: cup/assignment.yaml
    opens: @DAY 0@
    due: @DAY 42@ 23:59
    closes: @DAY 42@
    weight: 60
