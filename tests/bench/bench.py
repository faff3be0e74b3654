#!/usr/bin/env python3
"""Measures Arbiter against what the machine itself can do. Every figure is a ratio from this one run."""

import argparse
import functools
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from chance import CHANCE_ROWS
from copied_work import COPIED_WORK_ROWS
from serving import SERVER_ROWS
from solvers import SOLVER_ROWS
from starts import START_ROWS
from wide import WIDE_ROWS
from workshop import ROOT, Assignment, compiled, floors, source

GAMES, MOVES = 1997, 762_156
PERFECT = {"pass": 1984, "excused": 13}
GOMOKU_GAMES = 2000
ROWS = {
    function.__name__: function
    for function in START_ROWS + CHANCE_ROWS + SOLVER_ROWS + SERVER_ROWS + COPIED_WORK_ROWS + WIDE_ROWS
}


def row(function):
    ROWS[function.__name__] = function
    return function


def pile_task(n="4..2000", **suite):
    return {"game": "fibonacci-nim", "suites": [{"n": n, **suite}]}


class Bench:
    def __init__(self, folder, options):
        self.folder = folder
        self.options = options

    def compare(self, title, ours, theirs):
        """Times the two in turn, so that a drift in the machine's speed touches both."""
        pairs = [(ours(), theirs()) for _ in range(self.options.runs)]
        ratio = statistics.median(one / other for one, other in pairs)
        one, other = (statistics.median(times) for times in zip(*pairs))
        self.say(title, f"{ratio:.3g} ({one:.3g} s / {other:.3g} s)")

    def say(self, title, figure):
        print(f"| {title} | {figure} |", flush=True)

    def assignment(self, name, task):
        return Assignment(self.folder / name, task)

    def run(self, assignment, *flags, **options):
        return assignment.run("--sandbox", self.options.sandbox, *flags, **options)

    def replay(self, assignment, *flags, **options):
        """Plays every game again, with the programs already built."""
        if not assignment.out.exists():
            self.run(assignment, **options)
        for record in assignment.out.glob("run.db*"):
            record.unlink()
        return self.run(assignment, *flags, afresh=False, **options)

    @functools.cache
    def solo(self, player, **suite):
        assignment = self.assignment(player + "".join(suite), pile_task(**suite))
        assignment.submit("ada.cpp", source(player))
        return assignment

    def grade_solo(self, player, jobs=1, **suite):
        assignment = self.solo(player, **suite)
        self.last = self.replay(assignment, "--jobs", jobs)
        assert assignment.verdicts() == {"ada": PERFECT}
        return self.last.seconds

    def klass(self, name, count, n):
        """A third of the students are wrong."""
        players = [
            compiled(source("protocol.cpp", FLAW=flaw), self.folder / f"player-{flaw}")
            for flaw in (99991, 99989, 7)
        ]
        assignment = self.assignment(name, pile_task(n))
        assignment.submit_copies(players, count)
        return assignment


def floor_of_all_n(bench):
    return floors("pipe", MOVES) + floors("start", GAMES, compiled("int main() {}", bench.folder / "empty"))


@row
def protocol(bench):
    title = "a C++ protocol player on all N, to as many bare round trips and starts"
    bench.compare(title, lambda: bench.grade_solo("protocol.cpp"), lambda: floor_of_all_n(bench))
    memory = f"{bench.last.harness_mib:.0f} MiB, {bench.last.referee_mib:.0f} MiB"
    bench.say("memory of the harness and of a referee in that run", memory)


@row
def moveun(bench):
    title = "a `moveun` program on all N, to the same"
    bench.compare(title, lambda: bench.grade_solo("library.cpp"), lambda: floor_of_all_n(bench))


@row
def proof(bench):
    proving = functools.partial(bench.grade_solo, "protocol.cpp", prove=True)
    bench.compare("proving all N, to playing all N", proving, lambda: bench.grade_solo("protocol.cpp"))


