"""`arbiter serve`, as students, staff and strangers meet it."""

import contextlib
import json
import os
import re
import signal
import socket
import subprocess
import time
from pathlib import Path
from urllib.parse import urlencode

import pytest
from downloads import zipped
from helpers import PERFECT, ROOT, TAKES_ONE, children_of, is_running, pile_player, run, wait_until
from selenium.webdriver.support.ui import Select
from server import CONFIG, ROSTER, multipart, standings


def test_a_students_whole_way(browser, serve, tmp_path):
    click = browser.click
    server = serve()
    browser.open(server.link("ada"), width=360)
    assert (
        browser.one("#statement").text == "Take the <last> chip."
        and "Ada <b>Sample" in browser.one("header").text
    )
    assert (
        browser.evaluate("document.cookie") == ""
        and browser.evaluate("document.documentElement.scrollWidth") <= 360
    )
    (tmp_path / "player.py").write_text(TAKES_ONE)
    browser.one("[type=file]").send_keys(str(tmp_path / "player.py"))
    click("#send")
    wait_until(lambda: browser.all("figure.replay[tabindex]"))
    assert "which loses" in browser.one("main").text

    click("nav a")
    (tmp_path / "player.py").write_text(PERFECT)
    assert (
        subprocess.check_output(
            browser.one("#curl").get_attribute("textContent") + " -s", shell=True, cwd=tmp_path
        )
        == b'{"attempt":2}\n'
    )
    assert server.result("ada", 2)["score"] == 60 and server.exported() == {"ada": PERFECT}
    browser.driver.refresh()
    click("[name=attempt][value='1']")
    assert server.exported() == {"ada": TAKES_ONE}

    Select(browser.one("[name=against]")).select_by_visible_text("my program")
    click("#play")
    click("#moves button")
    after_one = browser.one("[name=moves]").get_attribute("value")
    browser.leave_by(browser.driver.refresh)
    click("#moves button")
    browser.driver.back()
    assert browser.one("[name=moves]").get_attribute("value") == after_one
    while browser.all("#moves button"):
        click("#moves button:last-of-type")
    assert browser.one("figcaption").text.endswith("won.")

    wait_until(lambda: standings(server, "ada").get("ada", {}).get("losses", 0) > 5)
    click("nav a[href='/ladder']")
    assert "(ada)" in browser.one("tr.mine").text and "ref:boss" in browser.texts("#opponents tbody th")
    assert browser.evaluate("(it => it.scrollWidth <= it.clientWidth)(document.querySelector('.scroll'))")
    browser.open(browser.driver.current_url)
    counts = [int(text) for text in browser.texts("#opponents td")]
    assert browser.texts("tr.mine td")[-1] == "–".join(str(sum(counts[at::3])) for at in range(3))
    assert "from a lost start" in browser.one("#games").text
    click("#games a")
    assert browser.all("figure.replay[tabindex]")


def test_staffs_whole_way(browser, serve):
    server = serve("--adjustments", "late.yaml")
    server.result("ada", server.upload("ada", {"a.py": PERFECT, "b.py": TAKES_ONE}))
    server.result("di", server.upload("cy", PERFECT))
    browser.open(server.link("staff"))
    wait_until(lambda: browser.all("nav"))
    assert browser.texts("#missing bdi") == ["bo"] and browser.texts("#review a") == ["ada"]
    assert len(browser.all("#students code")) == 3

    assert server.scores() == {"ada": None, "bo": 0, "cy": 50, "di": 50}
    assert browser.one(".due").text == "Due 2020-01-10 23:59 Europe/Sofia."
    browser.click("#students a[href$='/di']")
    browser.one("[name=until]").send_keys("2200-01-01")
    browser.click("#extend")
    browser.click("nav a")
    assert len(browser.all("#students code")) == 1
    assert server.scores() == {"ada": None, "bo": 0, "cy": 100, "di": 100}
    assert "staff gave di until 2200-01-01 23:59 Europe/Sofia" in browser.one("#log").text

    browser.click("nav a[href='/people']")
    browser.click("[name=student][value=ada]")
    assert wait_until(lambda: browser.all("#message code"))[0].text == server.link("ada")
    assert server.ask("ada", "/").status == 401


def test_scores_equal_checks_and_a_faulty_program_is_parked(serve):
    server = serve()
    archive = zipped({"work/player.py": TAKES_ONE})
    result = server.result("ada", server.upload("ada", {"work.zip": archive, "empty.txt": ""}))
    run(
        "check",
        "assignment.yaml",
        server.out / "submissions/ada",
        "--out",
        "checked",
        cwd=server.folder,
        status=1,
    )
    checked = json.loads(run("report", server.folder / "checked", "--format", "json").stdout)["submissions"][
        0
    ]
    assert [(suite["score"], suite["verdicts"]) for suite in result["suites"]] == [
        (suite["score"], suite["verdicts"]) for suite in checked["suites"]]
    server.result("bo", server.upload("bo", pile_player("take = 'hello'")))
    assert re.search("parked: .*hello", server.ask("bo", "/ladder").text) and "bo" not in standings(
        server, "bo"
    )


