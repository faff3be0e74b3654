"""Who the server takes a request to be from, and what each may reach."""

import fnmatch
import http.client
import re
import socket

import pytest
from helpers import PATIENCE, ROOT, TAKES_ONE, pile_player, wait_until
from server import NOISY, Server, multipart, standings

UPLOAD = multipart({"player.py": TAKES_ONE})
P, E = "/assignments/piles", "/assignments/essay"
ALL, STUDENTS, STAFF, INSTRUCTORS = (200, 200, 200), (200, 403, 403), (404, 200, 200), (404, 403, 200)
STAFFS_FORM, STUDENTS_FORM = (404, 303, 303), (303, 403, 403)
STATUSES = {  # for bo, a TA and an instructor. Attempts 1 and 3 and game 1 are ada's.
    ("/", None): ALL,
    ("/libraries.js", None): STAFF,
    ("/people", None): STAFF,
    ("/renew", b"student=cy"): INSTRUCTORS,
    ("/gradebook", None): STAFF,
    ("/api/gradebook.csv", None): (403, 200, 200),
    ("/attempts/1", None): STAFF,
    ("/api/attempts/1", None): STAFF,
    ("/attempts/2", None): ALL,
    ("/api/attempts/2", None): ALL,
    ("/attempts/1", b"program+pile=player.py"): (404, 403, 403),
    ("/attempts/1/files", None): STAFF,
    ("/attempts/2/file?name=player.py", None): STAFF,
    ("/attempts/3/marking/report", None): STAFF,
    (P + "/", None): ALL,
    (P + "/kit.zip", None): ALL,
    (P + "/ladder", None): ALL,
    (f"/api{P}/standings", None): ALL,
    (P + "/games/1", None): (404, 403, 403),
    (P + "/choose", b"attempt=1"): (404, 403, 403),
    (P + "/play", b"against=boss&seat=second"): STUDENTS,
    (P + "/play?against=boss", None): STUDENTS,
    (P + "/attempts", UPLOAD["body"]): STUDENTS_FORM,
    (f"/api{P}/attempts", UPLOAD["body"]): (201, 403, 403),
    (E + "/grade", None): STUDENTS,
    (f"/api{E}/grade", None): STUDENTS,
    (E + "/regrades", b"task=report&text=Why"): STUDENTS_FORM,
    (f"/api{E}/regrades", b'{"task": "report", "text": "Why"}'): (201, 403, 403),
    (P + "/students/bo", None): STAFF,
    (P + "/extend", b"student=cy&until=2200-02-01"): STAFFS_FORM,
    (P + "/pick", b"student=ada&attempt=1&reason=x"): STAFFS_FORM,
    (P + "/program", b"student=ada&task=pile&withdraw=1"): STAFFS_FORM,
    (P + "/score", b"student=ada&task=pile&score=1&reason=x"): STAFFS_FORM,
    (E + "/marking/report", None): STAFF,
    (E + "/marking/report/next", None): STAFFS_FORM,
    (E + "/marks", b"task=report&attempt=3&item:Style=1"): STAFFS_FORM,
    (f"/api{E}/marks", b'{"student": "ada", "task": "report", "items": {}}'): (403, 200, 200),
    (E + "/regrades", None): STAFF,
    (E + "/answer", b"request=none&text=No"): (404, 400, 400),
    (E + "/similarity", None): STAFF,
    (E + "/similarity/report/ada/bo", None): (404, 404, 404),
    (E + "/publish", None): STAFF,
    (E + "/grading", b"go=1"): STAFFS_FORM,
    (E + "/publish", b"go=1"): (404, 403, 303),
    (f"/api{E}/publish", b"{}"): (403, 403, 202),
    (P + "/withdraw", b"go=1"): (404, 403, 303),
    ("/../serve.db", None): (404, 404, 404),
    ("/attempts/..%2Flinks.csv", None): (404, 404, 404),
    ("/attempts/1/file?name=../../links.csv", None): (404, 404, 404),
    ("/assignments/../links.csv", None): (404, 404, 404),
    ("/links.csv", None): (404, 404, 404),
}


def send(server, path, body, lines):
    """The header's lines go out just as they are given."""
    if body is not None:
        kind = (
            UPLOAD["headers"]["Content-Type"]
            if body is UPLOAD["body"]
            else "application/x-www-form-urlencoded"
        )
        lines = [*lines, f"Content-Type: {kind}", f"Content-Length: {len(body)}"]
    head = "\r\n".join([f"{'GET' if body is None else 'POST'} {path} HTTP/1.1", *lines, "Host: x", "", ""])
    with socket.create_connection(("127.0.0.1", server.port), PATIENCE) as connection:
        connection.sendall(head.encode() + (body or b""))
        response = http.client.HTTPResponse(connection)
        response.begin()
        response.text = response.read().decode(errors="replace")
    return response


def cookie_of(server, who):
    return server.ask(None, "/link/", f"token={server.tokens[who]}").headers["Set-Cookie"].partition(";")[0]


