"""A term in real browsers."""

import base64
import csv
import os
import re
import shutil
import socket
import subprocess

import pytest
from downloads import zipped
from firefox import Firefox
from helpers import BIN, PERFECT, ROOT, TAKES_ONE, wait_until
from server import ESSAY, Server

ENTER, ESCAPE = "\ue007", "\ue00c"
PDF = b"""%PDF-1.1
1 0 obj <</Type /Catalog /Pages 2 0 R>> endobj
2 0 obj <</Type /Pages /Kids [3 0 R] /Count 1>> endobj
3 0 obj <</Type /Page /Parent 2 0 R /MediaBox [0 0 200 100] /Contents 4 0 R
  /Resources <</Font <</F <</Type /Font /Subtype /Type1 /BaseFont /Helvetica>>>>>>>> endobj
4 0 obj <</Length 42>> stream
BT /F 14 Tf 20 50 Td (Two variables) Tj ET
endstream endobj
trailer <</Root 1 0 R>>
"""


@pytest.fixture(params=["chromium", "firefox"])
def either(request, tmp_path):
    if request.param == "chromium":
        yield request.getfixturevalue("chromium")
    elif shutil.which("firefox-esr"):
        started = Firefox(tmp_path / "profile")
        yield started
        started.quit()
    else:
        pytest.skip("firefox-esr is not installed")


@pytest.fixture
def guides_server(tmp_path, monkeypatch):
    """The course that docs/guides/term.md begins with."""
    monkeypatch.setenv("PATH", f"{BIN}:{os.environ['PATH']}")
    begin, serve = re.search(
        r"```sh\n(.*?)(arbiter serve .*?)\n```", (ROOT / "docs/guides/term.md").read_text(), re.S
    ).groups()
    subprocess.run(["bash", "-ec", begin], cwd=tmp_path, check=True, capture_output=True)
    assert serve == "arbiter serve course.yaml --out server"
    server = Server(tmp_path / "term")
    yield server
    server.kill()


def test_the_guide_from_the_first_link_to_the_import(either, guides_server, tmp_path):
    browser, server = either, guides_server
    home = f"http://127.0.0.1:{server.port}"

    def visit(who, path=""):
        browser.open(server.link(who))
        wait_until(lambda: browser.all("nav"))
        if path:
            browser.open(home + path)

    def press(keys):
        browser.one("body").send_keys(keys)

    def hand_in(assignment, path):
        browser.click(f"a[href='/assignments/{assignment}/']")
        browser.one("[type=file]").send_keys(str(path))
        browser.click("#send")
        wait_until(lambda: browser.evaluate("!!document.querySelector('.suites')"))

    sample = ROOT / "submissions/ai-assignment/all-correct"
    files = {str(path.relative_to(sample)): path.read_bytes() for path in sample.rglob("*.java")}
    (tmp_path / "work.zip").write_bytes(zipped(files | {"answers.pdf": PDF}))
    visit("ada")
    hand_in("ai", tmp_path / "work.zip")
    assert browser.texts("#attempt b") == ["Attempt 1 of 1"]
    browser.click("nav a")
    hand_in("cup", server.folder / "cup/starters/player.py")
    server.upload("bo", {"answers.txt": "Three variables."}, "/assignments/ai")

    visit("lee", "/assignments/ai/")
    browser.click("a[href$='marking/scheduling']")
    browser.click("#next")
    assert (
        browser.texts("#label") == ["ada"] and browser.all("iframe") and browser.all(".source .hljs-keyword")
    )
    # Lee has Ada's open, so Max is given Bo's.
    visit("max", "/assignments/ai/marking/scheduling/next")
    assert browser.texts("#label") == ["bo"]
    press("1c")
    browser.one("textarea").send_keys("Give the constraints." + ESCAPE)
    browser.leave_by(lambda: press(ENTER))
    assert browser.texts("#notice") == ["The mark is saved. Others have the rest open."]
    visit("lee", "/assignments/ai/marking/scheduling/next")
    press("12")
    browser.one("#again button").click()
    browser.click("#save")
    browser.open(home + "/assignments/ai/marking/constraints/next")
    press("1")
    browser.one("[data-file='csp/CSPZebra.java'] li:nth-child(3) code").click()
    browser.one(".source input").send_keys("Is each value used once?")
    assert browser.texts("#sum") == ["1.5"]
    browser.click("#save")

    visit("kim", "/assignments/ai/publish")
    assert browser.texts("#unscored a") == ["bo"]
    browser.click("#publish")
    visit("ada")
    wait_until(lambda: browser.open(home) or browser.all("a.grade"))
    browser.click("a.grade")
    assert browser.texts("#grade b") == ["6.5 of 7.5"]
    assert (
        "line 3: Is each value used once?" in browser.texts("main")[0]
        and "Give the constraints." in browser.texts("main")[0]
    )
    browser.one("details summary").click()
    browser.one("#ask textarea").send_keys("They are, further down.")
    browser.one("#ask option:last-child").click()
    browser.click("#ask button")

    visit("max", "/assignments/ai/regrades")
    browser.one(".regrade textarea").send_keys("So they are.")
    browser.one(".regrade [name=score]").send_keys("2.5")
    browser.click(".regrade button")
    visit("ada", "/assignments/ai/grade")
    wait_until(
        lambda: browser.open(home + "/assignments/ai/grade") or browser.texts("#grade b") == ["7.5 of 7.5"]
    )
    assert "So they are." in browser.texts(".change")[0]

    visit("kim", "/assignments/cup/publish")
    browser.click("#publish")
    wait_until(lambda: browser.evaluate("document.querySelector('#shown b')?.textContent") == "3")
    browser.open(home + "/gradebook")
    cup = float(browser.texts("#gradebook td")[1])
    browser.one("#export [value=canvas]").click()
    address = browser.evaluate(
        "(form => form.action + '?' + new URLSearchParams(new FormData(form)))(document.forms[0])"
    )
    rows = csv.DictReader(server.ask("kim", address.removeprefix(home)).text.splitlines())
    totals = {row["ID"]: float(row["Introduction to AI"]) for row in rows if row["ID"]}
    assert totals == {"ada": pytest.approx(40 + 0.6 * cup, abs=0.01), "cy": 0}


