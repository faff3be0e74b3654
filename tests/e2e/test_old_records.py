"""Each record in records/ was left by a release, and is never made again. Later ones must read it whole."""

import bisect
import csv
import functools
import html
import io
import itertools
import json
import os
import re
import shutil
import signal
import sqlite3
import subprocess
import tarfile
import tempfile
import zipfile
from contextlib import closing
from pathlib import Path
from xml.etree import ElementTree

import pytest
from helpers import BIN, PATIENCE, run, wait_until
from server import Server

KEPT = Path(__file__).parent / "records"
FINISHED = ["1/class", "1/puzzles", "1/judge", "1/own-game", "1/tournament", "2/class", "2/tournament"]
RECORDS = [*FINISHED, "1/interrupted"]
CORRECTED = {
    # The releases took work that was late by an unknown time to be within its extension.
    ("class", "105"): {"status": "needs_review", "score": "", "late_penalty": ""},
    # The release failed it from 20 chips for its answer in a game that began further down the line.
    ("class", "103"): {"score": "21.5", "automatic_score": "21.5", "pile/proof": "7.5"},
    # It printed a sentence, in which we find no answer.
    ("puzzles", "cy"): {"status": "needs_review"}
    | dict.fromkeys(["score", "automatic_score", "zebra/classic", "zebra/variants"], ""),
    # It never read its input.
    ("puzzles", "di"): {"status": "needs_review"}
    | dict.fromkeys(["score", "automatic_score", "course-schedule/given", "course-schedule/generated"], ""),
}
ABSENT = ("class", "106")  # who has no page, having handed in nothing
GRADEBOOKS = ["canvas", "moodle", "brightspace"]
WORDING = {"message", "output", "notes", "notices", "statement", "process_per_game"}


def holds(now, then):
    """Later releases may add fields, but no verdicts, and may choose other words."""
    if isinstance(then, dict):
        counts = all(now[key] == then[key] for key in {"verdicts", "faults"} & then.keys())
        return counts and all(key in now and holds(now[key], then[key]) for key in then.keys() - WORDING)
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def facts_in(text, path):
    """The scores and verdicts of a report."""
    if text.startswith("{"):
        return json.loads(text)
    if path.name == "junit":
        return [{"tag": element.tag, **element.attrib} for element in ElementTree.fromstring(text).iter()]
    if path.name == "text":
        return re.findall(r"^ *(\S+)(?: \(.*?\)| +\S*[a-z]\S*)? +([\d.]+|-) ", text, re.M)
    if path.parent.name == "feedback":
        return re.findall(r"^(\S.*): ([\d.]+|-) of ([\d.]+)", text, re.M)
    return list(csv.DictReader(io.StringIO(text)))


def assert_same(now, path):
    now, then = facts_in(now, path), facts_in(path.read_bytes().decode(), path)
    assert holds(now, then), f"{path}\n{now}\n{then}"


def moves_in(replay):
    """With the lines of a test, and the verdicts."""
    move, line, verdict = r" +(\d+)\. +(\S+) \w+ (.*?)(?:  .*)?", r"    ([<>] .*)", r"(\S+): (\w+) \(.*"
    return re.findall(f"^(?:{move}|{line}|{verdict})$", replay, re.M)


def scores(grades_csv):
    """Messages are left out, since they quote times and the toolchain's words."""
    return [{**row, "message": ""} for row in csv.DictReader(io.StringIO(grades_csv))]


