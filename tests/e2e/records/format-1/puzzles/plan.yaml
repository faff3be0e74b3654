terms: 3
seasons: [fall, spring]
max_per_term: 2
slots: [A, B]
courses:
  - {name: CS 110}
  - {name: CS115, prerequisites: [CS 110], offered: [spring], slots: [A]}
  - {name: CS225, prerequisites: [CS115], offered: {fall: [A, B]}}
  - {name: MATH100, slots: [A]}
