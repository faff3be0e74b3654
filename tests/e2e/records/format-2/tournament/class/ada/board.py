import sys

for line in sys.stdin:
    if line.startswith("turn"):
        print(line.split()[1].index(".") + 1, flush=True)