class Copy:
    """A record's inputs in a new folder, with the record alone in out/."""

    def __init__(self, name, folder):
        self.expected = KEPT / f"format-{name}/expected"
        self.folder = folder / self.expected.parent.name
        self.out = self.folder / "out"
        self.launcher = []
        shutil.copytree(self.expected.parent, self.folder, ignore=shutil.ignore_patterns("expected"))
        self.out.mkdir()
        for file in self.folder.glob("run.db*"):
            file.rename(self.out / file.name)
        self.commands = json.loads((self.folder / "commands.json").read_text())

    def attempt(self, *words, **variables):
        environment = {**os.environ, "XDG_CACHE_HOME": str(self.folder / "cache"), **variables}
        words = [*self.launcher, BIN / "arbiter", *words]
        return subprocess.run(words, cwd=self.folder, env=environment, capture_output=True, timeout=PATIENCE)

    def run(self, *words, status=0):
        """Returns stdout, as bytes."""
        done = self.attempt(*words)
        assert done.returncode == status, f"exit status {done.returncode}\n{done.stderr.decode()}"
        return done.stdout

    def resume(self, command):
        return self.run(*command["words"].split(), "--out", "out", status=command.get("status", 0)).decode()

    def report(self, format, *flags):
        return self.run("report", "out", "--format", format, *flags).decode()

    def query(self, sql):
        with closing(sqlite3.connect(self.out / "run.db")) as record:
            return record.execute(sql).fetchall()

    def format(self):
        """Looks at a copy, so that recovering from a kill is left to Arbiter."""
        with tempfile.TemporaryDirectory() as folder:
            for file in self.out.glob("run.db*"):
                shutil.copy(file, folder)
            with closing(sqlite3.connect(f"{folder}/run.db")) as record:
                return record.execute("PRAGMA user_version").fetchone()[0]

    def work_done(self):
        """Times are in microseconds, so a game that is played again does not get the same row."""
        games = self.query("SELECT number, verdict, cpu, wall FROM games")
        return self.query("SELECT count(*) FROM batches"), sorted(games)

    def replays(self):
        """Each game's id, with the release's text where that was kept."""
        _, *parts = re.split(r"^=== (.*)\n", (self.expected / "replays.txt").read_text(), flags=re.M)
        assert parts
        return list(zip(parts[::2], parts[1::2]))

    def assert_replays(self, replays):
        for game, text in replays:
            shown = self.run("replay", "out", game).decode()
            assert moves_in(shown) == moves_in(text) if text else game.partition("/")[0] in shown, game

    def assert_printed_reports(self):
        for path in sorted((self.expected / "printed").iterdir()):
            format, _, only = path.name.partition(".")
            flags = ["--only", only] if only else ["--all-columns"] * (format in GRADEBOOKS)
            assert_same(self.report(format, *flags), path)

    def assert_files(self):
        paths = sorted(path for path in (self.expected / "files").rglob("*") if path.is_file())
        assert paths
        for path in paths:
            assert_same((self.out / path.relative_to(self.expected / "files")).read_bytes().decode(), path)

    def assert_scores(self, folder="files"):
        expected = scores((self.expected / folder / "grades.csv").read_text())
        corrected = [row | CORRECTED.get((self.folder.name, row["id"]), {}) for row in expected]
        assert scores(self.report("csv")) == corrected


@pytest.fixture
def killer(tmp_path):
    source = Path(__file__).parent / "programs" / "kill_at_write.c"
    subprocess.run(["gcc", "-shared", "-fPIC", "-o", tmp_path / "kill_at_write.so", source], check=True)
    return tmp_path / "kill_at_write.so"


def test_a_released_record_opens_whole(tmp_path):
    record = KEPT / "format-1/pile-game"
    shutil.copy(record / "run.db", tmp_path)
    results = json.loads(run("report", tmp_path, "--format", "json").stdout)
    assert holds(results, json.loads((record / "results.json").read_text()))
    assert holds(*(json.loads((folder / "standings.json").read_text()) for folder in (tmp_path, record)))
    assert "Taking 2 wins" in (tmp_path / "feedback" / "naive.html").read_text()
    for submission in results["submissions"]:
        for failure in filter(None, (suite["first_failure"] for suite in submission["suites"])):
            assert failure["message"] in run("replay", tmp_path, failure["game"]).stdout


