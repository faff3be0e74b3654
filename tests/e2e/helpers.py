"""Drives the built programs as a user would. They are taken from $ARBITER_BIN, or else build/bin."""

import csv
import json
import os
import subprocess
import textwrap
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BIN = Path(os.environ.get("ARBITER_BIN", ROOT / "build" / "bin")).resolve()
GYMNASIUM = ROOT / "build/gymnasium/bin/python"  # which has NumPy 2
PATIENCE = 300  # seconds; only a hang takes this long, even on a loaded machine


def is_sanitized():
    return b"__asan_init" in (BIN / "arbiter").read_bytes()


def pile_player(before_move=""):
    """A perfect pile-game player in Python. `before_move` runs on each turn, and may change `take`.

    It can read `chips`, `most`, and `start`, the pile on its first turn of this game.
    """
    return f"""\
import os, sys, time

def smallest_zeckendorf_term(chips):
    while True:
        term, following = 1, 2
        while following <= chips:
            term, following = following, term + following
        if term == chips:
            return term
        chips -= term

for line in sys.stdin:
    if line.startswith("game"):
        start = None
    if line.startswith("turn"):
        chips, most = map(int, line.split()[1:])
        start = start or chips
        take = smallest_zeckendorf_term(chips)
        take = chips if chips <= most else take if take <= most else 1
{textwrap.indent(textwrap.dedent(before_move), " " * 8)}
        print(take, flush=True)
"""


PERFECT = pile_player()
TAKES_ONE = pile_player("take = 1")


def run(*words, program="arbiter", status=0, **options):
    """Runs one of the programs and checks its exit status, unless that is None."""
    done = subprocess.run(
        [BIN / program, *map(str, words)], capture_output=True, text=True, timeout=PATIENCE, **options
    )
    assert status in (None, done.returncode), f"exit status {done.returncode}\n{done.stdout}{done.stderr}"
    return done


def shell(command, folder):
    path = {"PATH": f"{BIN}:{os.environ['PATH']}"}
    return subprocess.run(
        ["bash", "-ec", command], cwd=folder, env=os.environ | path, capture_output=True, text=True
    )


def wait_until(condition):
    """Returns the condition's first true value."""
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.01)
    return value


def children_of(pid):
    children = []
    for stat in Path("/proc").glob("[0-9]*/stat"):
        try:
            if int(stat.read_text().rpartition(")")[2].split()[1]) == pid:
                children.append(int(stat.parent.name))
        except OSError:
            pass  # it has just ended
    return children


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


def by_id(results):
    return {submission["id"]: submission for submission in results["submissions"]}


def load_results(out):
    """The submissions in results.json, by id."""
    return by_id(json.loads((Path(out) / "results.json").read_text()))


class Course:
    """A config, a folder of submissions and an output folder."""

    def __init__(self, folder):
        self.folder = folder
        self.config = folder / "assignment.yaml"
        self.submissions = folder / "class"
        self.out = folder / "out"
        self.submissions.mkdir()
        self._started = []

    def submit(self, name, content):
        """Writes a file, as text or bytes. `name` may have folders: "ada/main.cpp"."""
        path = self.submissions / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def configure(self, *suites, game="fibonacci-nim", **task):
        """Writes a config of one task, "pile". A suite is a dict; by default "main", for 100 points."""
        suites = [{"name": "main", "points": 100, **suite} for suite in suites]
        task = {"name": "pile", "game": game, "suites": suites, **task}
        self.write_config({"title": "A test", "tasks": [task]})

    def write_config(self, config):
        """Takes YAML text, or a dict."""
        text = textwrap.dedent(config) if isinstance(config, str) else json.dumps(config, indent=1)
        self.config.write_text(text)

    def command(self, *flags):
        return ["grade", self.config, self.submissions, "--out", self.out, *flags]

    def run(self, *flags, **options):
        """Runs `arbiter grade` and returns the finished process."""
        return run(*self.command(*flags), **options)

    def grade(self, *flags, **options):
        """Runs `arbiter grade` and returns the submissions by id."""
        self.run(*flags, **options)
        return load_results(self.out)

    def start(self, *flags):
        """Starts `arbiter grade` in the background. It is ended with the test at the latest."""
        words = [BIN / "arbiter", *map(str, self.command(*flags))]
        process = subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
        self._started.append(process)
        return process

    def report(self):
        """The submissions by id, from the record alone."""
        return by_id(json.loads(run("report", self.out, "--format", "json").stdout))

    def grades(self):
        with open(self.out / "grades.csv", newline="", encoding="utf-8") as file:
            return list(csv.DictReader(file))

    def close(self):
        for process in self._started:
            process.kill()
            process.wait()
            process.stdout.close()
            process.stderr.close()
