import sys

for line in sys.stdin:
    if line.startswith("turn"):
        print(line.split()[1].rindex(".") + 1, flush=True)
