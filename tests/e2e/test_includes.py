"""The check that includes point one way."""

import subprocess
import sys

import pytest
from helpers import BIN, ROOT


def check(root):
    script = ROOT / "scripts" / "check_includes.py"
    return subprocess.run([sys.executable, script, root], capture_output=True, text=True)


def test_the_project_keeps_to_its_order():
    done = check(ROOT)
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize(
    "file, header, problem",
    [
        ("harness/config/a.cpp", "harness/compile/builder.hpp", ":2: harness/config may not include"),
        ("referee/play/a.hpp", "referee/proof/proof.hpp", ":2: referee/play may not include"),
        ("games/a.cpp", "common/../harness/cli/command.hpp", ":2: games may not include"),
        ("harness/report/a.cpp", "games/board.hpp", ":2: games/board.hpp is private to games"),
        ("harness/new/a.cpp", "common/text.hpp", ": its folder has no place in the order"),
    ],
)
def test_a_wrong_include_is_named(tmp_path, file, header, problem):
    (tmp_path / file).parent.mkdir(parents=True)
    (tmp_path / file).write_text(f'#include <string>\n#include "{header}"\n')
    done = check(tmp_path)
    assert done.returncode == 1 and done.stderr.startswith(file + problem)


@pytest.mark.parametrize("program", ["arbiter-referee", "arbiter-player"])
def test_the_programs_that_start_often_do_not_load_icu(program):
    libraries = subprocess.run(["ldd", BIN / program], capture_output=True, text=True, check=True).stdout
    assert "libc.so" in libraries and "libicu" not in libraries
