"""Who the server takes a request to be from, and what each may reach."""

import http.client
import re
import socket

import pytest
from helpers import PATIENCE, ROOT, TAKES_ONE, pile_player, wait_until
from server import NOISY, Server, multipart, standings

UPLOAD = multipart({"player.py": TAKES_ONE})
STATUSES = {  # for bo, and for staff. Attempt 1 and game 1 are ada's.
    ("/", None): (200, 200),
    ("/kit.zip", None): (200, 200),
    ("/ladder", None): (200, 200),
    ("/api/standings", None): (200, 200),
    ("/attempts/1", None): (404, 200),
    ("/api/attempts/1", None): (404, 200),
    ("/attempts/2", None): (200, 200),
    ("/api/attempts/2", None): (200, 200),
    ("/games/1", None): (404, 403),
    ("/attempts/1", b"program+pile=player.py"): (404, 403),
    ("/choose", b"attempt=1"): (404, 403),
    ("/play", b"against=boss&seat=second"): (200, 403),
    ("/extend", b"student=cy&until=2200-01-01"): (404, 303),
    ("/renew", b"student=cy"): (404, 200),
    ("/attempts", UPLOAD["body"]): (303, 403),
    ("/api/attempts", UPLOAD["body"]): (201, 403),
    ("/../serve.db", None): (404, 404),
    ("/attempts/..%2Flinks.csv", None): (404, 404),
    ("/links.csv", None): (404, 404),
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
    routes = re.findall(r'\{"(?:GET|POST)", "([^"*]*)', (ROOT / "harness/serve/routes.cpp").read_text())
    assert set(routes) - {re.sub(r"\d+$", "", path) for path, _ in STATUSES} == {"/link/"}


@pytest.mark.parametrize("flags", [[], ["--user-header", "X-User"]], ids=["links", "sign-on"])
def test_every_route_as_every_kind_of_user(serve, flags):
    server = serve("--adjustments", "late.yaml", *flags)
    server.result("ada", server.upload("ada", pile_player(NOISY.format("ada thinks"))))
    wait_until(lambda: standings(server, "ada").get("ada", {}).get("wins"))
    server.result("bo", server.upload("bo", TAKES_ONE))
    wait_until(lambda: len(standings(server, "bo")) == 4 and standings(server, "bo")["bo"]["losses"] > 10)
    own_games = {
        (game, None): (200, 403) for game in re.findall(r"/games/\d+", server.ask("bo", "/ladder").text)
    }
    bearer = {who: f"Authorization: Bearer {server.tokens[who]}" for who in ("ada", "bo", "staff")}
    cookie = {who: f"Cookie: {cookie_of(server, who)}" for who in bearer}
    name = cookie["bo"].partition("=")[0]
    strangers = [
        [], [": ada"], [":ada"], [" : ada"], ["ada"], ["Remote-User: ada"], ["X_User: ada"], ["X-User : ada"],
        ["X-User: staff"], ["X-User: ada, bo"], ["X-User:"],
        ["X-User: ada", "x-user: bo"], ["X-User:", "X-User: ada"],
        ["Authorization: Bearer"], ["Authorization: Bearer ada"], ["Authorization: Bearer " + "0" * 32],
        [bearer["ada"][:-1]], [bearer["ada"] + "0"], [bearer["ada"].replace("Bearer", "Basic")],
        [bearer["bo"], bearer["staff"]], [bearer["staff"], bearer["bo"]],
        [name + "="], [name], [name + "=staff"], [f"Cookie: arbiter={server.tokens['ada']}"],
        [cookie["bo"] + "; " + cookie["staff"].partition(" ")[2]],
        [cookie["ada"], "X-User: nobody"] if flags else ["X-User: ada"],
    ]
    browsers = [([cookie["bo"]], 0), ([cookie["staff"]], 1)]
    browsers += [(["X-User: bo", *more], 0) for more in ([], [cookie["ada"]], [cookie["staff"]]) if flags]

    for (path, body), statuses in (STATUSES | own_games).items():
        for lines in strangers:
            assert send(server, path, body, lines).status in (400, 401), (path, lines)
        for lines, who in [([bearer["bo"], cookie["ada"]], 0), ([bearer["staff"]], 1), *browsers]:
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