def test_limits_are_refused_with_their_reason(serve):
    server = serve("--attempts-an-hour", "2")
    for files, status in [({"big": b"x" * 11_000_000}, 413), ({str(name): "x" for name in range(201)}, 413),
                          ({}, 400), ({"../../links.csv": "x"}, 400), ({"a": "x", "a/b": "x"}, 400),
                          ({"a/b": "x", "a": "x"}, 400), ({"player.py": ""}, 400),
                          ({"a/" * 40 + "x": "x"}, 400)]:
        assert server.ask("ada", "/api/attempts", **multipart(files)).status == status
    whole = multipart({"player.py": PERFECT})
    assert server.ask("ada", "/api/attempts", whole["body"][:-40], whole["headers"]).status == 400
    assert (server.upload("cy", PERFECT), server.upload("di", PERFECT)) == (1, 2)
    refused = server.ask("cy", "/api/attempts", **whole)
    assert refused.status == 429 and "2 attempts an hour" in refused.text

    silent = [socket.create_connection(("127.0.0.1", server.port)) for _ in range(257)]
    assert silent[-1].recv(12) == b"HTTP/1.1 503" and silent[0].recv(12) == b"HTTP/1.1 408"
    for connection in silent:
        connection.close()
    assert not list(server.out.glob("uploads/*"))


def test_sleepers_do_not_hold_up_another_student(serve, tmp_path):
    (tmp_path / "assignment.yaml").write_text(CONFIG.replace("4..12", "4..300"))
    server = serve("--jobs", "1")
    slow = {who: server.upload(who, pile_player(f"time.sleep(0.01)  # {who}")) for who in ("ada", "cy")}
    wait_until(lambda: server.json("cy", f"/api/attempts/{slow['cy']}")["state"] == "running")
    assert server.result("bo", server.upload("bo", PERFECT))["score"] == 60
    assert {server.json(who, f"/api/attempts/{slow[who]}")["state"] for who in slow} == {"running"}


def test_a_ladder_game_gives_way_to_an_attempt(serve, tmp_path):
    # Practice has five of the starts, and the first is not among them. There, these two sleep for good.
    (tmp_path / "assignment.yaml").write_text(
        "tasks: [{game: fibonacci-nim, limits: {time: 1s, idle: 900s}, tournament: {n: [50, 60..68]}}]"
    )
    server = serve("--jobs", "1")
    for who in "ada", "bo":
        server.result(
            who, server.upload(who, pile_player(f"time.sleep(900 * (most == chips - 1 == 49))  # {who}"))
        )

    def is_asleep():
        before = standings(server, "ada")
        time.sleep(1.5)
        return before == standings(server, "ada")

    wait_until(is_asleep)
    assert standings(server, "ada")["ada"]["wins"] + standings(server, "ada")["ada"]["losses"] < 20
    assert server.result("cy", server.upload("cy", PERFECT))["status"] == "graded"


def test_an_attempt_survives_a_kill_and_edits(serve):
    server = serve()
    attempt = server.upload("ada", PERFECT)
    server.kill()
    server.start()
    assert server.result("ada", attempt)["score"] == 60
    (server.folder / "assignment.yaml").write_text(CONFIG.replace("points: 60", "pionts: 60"))
    wait_until(lambda: "pionts" in server.ask("staff", "/").text)
    assert server.result("bo", server.upload("bo", PERFECT))["score"] == 60
    (server.folder / "roster.csv").write_text(ROSTER + "ed,Ed Sample,,\n")
    (server.folder / "assignment.yaml").write_text(CONFIG.replace("points: 60", "points: 70"))
    wait_until(lambda: server.result("ada", attempt)["score"] == 70)
    assert server.link("ed") and "pionts" not in server.ask("staff", "/").text


def test_an_upload_that_the_disk_cannot_take_is_not_acknowledged(serve):
    server = serve(prefix=["prlimit", "--fsize=6000000"])
    assert server.ask("ada", "/api/attempts", **multipart({"book": b"x" * 8_000_000})).status == 503
    assert server.upload("ada", PERFECT) == 1 and server.exported() == {"ada": PERFECT}


