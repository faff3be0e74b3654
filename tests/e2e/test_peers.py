"""Go and Othello agree with programs that others wrote."""

import shutil
import subprocess

import pytest
from helpers import run

# Plays at random, seldom passes, and writes down all that it is told.
WITNESS = """\
import random, sys
random.seed(sys.argv[1])
with open(sys.argv[2], "w", buffering=1) as log:
    for line in sys.stdin:
        log.write(line)
        kind, *words = line.split()
        if kind == "legal":
            moves = [move for move in words if move != "pass" or len(words) < 3]
        if kind == "turn":
            print(random.choice(moves), flush=True)
"""


class Engine:
    def __init__(self, name, *arguments):
        command = [shutil.which(name, path="/usr/bin:/usr/games"), *arguments]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def ask(self, request):
        print(request, file=self.process.stdin, flush=True)
        answer = "".join(iter(self.process.stdout.readline, "\n"))
        assert answer.startswith("="), (request, answer)
        return answer[1:].lower().split()


def witness(tmp_path, seed, game, *flags):
    """The moves of a random game, the legal moves before each, and the referee's result."""
    (tmp_path / "witness.py").write_text(WITNESS)
    first, second = (f"python3 witness.py {seed}{seat} {seat}" for seat in "ab")
    printed = run(game, *flags, "--tell", "legal", "--time", "60s", "--first", first, "--second", second,
                  program="arbiter-referee", cwd=tmp_path).stdout.splitlines()
    moves = [line.split()[-1] for line in printed if "->" in line]
    legal = [[set(line.split()[1:]) for line in (tmp_path / seat).read_text().splitlines()
              if line.startswith("legal")] for seat in "ab"]
    return moves, [legal[number % 2][number // 2] for number in range(len(moves))], printed[-3]


@pytest.mark.parametrize("size, games", [(5, 32), (9, 20)])
def test_gos_legal_moves_are_gnugos(tmp_path, size, games):
    def vertex(move):
        return move if move == "pass" else f"{move[0].replace('i', 'j')}{size + 1 - int(move[1])}"

    engine = Engine("gnugo", "--mode", "gtp", "--boardsize", str(size))
    positions = 0
    with engine.process:
        for seed in range(games):
            engine.ask("clear_board")
            moves, legal, _ = witness(tmp_path, seed, "go", "--rule", f"size={size}")
            for number, move in enumerate(moves):
                colour = "bw"[number % 2]
                assert set(map(vertex, legal[number])) == {"pass", *engine.ask(f"all_legal {colour}")}, moves
                engine.ask(f"play {colour} {vertex(move)}")
            positions += len(moves)
    assert positions > 1500


def test_othellos_games_are_rhinos(tmp_path):
    engine = Engine("gtp-rhino", "--book=0")
    passes = 0
    with engine.process:
        for seed in range(20):
            engine.ask("clear_board")
            moves, _, result = witness(tmp_path, seed, "othello")
            for number, move in enumerate(moves):
                if move != "pass":
                    engine.ask(f"play {'bw'[number % 2]} {move}")
            passes += moves.count("pass")
            most, least = map(int, result.split(", ")[1].split(" to "))
            winner = "b" if "first wins" in result else "w"
            # It gives the empty squares to the winner.
            assert engine.ask("final_score") == ["0" if most == least else f"{winner}+{64 - 2 * least}"]
    assert passes > 0
