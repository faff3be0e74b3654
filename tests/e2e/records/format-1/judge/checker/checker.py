import sys
from pathlib import Path

found, expected = (int(Path(path).read_text()) for path in sys.argv[2:4])
print("ok" if found == expected else f"wrong answer expected {expected}, found {found}", file=sys.stderr)
sys.exit(found != expected)