@pytest.mark.parametrize("name", RECORDS)
def test_reports_say_what_the_release_said(name, tmp_path):
    copy = Copy(name, tmp_path)
    copy.assert_printed_reports()
    submissions = json.loads(copy.report("json"))["submissions"]
    submissions = [submission for submission in submissions if (name[2:], submission["id"]) != ABSENT]
    staff_page = copy.report("html")
    assert all(f"feedback/{submission['id']}.html" in staff_page for submission in submissions)
    if name not in FINISHED:
        return

    copy.assert_files()
    assert_same(copy.report("json"), copy.expected / "files" / "results.json")
    assert_same(copy.report("csv"), copy.expected / "files" / "grades.csv")
    feedback = {path.read_bytes() for path in (copy.out / "feedback").iterdir()}
    zipped = zipfile.ZipFile(io.BytesIO(copy.run("report", "out", "--format", "feedback")))
    assert zipped.namelist() and {zipped.read(entry) for entry in zipped.namelist()} <= feedback
    for submission in submissions:
        page = html.unescape((copy.out / "feedback" / f"{submission['id']}.html").read_text())
        text = (copy.out / "feedback" / f"{submission['id']}.txt").read_text()
        for failure in filter(None, (suite["first_failure"] for suite in submission["suites"])):
            assert failure["message"] in page or failure["message"] not in text  # as in a hidden suite


@pytest.mark.parametrize("name", RECORDS)
def test_every_game_replays_as_in_the_release(name, tmp_path):
    copy = Copy(name, tmp_path)
    copy.assert_replays(copy.replays())


@pytest.mark.parametrize("name", FINISHED)
def test_the_same_command_keeps_the_scores_and_then_plays_nothing(name, tmp_path):
    """The release judged by other rules for processes, so its games are played once more."""
    copy = Copy(name, tmp_path)
    for command in copy.commands:
        copy.resume(command)
    copy.assert_scores()
    before = copy.work_done()
    for command in copy.commands:
        assert not re.search(r"\d scores? changed", copy.resume(command))
    assert copy.work_done() == before


def test_a_regrade_is_measured_against_the_releases_scores(tmp_path):
    copy = Copy("1/class", tmp_path)
    # The roster and the marks come from the record.
    printed = copy.resume({"words": "grade assignment.yaml download --adjustments regrade.yaml"})
    assert printed.splitlines()[-3] == (copy.expected / "regrade.txt").read_text().splitlines()[-1]
    assert printed.splitlines()[-2].startswith("  103 (Sample, Cy): 14 -> 21.5")
    assert printed.splitlines()[-1].startswith("  105 (Sample, Ed)")


def test_an_interrupted_run_is_finished(tmp_path):
    copy = Copy("1/interrupted", tmp_path)
    for command in copy.commands:
        copy.resume(command)
    copy.assert_scores("uninterrupted")
    for name in "standings.json", "games.csv":
        assert_same((copy.out / name).read_bytes().decode(), copy.expected / "uninterrupted" / name)


@pytest.mark.parametrize("read_only", [False, True], ids=["writable", "read-only"])
@pytest.mark.parametrize("name", RECORDS)
def test_reading_leaves_the_record_as_it_is(name, read_only, tmp_path):
    copy = Copy(name, tmp_path)
    if read_only:
        for path in *copy.out.iterdir(), copy.out:
            path.chmod(path.stat().st_mode & 0o555)
        if os.geteuid() == 0:
            copy.launcher = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"]
    else:
        copy.query("PRAGMA wal_checkpoint")  # as whoever opens a killed run's record first will do
    before = {path: path.read_bytes() for path in copy.out.iterdir()}
    copy.assert_printed_reports()
    copy.assert_replays(copy.replays()[:1])
    assert {path: path.read_bytes() for path in before} == before
    if read_only:
        assert set(copy.out.iterdir()) == set(before)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["1/class", "1/interrupted"])
