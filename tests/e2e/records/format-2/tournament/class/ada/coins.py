import sys

for line in sys.stdin:
    if line.startswith("turn"):
        print((int(line.split()[1]) - 1) % 4 or 1, flush=True)
