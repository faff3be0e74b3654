"""Usage, help, and input that is refused before anything runs."""

import re
import resource
import sqlite3
from contextlib import closing

import pytest
from helpers import PERFECT, is_sanitized, run


@pytest.fixture
def ready(course):
    course.submit("ada.py", PERFECT)
    course.configure({"n": "4..6"})
    return course


def test_every_command_has_help_with_an_example():
    commands = re.findall(r"^  (\w+)  +[A-Z]", run("--help").stdout, re.MULTILINE)
    assert {"grade", "report", "doctor"} <= set(commands)
    for command in commands:
        text = run(command, "--help").stdout
        assert text.startswith(f"Usage: arbiter {command}")
        assert f"Example:\n  arbiter {command}" in text


def test_version():
    assert re.fullmatch(r"arbiter \d+\.\d+\.\d+\n", run("--version").stdout)


@pytest.mark.parametrize(
    "words, message",
    [
        ([], "Usage: arbiter COMMAND"),
        (["graed"], "did you mean grade?"),
        (["grade", "a.yaml"], "SUBMISSIONS is missing"),
        (["report", "a", "b"], '"b" is one argument too many'),
        (["report", "nowhere"], "nowhere/run.db"),
        (["report", ".", "--format", "xls"], "text, json, csv"),
        (["grade", "nowhere.yaml", "."], "nowhere.yaml"),
    ],
)
def test_bad_usage(words, message, tmp_path):
    done = run(*words, status=2, cwd=tmp_path)
    assert message in done.stderr
    assert done.stdout == ""
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    "flags, message",
    [
        (["--jobs", "0"], "--jobs"),
        (["--jobs", "two"], "--jobs"),
        (["--jobs"], "--jobs"),
        (["--seed=-1"], "--seed"),
        (["--seed", "1", "--seed", "2"], "more than once"),
        (["--sandbxo", "none"], "did you mean --sandbox?"),
        (["--sandbox", "jail"], "jail"),
        (["--executor", "cloud"], "cloud"),
        (["--only", "nobody"], "nobody"),
    ],
)
def test_bad_flags(ready, flags, message):
    assert message in ready.run(*flags, status=2).stderr
    assert not (ready.out / "run.db").exists()


@pytest.mark.parametrize(
    "line, message",
    [("pionts: 3", "points"), ("n: 4..9", "n"), ("limits: {time: 1}", "unit"), ("seat: third", "third")],
)
def test_a_bad_config_is_refused_with_its_line(ready, line, message):
    ready.write_config(
        f"""\
        tasks:
          - name: pile
            game: fibonacci-nim
            suites:
              - name: main
                n: 4..6
                {line}
                points: 1
        """
    )
    error = ready.run(status=2).stderr
    assert error.startswith(f"{ready.config}:7: ")
    assert message in error.partition(":7: ")[2]
    assert not ready.out.exists()


def test_out_is_kept_apart_from_the_users_files(ready):
    inside = run("grade", ready.config, ".", status=2, cwd=ready.submissions)
    assert "lies inside" in inside.stderr

    theirs = ready.out / "sources" / "ada" / "notes.txt"
    theirs.parent.mkdir(parents=True)
    theirs.write_text("mine")
    assert "would overwrite" in ready.run(status=2).stderr
    assert theirs.read_text() == "mine"

    ready.out = theirs
    assert "cannot write in" in ready.run(status=2).stderr


def test_a_newer_or_foreign_record_is_refused_and_left_alone(ready):
    ready.run()
    record = ready.out / "run.db"
    with closing(sqlite3.connect(record)) as database:
        database.execute("PRAGMA user_version = 99")
    for content, message in [(record.read_bytes(), "format 99"), (b"notes\n" * 99, "is not Arbiter's")]:
        record.write_bytes(content)
        assert message in ready.run(status=2).stderr
        assert message in run("report", ready.out, status=2).stderr
        assert record.read_bytes() == content


def test_the_default_out(ready):
    run("grade", ready.config.name, ready.submissions.name, cwd=ready.folder)
    assert "ada,graded,100,100" in (ready.folder / "arbiter-out" / "grades.csv").read_text()


def test_doctor_tries_each_sandbox_and_toolchain():
    text = run("doctor").stdout
    for mode in ("namespaces", "landlock", "user"):
        assert re.search(rf"^  {mode} +(works|FAILS) ", text, re.MULTILINE)
    assert re.search(r"^  python +works .*python", text, re.MULTILINE)


@pytest.mark.parametrize("flag, name, value", [("n", "NOFILE", 12), ("f", "FSIZE", 0), ("v", "AS", 4 << 26)])
def test_doctor_blames_the_ulimit_that_is_too_low(flag, name, value):
    if name != "FSIZE" and is_sanitized():
        pytest.skip("the sanitizers themselves need descriptors and address space")
    limit = getattr(resource, f"RLIMIT_{name}")
    text = run("doctor", preexec_fn=lambda: resource.setrlimit(limit, (value, value))).stdout
    remedies = set(re.findall("remedy: (.*)", text)) - set(re.findall("remedy: (.*)", run("doctor").stdout))
    assert remedies == {f"raise `ulimit -{flag}`"} and "Cores" in text


def test_more_jobs_than_open_files_allow_are_refused_and_never_judge_errors(ready):
    def limit_open_files(hard):
        return lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (200, hard))

    assert "lower --jobs" in ready.run("--jobs", 100, status=2, preexec_fn=limit_open_files(200)).stderr
    assert ready.grade("--jobs", 100, preexec_fn=limit_open_files(1024))["ada"]["score"] == 100
