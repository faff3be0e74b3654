"""Kayles. Pins stand in a row; a move knocks down one pin, or two that touch. The last pin decides.

A position is the row, with I for a pin and . for a gap. A move is "3" or "3-4", counting from 1.
"""

import sys

RULES = dict(word.split("=") for word in sys.argv[1:])
LAST_PIN_WINS = RULES.get("last_pin", "wins") == "wins"


def start(n: str) -> str:
    return "I" * int(n or 7)


def moves(row: str) -> str:
    singles = [f"{i + 1}" for i in range(len(row)) if row[i] == "I"]
    pairs = [f"{i + 1}-{i + 2}" for i in range(len(row)) if row.startswith("II", i)]
    return " ".join(singles + pairs)


def apply(request: str) -> str:
    move, row = request.split()
    hit = [int(pin) - 1 for pin in move.split("-")]
    return "".join("." if i in hit else pin for i, pin in enumerate(row))


def outcome(row: str) -> str:
    """For the side that would move: with no pin left, the other side took the last."""
    if "I" in row:
        return "none"
    return "loss" if LAST_PIN_WINS else "win"


def size(row: str) -> str:
    return str(row.count("I"))


def draw(row: str) -> str:
    return " ".join(row) + r"\n" + " ".join(str((i + 1) % 10) for i in range(len(row)))


ANSWERS = {answer.__name__: answer for answer in (start, moves, apply, outcome, size, draw)}

for line in sys.stdin:
    verb, _, rest = line.strip().partition(" ")
    print(ANSWERS[verb](rest) if verb in ANSWERS else "error unknown request", flush=True)
