"""The benchmark's rows for every command, route and page, on a usual class and on one ten times as large."""

import re
import statistics
import subprocess

from serving import Server, timed
from workshop import BUILD

SIZES = 40, 400
CONFIG = """\
title: Heaps
tasks:
  - name: heaps
    game: heap-nim
    tell: [legal]
    suites:
      - {name: some, heaps: [[1..3, 4, 6]], points: 6}
      - {name: proof, heaps: [2, 3, 4], prove: true, hidden: true}
    tournament: {format: swiss, rounds: 3, heaps: [3, 4, 5], include: random}
"""
REPORT = "  - {name: report, manual: true, rubric: {Analysis: 4}}\n"
PLAYER = """\
import sys
for line in sys.stdin:
    if line.startswith("legal"):
        moves = line[6:].strip().split("\\t")
    if line.startswith("turn"):
        print(moves[%d %% len(moves)], flush=True)
"""
FORMATS = "text json csv html junit canvas feedback similarity similarity-page".split()
COMMANDS = [
    "init kalah made",
    "kit assignment.yaml kit",
    "doctor",
    "check assignment.yaml class/s1.py",
    "gradescope assignment.yaml",
    "grade assignment.yaml class --out out --dry-run",
    "grade assignment.yaml class --out out --roster roster.csv",
    "grade assignment.yaml class --out out",
    "tournament assignment.yaml class --out out --roster roster.csv",
    "tournament assignment.yaml class --out out",
    *(f"report out --format {name}" for name in FORMATS),
    "report out --release",
    "replay out s1/heaps/some/1",
    "replay out s1/heaps/some/1 --rerun",
    "rate out/games.csv",
    "play heap-nim --against class/s1.py --tell legal --seat second",
    "solve heap-nim",
]
PAGES = ["report/index.html", "report/tournament.html", "feedback/s1.html"]
ROUTES = {
    "s1": "/ /attempts/2 /api/attempts/2 /kit.zip /ladder /api/standings "
    "/play?against=random&seed=1 /grade /api/grade",
    "staff": "/ /people /gradebook /api/gradebook.csv /attempts/2/files /attempts/2/marking/report "
    "/students/s1 /marking/report /regrades /similarity /publish",
}


def time_commands(folder, students):
    (folder / "class").mkdir(parents=True)
    (folder / "assignment.yaml").write_text(CONFIG)
    (folder / "roster.csv").write_text("ID\n" + "".join(f"s{number}\n" for number in range(students)))
    for number in range(students):
        (folder / f"class/s{number}.py").write_text(PLAYER % number)
    for command in COMMANDS:
        words = [BUILD / "bin/arbiter", *command.split()]
        lines = b"3 4 5\n" * (students if command.startswith("solve") else 0)
        done = []
        seconds = timed(
            lambda: done.append(subprocess.run(words, cwd=folder, input=lines, capture_output=True))
        )
        assert done[0].returncode == int(command.startswith("check")), done[0].stderr
        yield f"`{command}`", seconds


def time_pages(folder):
    from browser import Browser

    browser = Browser()
    try:
        browser.open(folder / "out" / PAGES[-1])
        for page in PAGES:
            yield f"opening `{page}`", timed(lambda: browser.open(folder / "out" / page))
    finally:
        browser.driver.quit()


def time_routes(folder, students):
    (folder / "assignment.yaml").write_text(CONFIG + REPORT)
    server = Server(folder)
    try:
        hand_ins = [(f"s{number}", PLAYER % number) for number in range(students)]
        yield "`POST /api/attempts`", statistics.median(
            timed(lambda: server.upload(*one)) for one in hand_ins
        )
        server.result("staff", students)

        def mark(who):
            server.post("staff", "/api/marks", student=who, task="report", items={"Analysis": 4})

        yield "`POST /api/marks`", statistics.median(timed(lambda: mark(who)) for who, _ in hand_ins)
        server.post("staff", "/api/publish")
        yield "publishing", timed(lambda: [server.ask("staff", "/api/gradebook.csv") for _ in range(2)])
        for who, paths in ROUTES.items():
            for path in paths.split():
                assert server.ask(who, path).status == 200, path
                times = [timed(lambda: server.ask(who, path)) for _ in range(5)]
                yield f"`GET {path}` as {re.sub('s1', 'a student', who)}", statistics.median(times)
        backup = [BUILD / "bin/arbiter", "backup", "course", "copy"]
        yield "`backup course copy`", timed(
            lambda: subprocess.run(backup, cwd=folder, capture_output=True, check=True)
        )
    finally:
        server.kill()


def wide(bench):
    columns = []
    for students in SIZES:
        folder = bench.folder / f"wide-{students}"
        columns.append(
            [*time_commands(folder, students), *time_pages(folder), *time_routes(folder, students)]
        )
    for (title, usual), (_, large) in zip(*columns):
        bench.say(f"{title}, for {SIZES[0]} students and {SIZES[1]}", f"{usual:.3f} s, {large:.3f} s")


WIDE_ROWS = [wide]