@row
def start(bench):
    program = compiled("int main() {}", bench.folder / "empty")
    for mode in "namespaces", "landlock":
        sandboxed = functools.partial(floors, mode, 2000, program)
        bench.compare(
            f"2,000 starts in `{mode}`, to bare ones",
            sandboxed,
            lambda: floors("start", 2000, program),
        )


@row
def kattis(bench):
    runner, isolate = bench.options.interactive, bench.options.isolate
    if not (runner and isolate):
        return
    validator = compiled(source("validator.cpp"), bench.folder / "validator")
    box = Path(subprocess.check_output([isolate, "--init"], text=True).strip()) / "box"
    compiled(source("protocol.cpp"), box / "player")

    def theirs():
        began = time.perf_counter()
        player = [isolate, "--silent", "--time=1", "--mem=262144", "--run", "./player"]
        reports = [
            subprocess.check_output([runner, "1", "10", validator, str(n), ";", *player])
            for n in range(4, 2001)
        ]
        assert sum(int(report.split()[0]) >> 8 == 42 for report in reports) == PERFECT["pass"]
        return time.perf_counter() - began

    try:
        bench.compare("Kattis's runner with isolate, to us", theirs, lambda: bench.grade_solo("protocol.cpp"))
    finally:
        subprocess.run([isolate, "--cleanup"], check=True)


