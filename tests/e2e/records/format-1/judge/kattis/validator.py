import sys
from pathlib import Path

question, answer, feedback = map(Path, sys.argv[1:4])
print(question.read_text().strip(), flush=True)
reply = sys.stdin.readline().strip()
if reply == "-1":
    sys.exit("the validator did not expect a negative number")
if reply != answer.read_text().strip():
    (feedback / "teammessage.txt").write_text("that is not the double")
    (feedback / "judgemessage.txt").write_text(f"expected {answer.read_text().strip()}")
    sys.exit(43)
sys.exit(42)
