seats: 2
interface: pacman-capture
fault_score: -100
limits: {move_time: 3s, memory: 1GiB}  # a player's, unless the task gives a time
engine_limits: {time: 120s}

# The support holds the course's code. Its folder is the one with this file, and just these kinds of file are used.
course_has: capture.py
course_uses: [.py, .lay]
students_write: [myTeam.py]