def test_the_walk_has_every_route():
    routes = re.findall(r'\{"(GET|POST)", "([^"]*)', (ROOT / "harness/serve/routes.cpp").read_text())
    walked = [
        ("GET " if body is None else "POST ") + re.sub(rf"{P}|{E}|\?.*", "", path) for path, body in STATUSES
    ]
    missed = {path for method, path in routes if not fnmatch.filter(walked, f"{method} {path}")}
    assert len(routes) > 40 and missed == {"/link/", "/link/*"}


@pytest.mark.parametrize("flags", [[], ["--user-header", "X-User"]], ids=["links", "sign-on"])
def test_every_route_as_every_kind_of_user(serve_term, flags):
    server = serve_term(*flags)
    server.result("ada", server.upload("ada", pile_player(NOISY.format("ada thinks")), P))
    wait_until(lambda: standings(server, "ada", P).get("ada", {}).get("wins"))
    server.result("bo", server.upload("bo", TAKES_ONE, P))
    wait_until(lambda: len(it := standings(server, "bo", P)) == 4 and it["bo"]["losses"] > 10)
    own_games = {
        (P + game, None): STUDENTS
        for game in re.findall(r"/games/\d+", server.ask("bo", P + "/ladder").text)[:3]
    }
    for who in "ada", "bo":
        server.upload(who, {"a.txt": "The same words."}, E)
        server.post("lee", f"/api{E}/marks", student=who, task="report", items={"Style": 4})
    server.post("kim", f"/api{E}/publish")
    wait_until(lambda: server.ask("bo", E + "/grade").status == 200)
    server.post("ada", f"/api{E}/regrades", task="report", text="ada thinks not")
    server.tokens["staff"] = server.tokens["kim"]
    bearer = {who: f"Authorization: Bearer {server.tokens[who]}" for who in ("ada", "bo", "lee", "staff")}
    cookie = {who: f"Cookie: {cookie_of(server, who)}" for who in bearer}
    name = cookie["bo"].partition("=")[0]
    strangers = [
        [], [": ada"], [":ada"], [" : ada"], ["ada"], ["Remote-User: ada"], ["X_User: ada"], ["X-User : ada"],
        ["X-User: staff"], ["X-User: kim"], ["X-User: staff:kim"], ["X-User: ada, bo"], ["X-User:"],
        ["X-User: ada", "x-user: bo"], ["X-User:", "X-User: ada"],
        ["Authorization: Bearer"], ["Authorization: Bearer ada"], ["Authorization: Bearer " + "0" * 32],
        [bearer["ada"][:-1]], [bearer["ada"] + "0"], [bearer["ada"].replace("Bearer", "Basic")],
        [bearer["bo"], bearer["staff"]], [bearer["staff"], bearer["bo"]],
        [name + "="], [name], [name + "=staff"], [f"Cookie: arbiter={server.tokens['ada']}"],
        [cookie["bo"] + "; " + cookie["staff"].partition(" ")[2]],
        [cookie["ada"], "X-User: nobody"] if flags else ["X-User: ada"],
    ]
    scripts = [([bearer["bo"], cookie["ada"]], 0), ([bearer["lee"]], 1), ([bearer["staff"]], 2)]
    browsers = [([cookie["bo"]], 0), ([cookie["lee"]], 1), ([cookie["staff"]], 2)]
    browsers += [(["X-User: bo", *more], 0) for more in ([], [cookie["ada"]], [cookie["staff"]]) if flags]

    for (path, body), statuses in (STATUSES | own_games).items():
        for lines in strangers:
            assert send(server, path, body, lines).status in (400, 401), (path, lines)
        for lines, who in scripts + browsers:
            response = send(server, path, body, lines)
            # Only the server's own page has the key that a browser must send with a form.
            assert response.status == (403 if body and (lines, who) in browsers else statuses[who]), (
                path,
                lines,
            )
            assert who or not re.search(
                r"\bada\b|Ada |thinks|sesame|closed-book|boss\.py", response.text
            ), path
            assert "default-src 'none'" in response.headers["Content-Security-Policy"]
            assert not [
                token for owner, token in server.tokens.items() if owner != "bo" and token in response.text
            ]
    for path, body in ("/link/0123", None), ("/link/", "token="), ("/link/", "token=staff"), ("/link/", ""):
        assert server.ask(None, path, body).status == 401
    assert not [token for token in server.tokens.values() if token in server.log.read_text()]
    assert (server.out / "links.csv").stat().st_mode & 0o077 == 0


def test_two_servers_on_one_host_share_no_cookie(serve, tmp_path):
    first = serve()
    (tmp_path / "other").mkdir()
    for name in "assignment.yaml", "roster.csv", "task.md", "boss.py":
        (tmp_path / "other" / name).write_text((tmp_path / name).read_text())
    second = Server(tmp_path / "other")
    try:
        jar = dict(cookie_of(server, "ada").split("=") for server in (first, second))
        line = "Cookie: " + "; ".join(map("=".join, jar.items()))
        assert [send(server, "/", None, [line]).status for server in (first, second)] == [200, 200]
    finally:
        second.kill()
