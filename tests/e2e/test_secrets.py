"""Nothing that is for staff alone, or about a classmate, is in anything that a student can get."""

import io
import json
import os
import re
import shutil
import sqlite3
import subprocess
import zipfile
from contextlib import closing
from unittest.mock import ANY

import pytest
from helpers import BIN, PERFECT, TAKES_ONE, load_results, pile_player, run, wait_until
from server import Server

HIDDEN_POSITION = "7919 4"
FILES = {
    "assignment.yaml": """\
# MARK-comment
secret: MARK-secret
statement: task.md
players: {boss: {program: staff/boss.py}}
tasks:
  - name: pile
    game: fibonacci-nim
    support: [library]
    suites:
      - {name: open, n: 4..7, opponent: random, points: 50}
      - {name: proof, n: 4..7, prove: true, points: 10}
      - {name: exam, positions: staff/exam.txt, hidden: true, points: 30}
    tournament: {n: [6, 7], include: [boss], points: {rank: 10}}
""",
    "task.md": "Take the last chip.",
    "library/words.txt": "HANDED-OUT",
    "staff/boss.py": "# MARK-source\n" + pile_player("print('MARK-stderr', file=sys.stderr)"),
    "staff/exam.txt": f"# MARK-positions\n{HIDDEN_POSITION}\n",
    "samples/solution.py": "# MARK-sample\n" + PERFECT,
    "roster.csv": "ID,Name\nspy,Spy Sample\nMARK-id,MARK-name Sample\n",
    "adjustments.yaml": "students: {MARK-id: {bonus: 1, reason: MARK-reason}}",
    "class/MARK-id.py": "# MARK-classmate\n" + pile_player("print('MARK-thoughts', file=sys.stderr)"),
}
# It tells all that it has been told or can open, and then loses, so that its words are in its feedback.
SPY = """\
import glob, os, re, sys
found = list(os.environ.values())
for pattern in {patterns!r} + [os.path.dirname(sys.argv[0]) + "/**"]:
    for path in glob.glob(pattern, recursive=True):
        try:
            found += re.split("[ ,}}\\n]", open(path, errors="replace").read())
        except OSError:
            pass
told = sorted({{word for word in found if re.fullmatch("(MARK|HANDED)-[A-Za-z]+", word)}})
for line in sys.stdin:
    if line.startswith("turn"):
        print(line, *told, file=sys.stderr, flush=True)
        print(1, flush=True)
"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("ARBITER_SECRET", "MARK-variable")
    spy = SPY.format(patterns=[f"{tmp_path}/**", *(f"{tmp_path}/{name}" for name in FILES)])
    for name, text in (FILES | {"class/spy.py": spy}).items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    return tmp_path


def unzipped(data):
    archive = zipfile.ZipFile(io.BytesIO(data))
    return {name: name + archive.read(name).decode() for name in archive.namelist()}


def assert_no_secret(texts, *more):
    """What was handed out shows that the spy's words do get through."""
    assert "HANDED-OUT" in "".join(texts.values())
    for name, text in texts.items():
        assert not re.findall("|".join([r"MARK-\w+", r"(?<![\w.])7919\b", *more]), text), name


@pytest.mark.parametrize("mode", ["namespaces", "landlock"])
def test_the_kit_and_the_feedback(folder, mode):
    run("kit", "assignment.yaml", "kit", cwd=folder)
    assert_no_secret({path: path.read_text() for path in (folder / "kit").rglob("*") if path.is_file()})
    for command in "grade", "tournament":
        flags = f"--roster roster.csv --adjustments adjustments.yaml --out out --sandbox {mode}"
        run(command, "assignment.yaml", "class", *flags.split(), cwd=folder)
    feedback = {path.name: path.read_text() for path in folder.glob("out/feedback/spy.*")}
    feedback["gradescope"] = run("report", folder / "out", "--format", "gradescope", "--only", "spy").stdout
    shown = json.loads(feedback["gradescope"])
    shown["tests"] = [test for test in shown["tests"] if test.get("visibility", "visible") == "visible"]
    assert_no_secret(feedback | {"gradescope": json.dumps(shown)})
    assert (folder / "out").stat().st_mode & 0o077 == 0

    run("report", folder / "out", "--release")
    assert HIDDEN_POSITION[:4] in (folder / "out/feedback/spy.txt").read_text()


