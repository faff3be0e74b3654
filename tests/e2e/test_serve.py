"""`arbiter serve`, as students, staff and strangers meet it."""

import io
import json
import re
import socket
import subprocess
import time
import zipfile

from helpers import PERFECT, ROOT, TAKES_ONE, load_results, pile_player, run, wait_until
from selenium.webdriver.support.ui import Select
from server import CONFIG, ROSTER, multipart, standings


def counted(server):
    return {path.parent.name: path.read_text() for path in server.out.glob("submissions/*/player.py")}


def test_a_students_whole_way(browser, serve, tmp_path):
    def click(selector):
        page = browser.one("html")
        browser.one(selector).click()
        wait_until(lambda: browser.all("html") not in ([page], []) and browser.all("main"))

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
    assert server.result("ada", 2)["score"] == 60 and counted(server) == {"ada": PERFECT}
    browser.driver.refresh()
    click("[name=attempt][value='1']")
    assert counted(server) == {"ada": TAKES_ONE}

    Select(browser.one("[name=against]")).select_by_visible_text("my program")
    click("#play")
    while browser.all("#moves button"):
        click("#moves button:last-of-type")
    assert browser.one("figcaption").text.endswith("won.")

    wait_until(lambda: standings(server, "ada").get("ada", {}).get("losses", 0) > 5)
    click("nav a[href='/ladder']")
    assert "(ada)" in browser.one("tr.mine").text and "ref:boss" in browser.texts("#opponents tbody th")
    click("#games a")
    assert browser.all("figure.replay[tabindex]")


def test_staffs_whole_way(browser, serve):
    server = serve("--adjustments", "late.yaml")
    server.result("ada", server.upload("ada", {"a.py": PERFECT, "b.py": TAKES_ONE}))
    server.result("di", server.upload("cy", PERFECT))
    browser.open(server.link("staff"))
    assert browser.texts("#missing bdi") == ["bo"] and browser.texts("#review a") == ["ada"]
    assert len(browser.all("#students code")) == 3

    def final_scores():
        run(
            "grade",
            "assignment.yaml",
            "course/submissions",
            "--roster",
            "roster.csv",
            "--adjustments",
            "late.yaml",
            cwd=server.folder,
        )
        return {name: result["score"] for name, result in load_results(server.folder / "arbiter-out").items()}

    assert final_scores() == {"ada": None, "bo": 0, "cy": 50, "di": 50}
    Select(browser.one("[name=student]")).select_by_value("di")
    browser.one("[name=until]").send_keys("2200-01-01")
    browser.one("#extend").click()
    wait_until(lambda: len(browser.all("#students code")) == 1)
    assert final_scores() == {"ada": None, "bo": 0, "cy": 100, "di": 100}

    browser.one("#renew").click()
    assert wait_until(lambda: browser.all("#message code"))[0].text == server.link("ada")
    assert server.ask("ada", "/").status == 401


def test_scores_equal_checks_and_a_faulty_program_is_parked(serve):
    server = serve()
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as made:
        made.writestr("work/player.py", TAKES_ONE)
    result = server.result("ada", server.upload("ada", {"work.zip": archive.getvalue(), "empty.txt": ""}))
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
                          ({}, 400), ({"../../links.csv": "x"}, 400), ({"a": "x", "a/b": "x"}, 400)]:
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


def test_a_first_attempt_interrupts_another_students_later_one(serve):
    server = serve("--jobs", "1")
    server.result("ada", server.upload("ada", PERFECT))
    slow = server.upload("ada", pile_player("time.sleep(0.3)"))
    wait_until(lambda: server.json("ada", f"/api/attempts/{slow}")["state"] == "running")
    assert server.result("bo", server.upload("bo", PERFECT))["score"] == 60
    assert server.json("ada", f"/api/attempts/{slow}")["state"] != "done"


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
    assert server.upload("ada", PERFECT) == 1 and counted(server) == {"ada": PERFECT}


def test_the_last_attempt_before_the_deadline_counts(serve, tmp_path):
    server = serve("--adjustments", "late.yaml")
    server.upload("ada", PERFECT)
    submitted = (server.out / "submissions/.handed-in/ada").read_text().splitlines()[0]
    refusal = server.ask("staff", "/extend", "student=ada&until=10/11/2200")
    assert refusal.status == 400 and "2200-11-10" in refusal.text
    assert server.ask("staff", "/extend", f"student=ada&until={submitted.replace('+', '%2B')}").status == 303
    time.sleep(1.1)  # times are kept to the second
    server.upload("ada", TAKES_ONE)
    assert counted(server) == {"ada": PERFECT}


def test_it_needs_a_real_sandbox(tmp_path):
    words = ["serve", "a.yaml", "--roster", "r.csv", "--out", tmp_path, "--sandbox", "none"]
    assert "needs the sandbox" in run(*words, status=2).stderr


def test_the_examples_for_nginx_and_systemd(serve, tmp_path):
    server = serve("--user-header", "X-User")
    page = (ROOT / "docs/serving.md").read_text()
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


def test_submissions_that_are_behind_are_not_graded(serve):
    server = serve()
    obstacle = server.out / "submissions/.handed-in/ada/obstacle"
    obstacle.mkdir(parents=True)
    server.upload("ada", PERFECT)
    words = "grade", "assignment.yaml", "course/submissions"
    assert "lacks an attempt that counts" in run(*words, cwd=server.folder, status=2).stderr
    obstacle.rmdir()
    wait_until(lambda: run(*words, cwd=server.folder, status=None).returncode == 0)
    assert load_results(server.folder / "arbiter-out")["ada"]["score"] == 100
