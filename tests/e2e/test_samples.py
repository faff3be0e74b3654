"""Every shipped config tells the good programs in its sample class from the bad ones."""

import json
import re
import subprocess

import pytest
from helpers import BIN, PATIENCE, ROOT, by_id, run
from marks import slow_but

CONFIGS = [path.stem for path in sorted((ROOT / "configs").glob("*.yaml"))
           if re.search(r"^\s*(suites|tests):", path.read_text(), re.MULTILINE)]


def test_the_configs_are_found():
    assert {"pile-game", "nim", "tictactoe"} <= set(CONFIGS)


@pytest.mark.parametrize("name", slow_but(["ai-assignment", "heavy-coin", "kayles"], CONFIGS))
def test_each_sample_gets_what_it_declares(name, tmp_path):
    config, samples = ROOT / "configs" / f"{name}.yaml", ROOT / "submissions" / name
    words = [BIN / "arbiter", "verify", config, samples, "--out", tmp_path]
    if name == "pile-game":  # Java would take minutes to start for so many games
        words += [f"--only={path.stem}" for path in samples.iterdir() if path.name != "perfect-java"]
    # A whole class at full size, slow programs included, needs more patience than other tests.
    done = subprocess.run(words, capture_output=True, text=True, timeout=10 * PATIENCE)
    assert done.returncode == 0, done.stdout + done.stderr
    results = by_id(json.loads(run("report", tmp_path, "--format", "json").stdout))
    earned = re.findall(r": ([\d.]+) of ", done.stdout.partition("With no skill")[2])
    assert max(map(float, earned), default=0) < 0.15 * min(each["max_score"] for each in results.values())

    if name == "pile-game":
        for perfect in ["perfect-c", "moveun-pascal"]:
            for suite in results[perfect]["suites"]:
                assert suite["verdicts"] == {"pass": 1984, "excused": 13}
            assert results[perfect]["score"] == 100
        assert 70 <= results["blind-spot"]["score"] < 100