def test_the_last_attempt_before_the_deadline_counts(serve, tmp_path):
    server = serve("--adjustments", "late.yaml")
    server.upload("ada", PERFECT)
    submitted = server.result("ada", 1)["submitted"]
    refusal = server.ask("staff", "/extend", "student=ada&until=10/11/2200")
    assert refusal.status == 400 and "2200-11-10" in refusal.text
    assert server.ask("staff", "/extend", f"student=ada&until={submitted.replace('+', '%2B')}").status == 303
    time.sleep(1.1)  # times are kept to the second
    server.upload("ada", TAKES_ONE)
    assert server.exported() == {"ada": PERFECT}


def test_it_needs_a_real_sandbox(tmp_path):
    words = ["serve", "a.yaml", "--roster", "r.csv", "--out", tmp_path, "--sandbox", "none"]
    assert "needs the sandbox" in run(*words, status=2).stderr


def test_the_examples_for_nginx_and_systemd(serve, tmp_path):
    server = serve("--user-header", "X-User")
    page = (ROOT / "docs/reference/serving.md").read_text()
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    site = page.split("```nginx\n")[1].partition("```")[0].replace("443", f"127.0.0.1:{port}")
    site = site.replace("8080", str(server.port)).replace("/etc/nginx", str(tmp_path))
    folders = "".join(
        f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    (tmp_path / "nginx.conf").write_text(
        "daemon off; master_process off; pid pid; events {}"
        f"http {{ access_log access.log; {folders} {site} }}"
    )
    (tmp_path / "passwords").write_text("ada@example.edu:{PLAIN}a\nstaff:{PLAIN}s\n")
    subprocess.run(
        "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test -keyout games.key -out games.crt".split(),
        cwd=tmp_path,
        check=True,
        capture_output=True,
    )
    nginx = subprocess.Popen(["/usr/sbin/nginx", "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"])

    def curl(user, path, *flags):
        return subprocess.run(
            [
                "curl",
                "-sk",
                "--noproxy",
                "*",
                *["-u", user] * bool(user),
                *flags,
                f"https://127.0.0.1:{port}{path}",
            ],
            capture_output=True,
            text=True,
            cwd=tmp_path,
        ).stdout

    try:
        assert "Ada &lt;b&gt;" in wait_until(lambda: curl("ada@example.edu:a", "/", "-H", "X-User: bo"))
        assert "personal link" in curl("staff:s", "/")
        assert "error" in curl("", "/api/standings", "-H", "X-User: bo")
        assert "attempt" in curl(
            "", "/api/attempts", "-H", f"Authorization: Bearer {server.tokens['bo']}", "-F", "file=@boss.py"
        )
        assert "Set-Cookie" in curl("", f"/link/{server.tokens['bo']}", "-i")
    finally:
        nginx.terminate()
        nginx.wait()
    assert server.tokens["bo"] not in (tmp_path / "access.log").read_text()
    command = re.search(r"ExecStart=\S+ (.*)", page)[1].split()
    assert "cannot read" in run(*command, cwd=tmp_path / "course/uploads", status=2).stderr


def test_a_folder_of_staffs_own_in_the_export_is_neither_lost_nor_passed_over(serve):
    server = serve()
    (server.out / "submissions/ada").mkdir()
    (server.out / "submissions/ada/emailed.py").write_text(PERFECT)
    words = "grade", "assignment.yaml", "course/submissions"
    assert "no attempt of the server's" in run(*words, cwd=server.folder, status=2).stderr
    server.upload("ada", TAKES_ONE)
    assert "is in the way" in server.ask("staff", "/").text
    (server.out / "submissions/ada").rename(server.folder / "emailed")
    wait_until(lambda: "is in the way" not in server.ask("staff", "/").text)
    assert server.exported() == {"ada": TAKES_ONE} and (server.folder / "emailed/emailed.py").exists()


def test_a_game_by_hand_has_one_process_in_its_true_seat(serve):
    server = serve()
    # It takes one more with each turn of its process, and fails if it is told that it is first.
    counter = """import sys
turns = 0
for line in sys.stdin:
    seat = line.split()[2] if line.startswith("game") else seat
    if line.startswith("turn"):
        turns += 1
        print(min(turns, *map(int, line.split()[1:])) if seat == "second" else "first", flush=True)
"""
    server.result("ada", server.upload("ada", counter))

    def moves_after(moves, move):
        form = urlencode({"against": "my program", "seat": "first", "moves": moves, "move": move})
        return re.search('name="moves" value="(.*?)"', server.ask("ada", "/play", form).text)[1]

    assert moves_after("", "") == "" and moves_after("", "1") == "1\t1"
    assert moves_after("1\t1", "1") == "1\t1\t1\t2"
    # Going back, or a restart, leads a new process to the same point.
    assert moves_after("1\t1", "2") == "1\t1\t2\t2"
    server.kill()
    server.start()
    assert moves_after("1\t1", "99") == "1\t1" and moves_after("1\t1", "1") == "1\t1\t1\t2"


def test_a_worker_that_dies_is_replaced(serve):
    server = serve()
    (worker,) = children_of(server.process.pid)
    os.kill(worker, signal.SIGKILL)
    assert server.result("ada", server.upload("ada", PERFECT))["score"] == 60
    assert "was killed by SIGKILL" in server.ask("staff", "/").text
    (worker,) = children_of(server.process.pid)
    server.process.terminate()
    assert server.process.wait() == 130 and not is_running(worker)


def test_an_attempt_that_ends_each_worker_gets_no_score_and_stops_no_other(serve):
    server = serve()
    attempt = server.upload("ada", pile_player("time.sleep(0.3)"))

    def has_a_referee(pid):
        with contextlib.suppress(OSError):
            return any(
                b"--serve" in Path(f"/proc/{child}/cmdline").read_bytes() for child in children_of(pid)
            )

    for _ in range(3):
        worker = wait_until(lambda: list(filter(has_a_referee, children_of(server.process.pid))))[0]
        os.kill(worker, signal.SIGKILL)
        wait_until(lambda: not is_running(worker))
    assert server.result("ada", attempt)["status"] == "judge_error"
    assert server.result("bo", server.upload("bo", PERFECT))["score"] == 60


def test_pages_and_uploads_go_on_while_an_edit_loads(serve):
    server = serve()
    os.mkfifo(server.folder / "slow.txt")
    (server.folder / "assignment.yaml").write_text(CONFIG.replace("task.md", "slow.txt"))
    wait_until(lambda: len(children_of(server.process.pid)) == 2 or "not in use" in server.log.read_text())
    assert server.result("ada", server.upload("ada", PERFECT))["score"] == 60
    assert "the &lt;last&gt; chip" in server.ask("ada", "/").text


def test_an_edit_is_taken_up_once_its_file_comes_and_its_warnings_are_shown(serve):
    server = serve()
    server.edit(
        "assignment.yaml", CONFIG.replace("n: 4..12", "positions: more.txt").replace("secret: sesame", "")
    )
    assert "more.txt" in server.ask("staff", "/").text
    (server.folder / "more.txt").write_text("4 3")
    wait_until(lambda: "more.txt" not in server.ask("staff", "/").text)
    assert server.result("ada", server.upload("ada", PERFECT))["suites"][0]["verdicts"] == {"pass": 1}
    server.edit("assignment.yaml", CONFIG.replace("task.md", "task.md\nstarters: /etc/passwd"))
    assert all(
        "no kit to download" in text for text in (server.ask("staff", "/").text, server.log.read_text())
    )


def test_only_what_counts_keeps_its_unpacked_files(serve):
    server = serve()
    heavy = zipped({"player.py": PERFECT + "# 'book.bin'", "book.bin": bytes(30_000_000)})
    assert server.result("ada", server.upload("ada", {"hw.zip": heavy}))["score"] == 60
    server.result("ada", server.upload("ada", TAKES_ONE))

    def megabytes():
        return int(subprocess.run(["du", "-sm", server.out], capture_output=True).stdout.split()[0])

    wait_until(lambda: megabytes() < 15)
    # Its program is built anew under the same name, which the referees must not mistake for the old.
    assert server.ask("ada", "/choose", "attempt=1").status == 303
    wait_until(lambda: standings(server, "ada").get("ada", {}).get("wins", 0) >= 6)
    assert standings(server, "ada")["ada"]["forfeits"] == 0


@pytest.mark.slow
def test_only_an_upload_that_stalls_is_cut_off(serve):
    server = serve()
    upload = multipart({"player.py": PERFECT, "book": bytes(140_000)})
    head = "".join(f"{name}: {value}\r\n" for name, value in upload["headers"].items())
    head += f"Authorization: Bearer {server.tokens['ada']}\r\nContent-Length: {len(upload['body'])}\r\n"
    steady, stalled = (socket.create_connection(("127.0.0.1", server.port)) for _ in range(2))
    with steady, stalled:
        for connection in steady, stalled:
            connection.sendall(f"POST /api/attempts HTTP/1.1\r\nHost: x\r\n{head}\r\n".encode())
        for start in range(0, len(upload["body"]), 2200):
            steady.sendall(upload["body"][start:start + 2200])
            time.sleep(1)
        assert (steady.recv(12), stalled.recv(12)) == (b"HTTP/1.1 201", b"HTTP/1.1 408")


def test_students_see_the_versions_that_their_programs_run_with(serve, tmp_path):
    config = tmp_path / "assignment.yaml"
    config.write_text("libraries: {python: [json]}\n" + config.read_text())
    assert re.search(r"Programs run with python 3\.[\d.]+: json 2\.", serve().ask("ada", "/").text)
