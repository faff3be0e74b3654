#!/usr/bin/env python3
"""Makes records from their inputs, with the `arbiter` on PATH. See README.md."""

import csv
import json
import re
import shutil
import sqlite3
import subprocess
import sys
import tarfile
from contextlib import closing
from pathlib import Path

RECORDS = Path(__file__).resolve().parent
COURSE = Path("/srv/course")
OUT = COURSE / "out"
FILES = ["results.json", "grades.csv", "standings*", "games*.csv", "feedback/*.txt"]
GAME_IDS = """
    SELECT submission || '/' || task || '/' || name || '/' || number FROM programs JOIN suites USING (task)
    JOIN trials ON program_key = programs.key AND suite_key = suites.key JOIN games ON trial = trials.id
    ORDER BY submission, task, position, number"""


def arbiter(*words, status=0):
    done = subprocess.run(["arbiter", *words], cwd=COURSE, capture_output=True)
    assert status in (None, done.returncode), done
    return done.stdout


def query(sql, out=OUT, mode="rw"):
    with closing(sqlite3.connect(f"file:{out}/run.db?mode={mode}", uri=True)) as record:
        return [row[0] for row in record.execute(sql)]


def run_commands(*flags, out="out"):
    for command in json.loads((COURSE / "commands.json").read_text()):
        arbiter(*command["words"].split(), "--out", out, *flags, status=command.get("status", 0))


def shrink():
    for sql in "PRAGMA journal_mode = DELETE; PRAGMA page_size = 1024; VACUUM", "PRAGMA journal_mode = WAL":
        with closing(sqlite3.connect(OUT / "run.db")) as record:
            record.executescript(sql)


def kill_after(command, batches, condition):
    """Kills the command once the record has that many batches of trials that meet the condition."""
    count = f"SELECT count(*) FROM batches JOIN trials ON trial = id WHERE {condition}"
    words = ["arbiter", command, "assignment.yaml", "class", "--out", "out", "--jobs", "1"]
    with subprocess.Popen(words, cwd=COURSE, stderr=subprocess.DEVNULL) as process:
        while not (OUT / "run.db-wal").exists() or query(count, mode="ro")[0] < batches:
            assert process.poll() is None
        process.kill()


def copy_of_record(name):
    (COURSE / name).mkdir()
    for file in OUT.glob("run.db*"):
        shutil.copy(file, COURSE / name)
    return COURSE / name


def replays(out):
    ids = query(GAME_IDS, out)
    for table in sorted(out.glob("games*.csv")):
        ids += [row["game"] for row in csv.DictReader(table.read_text().splitlines()) if row["game"]]
    return {id: arbiter("replay", out, id).decode() for id in ids}


def without_repetition(texts):
    """Of the games in one suite or match that end alike, only the first keeps its text."""
    seen = set()
    for id, text in texts.items():
        ending = re.findall(r"^\S+: (\w+) \(|^(warning):", text, re.MULTILINE)
        kind = (id.rpartition("/")[0], *ending)
        texts[id] = "" if kind in seen else text
        seen.add(kind)
    return texts


def keep_replays(texts, path):
    path.write_text("".join(f"=== {id}\n{text}" for id, text in texts.items()))


def keep_files(out, folder, patterns=FILES):
    for file in (file for pattern in patterns for file in out.glob(pattern)):
        copy = folder / file.relative_to(out)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, copy)


def make_class(expected):
    # Ada's first attempt does not compile, so the record's second run is a regrade.
    ada = COURSE / "download/sampleada_101_501_player.c"
    source = ada.read_text()
    ada.write_text(source.replace(";", "", 1))
    run_commands()
    ada.write_text(source)
    run_commands()
    arbiter("report", "out", "--release")
    copy_of_record("regraded")
    words = "grade assignment.yaml download --out regraded --adjustments regrade.yaml".split()
    (expected / "regrade.txt").write_bytes(arbiter(*words))


def make_interrupted(expected):
    run_commands(out="whole")
    keep_files(COURSE / "whole", expected / "uninterrupted", ["grades.csv", "standings.json", "games.csv"])
    arbiter("grade", "assignment.yaml", "class", "--out", "out", "--only", "cy")
    kill_after("tournament", 1, "suite_key LIKE 'tournament/%' AND suite_key NOT LIKE '%-start'")
    shrink()
    kill_after("grade", 2, "NOT finished AND suite_key NOT LIKE 'tournament/%'")


def make_server(record):
    sys.path.append(str(RECORDS.parent))
    from helpers import wait_until
    from server import Server

    def hand_in(who, name):
        return server.upload(who, (record / "uploads" / f"{name}.py").read_text())

    def standings():
        return server.json("staff", "/api/standings")

    shutil.copytree(record, COURSE)
    server = Server(COURSE, "--adjustments", "late.yaml", "--jobs", "1")
    for who in "ada", "di":
        server.ask("staff", "/extend", f"student={who}&until=2200-01-01")
    server.ask("staff", "/renew", "student=bo")
    server.tokens = {row["id"]: row["token"] for row in server.links()}
    uploads = [
        ("ada", "perfect"),
        ("ada", "illegal"),
        ("bo", "takes-one"),
        ("cy", "takes-one"),
        ("di", "perfect"),
    ]
    results = [server.result(who, hand_in(who, name)) for who, name in uploads]
    server.ask("ada", "/choose", "attempt=1")
    # Each of four players meets the three others on two starts, from both seats.
    wait_until(lambda: [row["wins"] + row["losses"] for row in standings()["standings"]] == [12] * 4)
    expected = {"results": results, "standings": standings(), "tokens": server.tokens}
    hand_in("ed", "perfect")
    server.kill()

    (record / "expected").mkdir()
    (record / "expected/server.json").write_text(json.dumps(expected, indent=1) + "\n")
    with tarfile.open(record / "course.tar.xz", "w:xz") as archive:
        archive.add(server.out, "course")
    flags = "--roster roster.csv --adjustments late.yaml --out out"
    arbiter("grade", "assignment.yaml", "course/submissions", *flags.split())
    keep_files(OUT, record / "expected", ["grades.csv"])
    shutil.rmtree(COURSE)


def make(record):
    expected = record / "expected"
    for file in record.glob("run.db*"):
        file.unlink()
    for folder in expected, COURSE:
        shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(record, COURSE)
    (expected / "printed").mkdir(parents=True)

    special = {"class": make_class, "interrupted": make_interrupted}
    special.get(record.name, lambda expected: run_commands())(expected)
    if record.name != "interrupted":
        shrink()
        keep_files(OUT, expected / "files")
    for file in OUT.glob("run.db*"):
        shutil.copyfile(file, record / file.name)

    out = copy_of_record("read")
    second = json.loads(arbiter("report", out, "--format", "json"))["submissions"][1]["id"]
    formats = ["text", "junit", "canvas", "moodle", "brightspace", f"gradescope --only {second}"]
    for format in formats + (["json", "csv"] if record.name == "interrupted" else []):
        if printed := arbiter("report", out, "--format", *format.split(), status=None):
            (expected / "printed" / format.replace(" --only ", ".")).write_bytes(printed)
    keep_replays(without_repetition(replays(out)), expected / "replays.txt")
    shutil.rmtree(COURSE)


if __name__ == "__main__":
    for name in sys.argv[1:]:
        (make_server if name.endswith("server") else make)(RECORDS / name)
