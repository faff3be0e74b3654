import sys

for line in sys.stdin:
    if line.startswith("turn"):
        print(9, flush=True)
