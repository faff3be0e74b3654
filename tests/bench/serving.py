"""The benchmark's rows for the server. All of it stays on loopback."""

import concurrent.futures
import random
import statistics
import sys
import time

from workshop import BUILD, ROOT, peak_mib

sys.path.append(str(ROOT / "tests" / "e2e"))
import helpers  # noqa: E402

helpers.BIN = BUILD / "bin"
from server import Server  # noqa: E402

KIT = ROOT / "harness/kits/starters/games/nim"
PLAYER = (KIT / "samples/perfect.py").read_text()


def nim_server(bench, name, students):
    folder = bench.folder / name
    folder.mkdir()
    (folder / "assignment.yaml").write_text((KIT / "assignment.yaml").read_text())
    (folder / "roster.csv").write_text("ID\n" + "".join(f"s{number}\n" for number in range(students)))
    return Server(folder, "--attempts-an-hour", "1000")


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


SERVER_ROWS = [rush, term]