def test_the_servers_pages_log_and_backup(folder):
    server = Server(folder, "--adjustments", "adjustments.yaml")
    try:
        for who in "MARK-id", "spy":
            server.result(who, server.upload(who, (folder / f"class/{who}.py").read_text()))
        wait_until(lambda: len(set(re.findall(r"/games/\d+", server.ask("spy", "/ladder").text))) >= 8)
        games = re.findall(r"/games/\d+", server.ask("spy", "/ladder").text)
        paths = ["/", "/ladder", "/api/standings", *games]
        paths += [f"{prefix}/attempts/{number}" for prefix in ("", "/api") for number in (1, 2)]
        pages = {path: server.ask("spy", path).text for path in paths}
        pages["/play"] = server.ask("spy", "/play", "against=boss&seat=second").text
        assert_no_secret(
            pages | unzipped(server.ask("spy", "/kit.zip").data),
            server.tokens["MARK-id"],
            server.tokens["staff"],
        )

        run("backup", "course", "backup/course", cwd=folder)
    finally:
        server.kill()
    assert (folder / "backup/course/serve.db").stat().st_mode & 0o077 == 0
    for path in server.log, *(path for path in (folder / "backup").rglob("*") if path.is_file()):
        for secret in *server.tokens.values(), "MARK-secret", "MARK-comment", "MARK-source", HIDDEN_POSITION:
            assert secret.encode() not in path.read_bytes(), path

    shutil.rmtree(server.out)
    (folder / "backup/course").rename(server.out)
    token = server.tokens["spy"]
    server.start()
    try:
        assert server.result(token, 2) == json.loads(pages["/api/attempts/2"])["result"] | {"suites": ANY}
        assert server.ask(token, "/play", "against=my+program&seat=second").status == 200
    finally:
        server.kill()


@pytest.mark.parametrize("support, flags, secret", [
    ("staff", [], "staff/"),
    ("staff/exam.txt", [], "exam.txt"),
    ("staff/boss.py", [], "boss.py"),
    ("assignment.yaml", [], "assignment.yaml"),
    ("class", [], "class"),
    ("roster.csv", ["--roster", "roster.csv"], "roster.csv"),
    ("library", ["--out", "library/out"], "library/out"),
    ("linked", [], "exam.txt"),
])
def test_a_secret_among_what_is_handed_out_is_refused(folder, support, flags, secret):
    (folder / "linked").mkdir()
    (folder / "linked/harmless.txt").symlink_to(folder / "staff/exam.txt")
    (folder / "assignment.yaml").write_text(FILES["assignment.yaml"].replace("[library]", f"[{support}]"))
    message = run("grade", "assignment.yaml", "class", *flags, cwd=folder, status=2).stderr
    assert re.search(f"{secret}.*for staff alone", message), message


def test_a_course_inside_a_toolchain_is_refused(course):
    subprocess.run(["/usr/bin/python3", "-m", "venv", "--without-pip", course.folder / "env"], check=True)
    course.submit("ada.py", PERFECT)
    course.config = course.folder / "env/lib/assignment.yaml"
    course.write_config("tasks: [{game: nim, suites: [{n: 4}]}]\nlanguages: {python: {tool: ../bin/python}}")
    assert "submissions could read" in course.run(status=2).stderr


