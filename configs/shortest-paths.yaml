# An assignment that is no game: the course's own pytest tests, run on each student's paths.py.
title: Shortest paths
tasks:
  - name: paths
    files: paths.py
    support: [shortest-paths/]
    tests: {run: [pytest, -q, --junitxml=results.xml], results: results.xml}
    points: 10