def test_a_killed_upgrade_loses_nothing(name, tmp_path, killer):
    @functools.cache
    def killed_at(write):
        """Returns None if grading takes fewer writes."""
        copy = Copy(name, tmp_path / str(write))
        words = [*copy.commands[0]["words"].split(), "--out", "out"]
        done = copy.attempt(*words, LD_PRELOAD=str(killer), KILL_AT_WRITE=str(write))
        assert done.returncode in (0, -signal.SIGKILL), done.stderr
        return copy if done.returncode else None

    def is_too_late(write):
        return killed_at(write) is None or killed_at(write).format() == 3

    bound = next(2**power for power in range(20) if is_too_late(2**power))
    last = bisect.bisect(range(bound), False, lo=bound // 2, key=is_too_late) - 1
    assert last > 3, "no kill came while the upgrade was being written"

    # The write numbered `last` is the one that commits the upgrade.
    for write in sorted({1, last // 3, 2 * last // 3, last, last + 1, last + 4}):
        if (copy := killed_at(write)) is None:
            continue
        assert (copy.format() == 3) == (write > last)
        if write <= last + 1:
            copy.assert_printed_reports()
        for command in copy.commands:
            copy.resume(command)
        copy.assert_scores("files" if name in FINISHED else "uninterrupted")
        assert copy.format() == 3


def old_server(folder):
    """Unpacks the folder of a server that was killed, and returns what that had said."""
    shutil.copytree(KEPT / "format-2/server", folder, dirs_exist_ok=True)
    with tarfile.open(folder / "course.tar.xz") as archive:
        archive.extractall(folder)
    return json.loads((folder / "expected/server.json").read_text())


def assert_old_servers_grades(folder, *words):
    run("grade", "assignment.yaml", *words, "--out", "out", cwd=folder)
    assert scores((folder / "out/grades.csv").read_text()) == scores(
        (folder / "expected/grades.csv").read_text()
    )


def test_an_old_servers_folder_is_graded_as_it_is(tmp_path):
    old_server(tmp_path)
    assert "give --roster" in run("grade", "assignment.yaml", "course", cwd=tmp_path, status=2).stderr
    assert_old_servers_grades(
        tmp_path, "course/submissions", "--roster", "roster.csv", "--adjustments", "late.yaml"
    )
    assert len(list(tmp_path.glob("course/attempts/*/class"))) == 6 and not list(tmp_path.rglob("*.journal"))


@pytest.mark.slow
def test_a_killed_upgrade_of_a_servers_folder_loses_nothing(tmp_path, killer):
    flags = "--roster", "roster.csv", "--adjustments", "late.yaml"
    for write in itertools.count(1, 9):
        folder = tmp_path / str(write)
        then = old_server(folder)
        # An address that cannot be used ends it just after the upgrade.
        words = "serve", "assignment.yaml", "--out", "course", "--listen", "nowhere", *flags
        variables = os.environ | {"LD_PRELOAD": str(killer), "KILL_AT_WRITE": str(write)}
        status = run(*words, cwd=folder, env=variables, status=None).returncode
        server = Server(folder, *flags[2:])
        server.kill()
        assert server.tokens == then["tokens"]
        assert_old_servers_grades(folder, "course")
        if status != -signal.SIGKILL:
            break
    assert status == 2 and write > 20


def test_an_old_attempt_that_lost_its_row_is_taken_back(tmp_path):
    old_server(tmp_path)
    with closing(sqlite3.connect(tmp_path / "course/serve.db")) as ledger, ledger:
        ledger.execute("DELETE FROM attempts WHERE number = 6")
    server = Server(tmp_path)
    try:
        assert server.result("ed", 6)["score"] == 60 and server.upload("bo", "pass") == 7
    finally:
        server.kill()


def test_a_killed_servers_folder_opens_whole(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    then = old_server(tmp_path)

    def marks(result):
        return result["score"], [(suite["name"], suite["verdicts"]) for suite in result["suites"]]

    def record_of(standings):
        return {row["id"]: row["wins"] + row["losses"] for row in standings["standings"]}

    server = Server(tmp_path, "--adjustments", "late.yaml")
    try:
        assert server.tokens == then["tokens"]
        for attempt, result in enumerate(then["results"], 1):
            assert marks(server.result(result["id"], attempt)) == marks(result)
            assert "Feedback for" in server.ask(result["id"], f"/attempts/{attempt}").text
        assert server.result("ed", len(then["results"]) + 1)["score"] == 60
        assert 200 in {server.ask(who, "/games/1").status for who in ("ada", "bo", "cy")}
        wait_until(lambda: set(record_of(server.json("staff", "/api/standings")).values()) == {16})
        assert set(record_of(server.json("staff", "/api/standings"))) > set(record_of(then["standings"]))
    finally:
        server.kill()
    stored = b"".join(path.read_bytes() for path in server.out.glob("serve.db*"))
    assert not [token for token in server.tokens.values() if token.encode() in stored]
    assert_old_servers_grades(tmp_path, "course")