def test_two_markers_never_overwrite_each_other(browser, serve_term, tmp_path):
    (tmp_path / "essay.yaml").write_text(ESSAY.replace("manual: true", "manual: true, anonymous: true"))
    server = serve_term()
    server.upload("ada", {"a.txt": "An essay."}, "/assignments/essay")
    browser.open(server.link("lee"))
    wait_until(lambda: browser.all("nav"))
    for page in "/marking/report", "/marking/report/next":
        browser.open(f"http://127.0.0.1:{server.port}/assignments/essay{page}")
        assert not re.search(r"\bada\b", browser.one("body").text, re.I)
    browser.click("#save")
    assert "type 0" in browser.one("#objection").text
    browser.one("body").send_keys("12c")
    browser.one("textarea").send_keys("Lee's view")
    marks = "/api/assignments/essay/marks"
    server.post("max", marks, student="ada", task="report", items={"Style": 1}, comment="Max's view")
    browser.click("#save")
    assert "max marked this" in browser.one("#objection").text and "Max's view" in browser.one("#marked").text
    assert browser.one("textarea").text == "Lee's view" and browser.texts("#sum") == ["10"]
    browser.click("#save")
    assert browser.texts("#pieces td") == ["10 of 10", "lee "]
    assert all("Failed to load resource" in entry["message"] for entry in browser.complaints())


def test_uploaded_files_never_run_as_the_sites_pages(browser, serve_term):
    server = serve_term()
    script = "<script>document.title = 'ran'</script>"
    files = {
        "a.html": script,
        "b.svg": f"<svg xmlns='http://www.w3.org/2000/svg'>{script}</svg>",
        "c.pdf": script,
        "d.html": "%PDF-" + script,
        "e.html": "GIF8" + script,
        "f<script>.js": "</code>" + script,
    }
    attempt = server.upload("ada", files, "/assignments/essay")
    browser.open(server.link("kim"))
    wait_until(lambda: browser.all("nav"))
    browser.open(f"http://127.0.0.1:{server.port}/attempts/{attempt}/files")
    assert browser.evaluate("document.title") == "Essay" and script in browser.texts(".source code")
    links = [link.get_attribute("href") for link in browser.all(".file a")]
    assert len(links) == len(files)
    for link in links:
        headers = server.ask("kim", link.partition(str(server.port))[2]).headers
        assert headers["X-Content-Type-Options"] == "nosniff"
        assert headers["Content-Type"] in ("application/pdf", "image/gif", "application/octet-stream")
        assert re.match("sandbox|script-src 'none'", headers["Content-Security-Policy"])
    browser.open(next(link for link in links if "e.html" in link))
    assert browser.evaluate("document.title") != "ran"
    browser.complaints()


