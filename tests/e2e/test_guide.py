"""Runs the commands of docs/guides/assignment.md as they stand."""

import csv
import os
import re
import subprocess
import zipfile

import pytest
from downloads import zipped
from helpers import BIN, PATIENCE, ROOT

PLAYER = """\
import sys
for line in sys.stdin:
    if line.startswith("turn"):
        coins = int(line.split()[1])
        print({}, flush=True)
"""
ROSTER = """\
Student,ID,Section,Homework (7)
Points Possible,,,100.00
"Sample, Ada",101,A,
"Sample, Bo",102,A,
"Sample, Cy",103,A,
"Sample, Di",104,A,
"Sample, Ed",105,A,
"""


def test_the_guide_leads_to_an_importable_gradebook(tmp_path):
    perfect = PLAYER.format("(coins - 1) % 4 or 1")
    download = {
        "sampleada_LATE_101_501_nim.py": perfect,
        "samplebo_102_502_nim.py": PLAYER.format(1),
        "samplecy_LATE_103_503_nim.zip": zipped({"nim/player.py": perfect}),
        "sampledi_104_504_nim.zip": "damaged",
    }
    (tmp_path / "submissions.zip").write_bytes(zipped(download))
    (tmp_path / "roster.csv").write_text(ROSTER)
    script = "".join(
        re.findall(r"```sh\n(.*?)```", (ROOT / "docs/guides/assignment.md").read_text(), re.DOTALL)
    )

    environment = {**os.environ, "PATH": f"{BIN}:{os.environ['PATH']}"}
    words = ["bash", "-ec", script]
    done = subprocess.run(
        words, cwd=tmp_path, env=environment, capture_output=True, text=True, timeout=PATIENCE
    )
    assert done.returncode == 0, done.stdout + done.stderr
    assert "The verdict is the same: outplayed" in done.stdout
    assert re.search(r"102 \(Sample, Bo\): [\d.]+ -> 75: staff set the score", done.stdout)

    first = {"101": 90, "102": pytest.approx(0, abs=15), "103": 100, "105": 0}
    for name, grades in ("import", first), ("regrade", {"102": 75}):
        with open(tmp_path / f"homework/{name}.csv", newline="") as file:
            rows = [row for row in csv.DictReader(file) if row["ID"]]
        assert {row["ID"]: float(row["Homework (7)"]) for row in rows} == grades
    feedback = zipfile.ZipFile(tmp_path / "homework/results/feedback.zip")
    assert "the statement was unclear" in feedback.read("samplebo_102_502_feedback.txt").decode()
