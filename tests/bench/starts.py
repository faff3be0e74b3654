"""The benchmark's rows for what a fresh process costs."""

import resource
import shutil

from workshop import ROOT

PYTHON = """\
import sys

def term(chips):
    low, high = 1, 2
    while high <= chips:
        low, high = high, low + high
    return low if low == chips else term(chips - low)
%s
for line in sys.stdin:
    if line.startswith("turn"):
        chips, most = map(int, line.split()[1:])
        print(chips if chips <= most else term(chips) if term(chips) <= most else 1, flush=True)
"""
JAVA = next((ROOT / "submissions" / "pile-game").rglob("*.java")).read_text()


def compare_starts(bench, title, name, text, **task):
    def grader(fresh):
        suites = [{"n": "4..600"}]
        made = {"game": "fibonacci-nim", "suites": suites, "fresh_process": fresh, **task}
        assignment = bench.assignment(f"starts-{fresh}", made)
        assignment.submit(name, text)

        def grade():
            seconds = bench.replay(assignment, "--jobs", 1).seconds
            assert assignment.verdicts() == {"ada": {"pass": 587, "excused": 10}}
            return seconds

        return grade

    bench.compare(f"{title} on N = 4..600: a process a game, to a shared one", grader(True), grader(False))


def python(bench):
    compare_starts(bench, "Python", "ada.py", PYTHON % "")
    compare_starts(bench, "Python with numpy", "ada.py", PYTHON % "import numpy")
    table = "book = {chips: term(chips) for chips in range(1, 50_000)}"
    compare_starts(bench, "Python with a set-up", "ada.py", PYTHON % table, limits={"setup": "5s"})


def java(bench):
    compare_starts(bench, "Java", "ada.java", JAVA)


def othello(bench):
    klass = bench.assignment("othello", {})
    shutil.copy(ROOT / "configs" / "othello.yaml", klass.config)
    shutil.copytree(ROOT / "configs" / "othello", klass.config.with_name("othello"))
    samples = sorted((ROOT / "submissions" / "othello").glob("*/agent.py"))
    for number in range(100):
        (klass.submissions / str(number)).mkdir()
        klass.submit(f"{number}/agent.py", f"{samples[number % len(samples)].read_text()}# {number}\n")
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    ours = sum(bench.run(klass).own_cpu.values())
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    everything = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    title = "100 Python agents on `configs/othello.yaml`: the harness's and referees' share of all CPU"
    bench.say(title, f"{ours / everything:.1%} ({ours:.0f} s / {everything:.0f} s)")


START_ROWS = [python, java, othello]
