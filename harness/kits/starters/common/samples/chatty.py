"""Greets the referee on standard output, where only moves belong."""
# expect: bad_output|illegal_move

import sys

for line in sys.stdin:
    if line.startswith("turn"):
        print("Let me think...", flush=True)