@pytest.mark.skipif(os.geteuid() != 0, reason="mounting needs root")
@pytest.mark.parametrize("mode", ["namespaces", "landlock"])
def test_arbiters_own_players_and_samples_are_out_of_reach_where_it_is_installed(course, mode):
    prefix = course.folder / "prefix"
    subprocess.run(["cmake", "--install", BIN.parent, "--prefix", prefix], check=True, capture_output=True)
    (prefix / "share/other.py").write_text(PERFECT)
    (sample,) = prefix.glob("**/fibonacci-nim/samples/perfect.py")
    course.submit("control.py", "exec(open('/usr/local/share/other.py').read())")
    course.submit("sample.py", f"exec(open('/usr/local/{sample.relative_to(prefix)}').read())")
    course.submit(
        "player.py", "import os\nos.execv('/usr/local/bin/arbiter-player', ['p', 'fibonacci-nim', 'optimal'])"
    )
    course.configure({"n": [7, 9]})
    script = 'mount --bind "$0" /usr/local && exec /usr/local/bin/arbiter "$@"'
    subprocess.run(
        ["unshare", "--mount", "sh", "-c", script, prefix, *course.command("--sandbox", mode)], check=True
    )
    scores = {id: result["score"] for id, result in load_results(course.out).items()}
    assert scores == {"control": 100, "sample": None, "player": None}


def starts_of(out):
    with closing(sqlite3.connect(out / "run.db")) as record:
        return set(record.execute("SELECT start FROM games"))


@pytest.mark.parametrize("secret", ["secret: a phrase", ""])
def test_the_config_without_its_secret_does_not_give_the_hidden_games(course, monkeypatch, secret):
    monkeypatch.delenv("ARBITER_SECRET")
    course.submit(
        "ada.py", "import sys\nfor line in sys.stdin:\n    if line[0] == 't': print('pass', flush=True)"
    )
    suite = "{positions: {count: 5, empty: 6}, single_move: true, hidden: true}"
    tasks = f"tasks: [{{game: othello, suites: [{suite}]}}]"
    drawn = []
    for user, text in ("staff", f"{secret}\n{tasks}"), ("staff", f"{secret}\n{tasks}"), ("student", tasks):
        monkeypatch.setenv("XDG_CACHE_HOME", str(course.folder / user))
        course.write_config(text)
        course.run()
        drawn.append(starts_of(course.out))
        shutil.rmtree(course.out)
    assert drawn[0] == drawn[1] and len(drawn[0] - drawn[2]) == 5


def test_a_hidden_suite_that_chance_has_no_part_in_gets_openings(course):
    course.submit("ada.py", "")
    course.configure({"opponent": "minimax:1", "expect": "draw", "hidden": True}, game="checkers")
    course.run()
    assert len(starts_of(course.out)) == 5


def test_a_visible_proof_shows_no_game_of_a_hidden_suite(course):
    """Only a long run of the greedy opponent's moves makes it fail, so no sample of the proof finds that."""
    fault = "run = 0 if chips == start else (run + 1) * (most == 3 and chips % 4 == 1)\n"
    course.submit("ada.py", pile_player(fault + "take = (run < 20) * (chips % 4)"))
    proof = {"name": "proof", "prove": True, "n": 150}
    course.configure(
        proof, {"n": 150, "opponent": "greedy", "hidden": True}, game="nim", rules={"last_coin": "wins"}
    )
    assert course.grade()["ada"]["score"] == 0
    assert "took 0" not in (course.out / "feedback/ada.txt").read_text()
    run("report", course.out, "--release")
    assert "took 0" in (course.out / "feedback/ada.txt").read_text()


def test_no_page_with_real_ids_outlives_pseudonyms(course):
    for name, player in ("realada", PERFECT), ("realbo", TAKES_ONE), ("realcy", TAKES_ONE):
        course.submit(f"{name}.py", player)
    first = {"name": "a", "game": "fibonacci-nim", "tournament": {"n": 6, "format": "knockout"}}
    second = {"name": "b", "game": "fibonacci-nim", "tournament": {"n": 7}}
    for tasks, flags in ([first, second], []), ([second], ["--pseudonyms"]):
        course.write_config({"tasks": tasks})
        run("tournament", *course.command(*flags)[1:])
    pages = [page for page in (course.out / "report").rglob("*.html") if page.name != "index.html"]
    assert pages and not [page for page in pages if "realada" in page.read_text()]
