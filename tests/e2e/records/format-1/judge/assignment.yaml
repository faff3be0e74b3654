title: Doubling
tasks:
  - name: kattis
    judge: {program: kattis/validator.py, convention: kattis}
    suites:
      - {name: tests, tests: tests, points: 6}
  - name: testlib
    judge:
      program: interactor/interactor.py
      checker: checker/checker.py
      convention: testlib
      show_messages: true
    suites:
      - {name: tests, tests: tests, points: 4}
