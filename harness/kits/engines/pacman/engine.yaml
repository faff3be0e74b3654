seats: 1
interface: pacman
fault_score: -1000
limits: {time: 30s, memory: 1GiB}  # a player's, unless the task gives a time
engine_limits: {time: 60s}

# The support holds the course's code. Its folder is the one with this file, and just these kinds of file are used.
course_has: pacman.py
course_uses: [.py, .lay]
students_write: [multiAgents.py]
