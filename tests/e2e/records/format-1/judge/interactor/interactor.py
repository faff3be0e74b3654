import sys
from pathlib import Path

print(Path(sys.argv[1]).read_text().strip(), flush=True)
reply = sys.stdin.readline().strip()
if not reply.lstrip("-").isdigit():
    print("wrong output format Expected an integer", file=sys.stderr)
    sys.exit(2)
Path(sys.argv[2]).write_text(reply)
