"""`arbiter check`: a student's own run."""

import os
import re
import signal
import subprocess
import tempfile
from pathlib import Path

import pytest
from helpers import BIN, PATIENCE, PERFECT, TAKES_ONE, load_results, pile_player, run, wait_until


@pytest.fixture
def check(course):
    course.configure({"n": "4..12"})

    def run_check(program, *flags, **options):
        return run("check", course.config, program, *flags, **options)

    return run_check


@pytest.fixture
def open_folder():
    """Unlike tmp_path, one that root's sandboxed programs can reach, as TMPDIR must be."""
    with tempfile.TemporaryDirectory() as name:
        os.chmod(name, 0o755)
        yield Path(name)


def test_a_perfect_program_passes(course, check):
    assert "100" in check(course.submit("ada.py", PERFECT)).stdout


def test_the_feedback_is_the_graders(course, check):
    done = check(course.submit("ada.py", TAKES_ONE), status=1)
    assert "you took 1, which loses" in done.stdout
    course.run()
    measured = re.compile(r"At most .* in one ")
    assert measured.sub("", done.stdout) == measured.sub("", (course.out / "feedback/ada.txt").read_text())


def test_a_build_error_fails_with_the_compilers_words(course, check):
    assert "SyntaxError" in check(course.submit("ada.py", "def broken(\n"), status=1).stdout


def test_a_failure_counts_though_it_costs_no_points(course, check):
    course.configure({"n": "4..12", "points": 0})
    check(course.submit("ada.py", TAKES_ONE), status=1)


def test_hidden_suites_are_neither_played_nor_named(course, check):
    course.configure({"n": 4}, {"name": "secret", "n": 20, "hidden": True})
    done = check(course.submit("ada.py", pile_player("if chips > 4: take = 1")))
    assert "secret" not in done.stdout + done.stderr
    course.configure({"n": 4, "hidden": True})
    assert "no visible suite" in check(course.submissions / "ada.py", status=2).stderr


@pytest.mark.parametrize("spelling", [".", "../ada/", "../link"])
def test_a_folder_is_one_program(course, check, spelling):
    course.submit("ada/strategy.py", PERFECT)
    folder = course.submit("ada/main.py", "import strategy\n").parent
    (course.submissions / "link").symlink_to(folder)
    check(spelling, cwd=folder)


def test_files_beside_the_program_do_not_matter(course, check):
    course.submit("ada.c", "not C at all")
    check(course.submit("ada.py", PERFECT))


def test_it_runs_in_the_sandbox(course, check):
    prying = course.submit("ada.py", f"open({str(course.config)!r})\n" + PERFECT)
    check(prying, status=1)
    check(prying, "--sandbox", "none")


@pytest.mark.parametrize("name, problem", [("absent.py", "No such file"), ("report.pdf", "a document")])
def test_what_is_no_program_is_refused(course, check, name, problem):
    course.submit("report.pdf", "%PDF")
    done = check(course.submissions / name, status=2)
    assert name in done.stderr and problem in done.stderr


def test_out_keeps_the_run_and_never_replaces_one(course, check):
    folder = course.submit("ada/main.py", TAKES_ONE).parent
    check(folder, "--out", folder / "kept", status=1)
    assert "THE MISTAKE" in run("replay", folder / "kept", "ada/pile/main/4").stdout
    assert "you took 1" in check(folder, status=1).stdout  # the kept copy is no second program

    before = course.grade()
    assert "already holds a run" in check(folder, "--out", course.out, status=2).stderr
    assert course.report() == before == load_results(course.out)


@pytest.mark.parametrize("interrupted", [False, True])
def test_nothing_is_left_behind(course, open_folder, interrupted):
    course.configure({"n": "4..6"}, limits={"time": "100s"})
    program = course.submit("ada.py", pile_player("time.sleep(90)") if interrupted else PERFECT)
    words = [BIN / "arbiter", "check", course.config, program]
    with subprocess.Popen(words, cwd=open_folder, env={**os.environ, "TMPDIR": str(open_folder)}) as process:
        if interrupted:
            wait_until(lambda: list(open_folder.glob("*/run/run.db")))
            process.send_signal(signal.SIGINT)
        assert process.wait(PATIENCE) == (130 if interrupted else 0)
    assert list(open_folder.iterdir()) == []
