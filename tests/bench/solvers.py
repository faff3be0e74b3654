"""The benchmark's rows for the exact solvers."""

import os
import subprocess
import time

from workshop import BUILD, ROOT


def game_of(name, player, seed):
    """Each position of one game, with the move that was played in it."""
    words = [
        BUILD / "bin" / "arbiter-referee",
        name,
        "--first",
        player,
        "--second",
        player,
        "--seed",
        str(seed),
    ]
    lines = subprocess.check_output(words, text=True).splitlines()
    return [line.partition("turn ")[2].split("  ->  ") for line in lines if "->" in line]


class Solver:
    """A command that reads its positions on stdin, timed on one core."""

    def __init__(self, words, lines):
        self.words, self.input = words, "\n".join(lines) + "\n"

    def __call__(self):
        core = str(min(os.sched_getaffinity(0)))
        began = time.perf_counter()
        done = subprocess.run(["/usr/bin/time", "-f", "%M", "taskset", "-c", core, *self.words],
                              input=self.input, capture_output=True, text=True, check=True)
        self.answers = [line.split() for line in done.stdout.splitlines() if line.strip()]
        self.mib = int(done.stderr.split()[-1]) / 1024
        return time.perf_counter() - began


def ours(game, positions, *flags):
    return Solver([BUILD / "bin" / "arbiter", "solve", game, "--budget", "100000", *flags], positions)


def connect_four(bench):
    if not bench.options.c4solver:
        return
    games = [game_of("connect-four", "ref:mcts:30", seed) for seed in range(600)]
    cuts = [game[:15 + number % 14] for number, game in enumerate(games) if len(game) > 15 + number % 14]
    arbiter = ours("connect-four", [cut[-1][0] for cut in cuts])
    pons = Solver([bench.options.c4solver, "-w"], ["".join(move for _, move in cut[:-1]) for cut in cuts])
    bench.compare(f"solving {len(cuts)} Connect Four positions, to Pons's solver", arbiter, pons)
    scores = [int(score) for _, score in pons.answers]
    assert [value for value, _ in arbiter.answers] == [
        "win" if score > 0 else "loss" if score else "draw" for score in scores]
    bench.say("the memory of `arbiter solve` in that run", f"{arbiter.mib:.0f} MiB")


def othello_endgames(bench):
    positions, requests = [], []
    for seed in range(12):
        game = game_of("othello", "ref:mcts:10", seed)
        for number, (position, move) in enumerate(game):
            if position.count(".") == 14 + seed % 3 and move != "pass":
                positions.append(position)
                requests += [
                    "clear_board",
                    *(
                        f"play {'bw'[turn % 2]} {played}"
                        for turn, (_, played) in enumerate(game[:number])
                        if played != "pass"
                    ),
                ]
                requests.append(f"genmove {'bw'[number % 2]}")
    arbiter = ours("othello", positions, "--score")
    rhino = Solver(["/usr/games/gtp-rhino", "--book=0", "--end=20", "--win=20"], requests)
    bench.compare(f"solving {len(positions)} Othello endgames to the disc, to gtp-rhino", arbiter, rhino)
    assert all(answer[0] == "=" for answer in rhino.answers)
    bench.say("the memory of `arbiter solve` in that run", f"{arbiter.mib:.0f} MiB")


def othello_feedback(bench):
    games = 200
    suite = {"opponent": "minimax:4", "openings": games // 2, "seat": "both", "expect": "win"}
    assignment = bench.assignment("othello", {"game": "othello", "tell": "legal", "suites": [suite]})
    assignment.submit("ada.c", (ROOT / "harness/kits/starters/players/legal/player.c").read_text())
    run = bench.replay(assignment, "--jobs", 1)
    lost = assignment.verdicts()["ada"]["outplayed"]
    bench.say(f"an Othello game against `minimax:4` with its feedback, where {lost} of {games} are lost",
              f"{1000 * run.seconds / games:.0f} ms, and {run.referee_mib:.0f} MiB")


SOLVER_ROWS = [connect_four, othello_endgames, othello_feedback]
