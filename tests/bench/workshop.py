"""What the benchmark and the stress script share: classes to grade, and timed runs."""

import json
import os
import select
import shutil
import subprocess
import time
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("ARBITER_BUILD", ROOT / "build"))
PLAYERS = Path(__file__).resolve().parent / "players"


@dataclass
class Run:
    seconds: float
    harness_mib: float
    referee_mib: float
    open_files: int = 0
    own_cpu: dict = field(default_factory=dict)  # seconds of the harness and of each referee, by process


def source(name, **defines):
    """One of the players as a single file."""
    text = (PLAYERS / name).read_text()
    text = text.replace(
        '#include "strategy.hpp"', (PLAYERS / "strategy.hpp").read_text().replace("#pragma once", "")
    )
    return "".join(f"#define {key} {value}\n" for key, value in defines.items()) + text


def compiled(text, path):
    subprocess.run(
        ["g++", "-O2", "-static", "-s", "-x", "c++", "-", "-o", path], input=text, text=True, check=True
    )
    return path


def floors(*words):
    return float(subprocess.check_output([BUILD / "tests" / "floors", *map(str, words)]))


def peak_mib(pid):
    try:
        return int(Path(f"/proc/{pid}/status").read_text().split("VmHWM:")[1].split()[0]) / 1024
    except (OSError, IndexError):
        return 0


def cpu_seconds(pid):
    try:
        return int(Path(f"/proc/{pid}/schedstat").read_text().split()[0]) / 1e9
    except (OSError, IndexError):
        return 0


def open_files(pid):
    try:
        return len(os.listdir(f"/proc/{pid}/fd"))
    except OSError:
        return 0


def referees_below(pid):
    try:
        children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
        named = [
            child for child in children if Path(f"/proc/{child}/comm").read_text() == "arbiter-referee\n"
        ]
    except OSError:
        return []
    return named + [inner for child in named for inner in referees_below(child)]


class Assignment:
    def __init__(self, folder, task):
        shutil.rmtree(folder, ignore_errors=True)
        self.config = folder / "config.yaml"
        self.submissions = folder / "class"
        self.out = folder / "out"
        self.submissions.mkdir(parents=True)
        self.config.write_text(json.dumps({"title": "Benchmark", "tasks": [task]}))

    def submit(self, name, text):
        (self.submissions / name).write_text(text)

    def submit_copies(self, executables, count):
        """Each copy differs in a last few bytes, since identical programs are played only once."""
        images = [path.read_bytes() for path in executables]
        for number in range(count):
            path = self.submissions / f"student-{number:04}"
            path.write_bytes(images[number % len(images)] + str(number).encode())
            path.chmod(0o755)

    def run(self, *flags, command="grade", afresh=True, until=lambda: False):
        """The run is cut short once `until` holds."""
        if afresh:
            shutil.rmtree(self.out, ignore_errors=True)
        words = [BUILD / "bin" / "arbiter", command, self.config, self.submissions, "--out", self.out, *flags]
        run = Run(0, 0, 0)
        with open(self.config.with_name("log"), "w+") as log:
            began = time.perf_counter()
            process = subprocess.Popen(list(map(str, words)), stdout=log, stderr=log)
            ended = os.pidfd_open(process.pid)
            while not select.select([ended], [], [], 0.1)[0] and not until():
                referees = referees_below(process.pid)
                run.open_files = max(run.open_files, *map(open_files, [process.pid, *referees]))
                for pid in process.pid, *referees:
                    run.own_cpu[pid] = max(run.own_cpu.get(pid, 0), cpu_seconds(pid))
                run.harness_mib = max(run.harness_mib, peak_mib(process.pid))
                run.referee_mib = max([run.referee_mib, *map(peak_mib, referees)])
            run.seconds = time.perf_counter() - began
            os.close(ended)
            log.seek(0)
            if until():
                process.terminate()
            assert process.wait() == 0 or until(), log.read()
        return run

    def verdicts(self):
        """Of each submission's first suite."""
        results = json.loads((self.out / "results.json").read_text())
        return {entry["id"]: entry["suites"][0]["verdicts"] for entry in results["submissions"]}