@row
def gomoku(bench):
    player = compiled(source("gomoku.cpp"), bench.folder / "filler")
    task = {"game": "tictactoe", "rules": {"rows": 15, "columns": 15, "line": 5}, "fresh_process": False}
    match = bench.assignment("gomoku", {**task, "tournament": {"openings": 0, "repeat": GOMOKU_GAMES // 2}})
    match.submit_copies([player], 2)
    moves = GOMOKU_GAMES * 15 * 15

    def ours():
        seconds = bench.replay(match, "--jobs", 1, command="tournament").seconds
        assert (match.out / "games.csv").read_text().count("1/2-1/2") == GOMOKU_GAMES
        return seconds

    def theirs():
        began = time.perf_counter()
        engines = ["-each", f"cmd={player}", "tc=1000/10", "-engine", "name=one", "-engine", "name=two"]
        words = [bench.options.gomoku_cli, *engines, "-boardsize", "15", "-games", str(GOMOKU_GAMES)]
        assert f"0 - 0 - {GOMOKU_GAMES}" in subprocess.check_output(words, text=True, cwd=bench.folder)
        return time.perf_counter() - began

    bench.compare("a tournament move on 15, 15, 5, to a round trip", ours, lambda: floors("pipe", moves))
    if bench.options.gomoku_cli:
        bench.compare("c-gomoku-cli on the same games, to us", theirs, ours)


@row
def league(bench):
    assignment = bench.assignment("league", {"game": "fibonacci-nim", "tournament": {"n": 10}})
    assignment.submit_copies([compiled(source("protocol.cpp"), bench.folder / "entrant")], 200)
    run = bench.run(assignment, command="tournament")
    assert len((assignment.out / "games.csv").read_text().splitlines()) == 1 + 39_800
    memory = f"harness {run.harness_mib:.0f} MiB, a referee {run.referee_mib:.0f} MiB"
    figure = f"{memory}, {run.open_files} open files in any of them ({run.seconds:.0f} s)"
    bench.say("a round robin of 200 entrants, 39,800 games", figure)


@row
def cores(bench):
    solo = functools.partial(bench.grade_solo, "protocol.cpp")
    bench.compare("one core to two, for one submission", lambda: solo(jobs=1), lambda: solo(jobs=2))
    klass = bench.klass("cores", 12, "4..1000")
    one, two = (lambda jobs=jobs: bench.replay(klass, "--jobs", jobs).seconds for jobs in (1, 2))
    bench.compare("one core to two, for a class of 12", one, two)


@row
def sleeper(bench):
    def time_to_feedback(klass):
        files = [klass.out / "feedback" / f"student-{number:04}.txt" for number in range(19)]
        return bench.run(klass, until=lambda: all(file.exists() for file in files)).seconds

    held, free = (bench.klass(name, 19, "4..1000") for name in ("held", "free"))
    answer = "if line.startswith('turn'): time.sleep(0.3); print(1, flush=True)"
    held.submit("aaa.py", f"import sys, time\nfor line in sys.stdin:\n    {answer}\n")
    title = "19 students' feedback behind a sleeper, to without it"
    bench.compare(title, lambda: time_to_feedback(held), lambda: time_to_feedback(free))


@row
def compiling(bench):
    def build_class(first_line):
        klass = bench.assignment("compiling", pile_task(n=4))
        text = f"{first_line}\n#include <bits/stdc++.h>\n{source('protocol.cpp')}"
        for number in range(20):
            klass.submit(f"{number}.cpp", f"{text}// {number}\n")
        return bench.run(klass).seconds

    # Only a program whose first directive is that header gets the precompiled one.
    shared, plain = (functools.partial(build_class, line) for line in ("", "#define PLAIN"))
    bench.compare("20 builds with `bits/stdc++.h` precompiled, to without", shared, plain)


@row
def faculty(bench):
    klass = bench.klass("faculty", 200, "4..2000")
    first = bench.run(klass)
    size = (klass.out / "run.db").stat().st_size / 1e6
    bench.say("200 students on all N: the harness's memory", f"{first.harness_mib:.0f} MiB")
    bench.say("their `run.db`", f"{size:.0f} MB")
    again = functools.partial(bench.run, klass, afresh=False)
    bench.compare("running them again, to the first run", lambda: again().seconds, lambda: first.seconds)


@row
def scale(bench):
    classes = {count: bench.klass(f"scale-{count}", count, "4..30") for count in (200, 2000)}
    peaks = {count: [] for count in classes}

    def grade(count):
        run = bench.run(classes[count])
        peaks[count].append(run.harness_mib)
        return run.seconds

    title = "2,000 students to 200 on N = 4..30: time"
    bench.compare(title, lambda: grade(2000), lambda: grade(200))
    most, least = max(peaks[2000]), max(peaks[200])
    memory = f"{most / least:.2g} ({most:.0f} MiB / {least:.0f} MiB)"
    bench.say("the same: memory", memory)


@row
def own_game(bench):
    task = {"game": "kayles", "rules_program": "rules.py", "suites": [{"n": 16}]}
    assignment = bench.assignment("own-game", task)
    assignment.submit("ada.py", "print(1)")
    rules = (ROOT / "configs" / "kayles" / "rules.py").read_text()

    def load():
        return assignment.run("--dry-run").seconds

    def load_edited():
        assignment.config.with_name("rules.py").write_text(f"{rules}# {time.time()}\n")
        return load()

    load_edited()
    bench.compare("a rules program with 16 pins of Kayles: a second load, to the first", load, load_edited)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", help=f"any of {', '.join(ROWS)}; by default all")
    parser.add_argument(
        "--runs", type=int, default=5, help="how many times each ratio is taken, for its median"
    )
    parser.add_argument("--sandbox", default="auto")
    parser.add_argument("--interactive", help="the path of Kattis's runner, if you have it")
    parser.add_argument("--isolate", help="the path of isolate, if you have it")
    parser.add_argument("--gomoku-cli", help="the path of c-gomoku-cli, if you have it")
    parser.add_argument("--c4solver", help="the path of Pascal Pons's solver, if you have it")
    parser.add_argument("--pacman", help="the folder of Berkeley's multi-agent Pacman, if you have it")
    options = parser.parse_args()
    if unknown := set(options.rows) - set(ROWS):
        parser.error(f"unknown rows: {', '.join(unknown)}")
    print("| Work | Measured |\n|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        bench = Bench(Path(folder), options)
        for name in options.rows or ROWS:
            ROWS[name](bench)


if __name__ == "__main__":
    main()
