"""The benchmark's rows for the server. All of it stays on loopback."""

import concurrent.futures
import contextlib
import os
import random
import sqlite3
import statistics
import subprocess
import sys
import time

from workshop import BUILD, ROOT, peak_mib

sys.path.append(str(ROOT / "tests" / "e2e"))
import helpers  # noqa: E402

helpers.BIN = BUILD / "bin"
from server import Server  # noqa: E402

KIT = ROOT / "harness/kits/starters/games/nim"
PLAYER = (KIT / "samples/perfect.py").read_text()


def nim_server(bench, name, students, *flags):
    folder = bench.folder / name
    folder.mkdir()
    (folder / "assignment.yaml").write_text((KIT / "assignment.yaml").read_text())
    (folder / "roster.csv").write_text("ID\n" + "".join(f"s{number}\n" for number in range(students)))
    return Server(folder, "--attempts-an-hour", "1000", *flags)


def timed(work):
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def rush(bench):
    students = 300
    server = nim_server(bench, "rush", students)

    def again(request):
        for _ in range(600):
            try:
                return request()
            except OSError:
                time.sleep(0.1)

    def hand_in(number):
        time.sleep(max(0, began + number / 6 - time.perf_counter()))
        return f"s{number}", again(lambda: server.upload(f"s{number}", f"{PLAYER}# {number}"))

    try:
        idle = timed(lambda: server.result("s0", server.upload("s0", PLAYER)))
        bench.say("a Python Nim player's feedback on an idle server", f"{idle:.2f} s")
        began = time.perf_counter()
        with concurrent.futures.ThreadPoolExecutor(8) as pool:
            attempts = pool.map(hand_in, range(students))
            for _ in range(2):
                time.sleep(16)
                server.kill()
                server.start()
            attempts = list(attempts)
        pages = []
        while server.json("staff", f"/api/attempts/{attempts[-1][1]}")["state"] != "done" or len(pages) < 50:
            who, attempt = random.choice(attempts)
            pages += [timed(lambda: server.ask(who, path)) for path in ("/", f"/attempts/{attempt}")]
            time.sleep(0.05)
        assert len({attempt for _, attempt in attempts}) == students
        assert all(server.result(who, attempt)["score"] == 70 for who, attempt in attempts)
        bench.say(
            f"{students} uploads in 50 s, with the server killed twice: all graded after",
            f"{time.perf_counter() - began:.0f} s",
        )
        bench.say("95% of pages meanwhile, within", f"{1000 * statistics.quantiles(pages, n=20)[-1]:.0f} ms")
    finally:
        server.kill()


def term(bench):
    seconds = {}
    for students in 300, 3000:
        server = nim_server(bench, f"term-{students}", students)
        try:
            count = students * 10 // 3
            seconds[students] = timed(
                lambda: [server.upload(f"s{number % students}", PLAYER) for number in range(count)]
            )
            server.ask("staff", "/")
            bench.say(
                f"the server's memory with {students} students and {count} attempts",
                f"{peak_mib(server.process.pid):.0f} MiB",
            )
        finally:
            server.kill()
    bench.say(
        "taking in ten times the class and the attempts", f"{seconds[3000] / seconds[300]:.1f} times as long"
    )


def sleepers(bench):
    server = nim_server(bench, "sleepers", 3, "--jobs", "1")
    try:
        server.edit(
            "assignment.yaml", "tasks: [{game: nim, rules: {last_coin: wins}, suites: [{n: 4..300}]}]"
        )
        source = "import sys, time\nfor line in sys.stdin:\n    if line.startswith('turn'):\n        %s"
        for who in "s0", "s1":
            server.upload(who, source % f"time.sleep(1.4); print(1, flush=True)  # {who}")
        waits = []
        for number in range(5):
            time.sleep(1 + random.random())
            player = source % f"print(int(line.split()[1]) % 4 or 1, flush=True)  # {number}"
            waits.append(timed(lambda: server.result("s2", server.upload("s2", player))))
        bench.say("feedback behind two sleepers on one referee, at worst of five", f"{max(waits):.1f} s")
    finally:
        server.kill()


def pages(bench):
    server = nim_server(bench, "pages", 300)

    def page_times(is_going_on):
        times = []
        while is_going_on():
            who = f"s{random.randrange(300)}"
            times += [timed(lambda: server.ask(who, path)) for path in ("/", f"/attempts/{attempts[who]}")]
        return f"{1000 * statistics.quantiles(times, n=20)[-1]:.1f} ms"

    try:
        attempts = {f"s{number}": server.upload(f"s{number}", PLAYER) for number in range(300)}
        server.result("s299", attempts["s299"])
        config = (KIT / "assignment.yaml").read_text()
        suite = "{positions: {count: 100, empty: 14}, single_move: true, hidden: true}"
        (server.folder / "assignment.yaml").write_text(config + "  - {game: othello, suites: [%s]}" % suite)
        bench.say(
            "95% of pages during a reload, within",
            page_times(lambda: " in use" not in server.log.read_text()),
        )
        assert "The edited config is in use" in server.log.read_text()
        (server.folder / "book.bin").write_bytes(os.urandom(10_000_000))
        words = ["curl", "-sf", "--noproxy", "*", "-H", f"Authorization: Bearer {server.tokens['s0']}"]
        words += ["-F", "file=@book.bin", *[f"http://127.0.0.1:{server.port}/api/attempts"] * 20]
        uploads = subprocess.Popen(words, cwd=server.folder, stdout=subprocess.DEVNULL)
        bench.say("95% of pages during uploads of 10 MB, within", page_times(lambda: uploads.poll() is None))
        assert uploads.returncode == 0
        staffs = statistics.median(timed(lambda: server.ask("staff", "/")) for _ in range(20))
        bench.say("the staff's page for 300 students", f"{1000 * staffs:.0f} ms")
    finally:
        server.kill()