def test_staff_find_a_student_and_see_what_changed_and_who_copied(browser, serve_term):
    server = serve_term()
    program = (ROOT / "harness/kits/starters/games/isolation/samples/searcher.py").read_text()
    copy = program.replace("depth", "plies")
    for who, text in ("ada", TAKES_ONE), ("ada", PERFECT), ("bo", program), ("cy", copy):
        server.upload(who, text, "/assignments/piles")
    browser.open(server.link("lee"), width=360)
    wait_until(lambda: browser.all("nav"))
    browser.click("a[href='/assignments/piles/']")
    browser.one("[type=search]").send_keys("ÁDA sample")
    assert browser.texts("#students th a") == ["ada"]
    browser.click("#students th a")
    assert "the last that is on time" in browser.one("#why").text
    browser.click("#attempts a[href$=files]")
    assert [line.strip("- ") for line in browser.texts(".diff .removed")] == ["take = 1"]
    assert browser.evaluate("document.documentElement.scrollWidth") <= 360
    browser.open(f"http://127.0.0.1:{server.port}/assignments/piles/publish")
    browser.click("#grade")
    wait_until(
        lambda: "were graded at" in browser.evaluate("document.getElementById('state')?.textContent ?? ''")
    )
    browser.open(f"http://127.0.0.1:{server.port}/assignments/piles/similarity")
    assert browser.texts("#pairs a")[0] == "bo and cy"
    browser.click("#pairs a")
    assert any("plies" in line for line in browser.texts(".same"))


def test_behind_nginx_with_sign_on_and_a_path(browser, serve_term, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    server = serve_term("--user-header", "X-User", "--url", f"http://127.0.0.1:{port}/ai")
    folders = "".join(
        f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    (tmp_path / "nginx.conf").write_text(f"""daemon off; master_process off; pid pid; events {{}}
        http {{ access_log off; {folders} server {{ listen 127.0.0.1:{port}; location /ai/ {{
            auth_basic Campus; auth_basic_user_file passwords; proxy_set_header X-User $remote_user;
            proxy_pass http://127.0.0.1:{server.port}; }} }} }}""")
    (tmp_path / "passwords").write_text("ada@example.edu:{PLAIN}a\nkim:{PLAIN}k\n")
    nginx = subprocess.Popen(["/usr/sbin/nginx", "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"])
    (tmp_path / "player.py").write_text(PERFECT)

    def sign_on(user):
        header = {"Authorization": "Basic " + base64.b64encode(user).decode()} if user else {}
        browser.driver.execute_cdp_cmd("Network.setExtraHTTPHeaders", {"headers": header})

    def stays_below_the_path():
        addresses = browser.evaluate(
            "[...document.querySelectorAll('a, form')].map(it => it.href ?? it.action)"
        )
        return all(address.startswith(f"http://127.0.0.1:{port}/ai/") for address in addresses)

    try:
        wait_until(lambda: (tmp_path / "pid").exists())
        sign_on(b"ada@example.edu:a")
        browser.open(f"http://127.0.0.1:{port}/ai/")
        browser.click(".assignment a")
        browser.one("[type=file]").send_keys(str(tmp_path / "player.py"))
        assert stays_below_the_path()
        browser.click("#send")
        assert server.result("ada", 1)["score"] == 60 and stays_below_the_path()
        sign_on(b"kim:k")
        browser.open(server.link("kim"))
        wait_until(lambda: browser.all(".assignment a"))
        for link in ".assignment a", "#students th a", "#attempts a[href$=files]":
            browser.click(link)
            assert stays_below_the_path()
        assert browser.all(".hljs-keyword")
    finally:
        sign_on(b"")
        nginx.terminate()
        nginx.wait()
