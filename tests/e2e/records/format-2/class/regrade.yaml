late: {per_day: 10%, cap: 30%, reason: see the syllabus}
students:
  102: {days_late: 0, reason: the server was down}
  104: {score: 40, reason: one bracket was missing}
  105: {extension: 2 days, reason: agreed before the deadline}
