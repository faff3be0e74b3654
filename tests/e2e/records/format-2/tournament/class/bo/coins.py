import sys

for line in sys.stdin:
    if line.startswith("turn"):
        print(1, flush=True)