def disk(bench):
    server = nim_server(bench, "disk", 300)
    try:
        # Half of each is noise, so that it packs no better than source does.
        sources = [f"{PLAYER}# {os.urandom(len(PLAYER) // 2).hex()}" for _ in range(10_000)]
        for number, source in enumerate(sources):
            server.upload(f"s{number % 300}", source)
    finally:
        server.kill()
    with contextlib.closing(sqlite3.connect(server.out / "serve.db")) as ledger:
        (rows,) = ledger.execute(
            "SELECT sum(pgsize) FROM dbstat WHERE name IN ('attempts', 'log')"
        ).fetchone()
    folders = subprocess.check_output(["du", "-scB1", "attempts", "submissions", "uploads"], cwd=server.out)
    size = sum(map(len, sources))
    bench.say(
        f"10,000 attempts of {size // 10_000} bytes on the disk, with their rows and the export",
        f"{(rows + int(folders.split()[-2])) / size:.2f} times their size",
    )


def whole_term(bench):
    folder = bench.folder / "whole-term"
    folder.mkdir()
    names = [f"a{number}" for number in range(10)]
    report = "  - {name: report, manual: true, rubric: {Analysis: 6, Style: 4}}\n"
    (folder / "nim.yaml").write_text((KIT / "assignment.yaml").read_text() + report)
    (folder / "roster.csv").write_text("ID\n" + "".join(f"s{number}\n" for number in range(1000)))
    (folder / "course.yaml").write_text(
        "title: Term\ntime_zone: Europe/Sofia\nroster: roster.csv\nassignments:\n"
        + "".join(f"  - {{name: {name}, config: nim.yaml, due: 2200-01-01}}\n" for name in names)
    )
    server = Server(folder)

    def students_pages():
        number, name = random.randrange(1000), random.choice(names)
        attempt = attempts[name][number]
        return [(f"s{number}", path) for path in ("/", f"/assignments/{name}/", f"/attempts/{attempt}")]

    def staffs_pages():
        number, name = random.randrange(1000), random.choice(names)
        own = ["/", f"/students/s{number}", "/marking/report", "/marking/report/next", "/publish"]
        paths = ["/", "/gradebook", f"/attempts/{attempts[name][number]}/marking/report"]
        return [("staff", path) for path in paths + [f"/assignments/{name}{path}" for path in own]]

    def within(pages, rounds):
        times = [timed(lambda: server.ask(*page)) for _ in range(rounds) for page in pages()]
        return f"{1000 * statistics.quantiles(times, n=20)[-1]:.1f} ms"

    def shared_mib(pid):
        with open(f"/proc/{pid}/smaps_rollup") as sizes:
            own = next(int(line.split()[1]) for line in sizes if line.startswith("Pss:")) / 1024
        return own + sum(map(shared_mib, helpers.children_of(pid)))

    try:
        attempts = {}
        for name in names:
            attempts[name] = [
                server.upload(f"s{n % 1000}", PLAYER, f"/assignments/{name}") for n in range(5000)
            ][-1000:]
            server.result("staff", attempts[name][-1])
        bench.say(
            "1,000 students, 10 assignments, 50,000 attempts: 95% of students' pages",
            within(students_pages, 500),
        )
        bench.say("95% of staff's pages", within(staffs_pages, 25))
        bench.say("the server's peak memory", f"{peak_mib(server.process.pid):.0f} MiB")
        bench.say(
            "its memory now, with its workers and referees", f"{shared_mib(server.process.pid):.0f} MiB"
        )
        for number in range(1000):
            server.post(
                "staff", "/api/assignments/a0/marks", student=f"s{number}", task="report", items={"Style": 4}
            )
        server.post("staff", "/api/assignments/a0/publish")
        bench.say("publishing one", f"{timed(lambda: server.ask('staff', '/api/gradebook.csv')):.1f} s")
        server.post("staff", "/api/assignments/a0/marks", student="s0", task="report", items={"Style": 3})
        bench.say(
            "a later mark reaching its student",
            f"{timed(lambda: server.ask('s0', '/api/assignments/a0/grade')):.1f} s",
        )
    finally:
        server.kill()


SERVER_ROWS = [rush, sleepers, pages, disk, term, whole_term]
