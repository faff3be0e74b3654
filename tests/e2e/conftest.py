import os
import shutil

import pytest

# Tests start Python thousands of times, and the system's has no start-up hooks to slow it.
os.environ["PATH"] = f"/usr/bin:{os.environ['PATH']}"

# So that every machine draws the same games.
os.environ["ARBITER_SECRET"] = "a made-up phrase"

pytest.register_assert_rewrite("helpers")

from helpers import Course  # noqa: E402
from server import FILES, TERM, Server  # noqa: E402


@pytest.fixture
def course(tmp_path):
    """An empty class in a temporary folder."""
    made = Course(tmp_path)
    yield made
    made.close()


@pytest.fixture
def serve(tmp_path, monkeypatch):
    """Starts a server for a made-up course."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)
    started = []
    yield lambda *flags, **options: started.append(Server(tmp_path, *flags, **options)) or started[-1]
    for server in started:
        server.kill()


@pytest.fixture
def serve_term(serve, tmp_path):
    """The same for a course of two assignments."""
    for name, text in TERM.items():
        (tmp_path / name).write_text(text)
    return serve


@pytest.fixture(scope="module")
def chromium():
    # A snap has a /tmp of its own, so it could not open the tests' pages.
    if not shutil.which("chromedriver") or (shutil.which("chromium") or "/snap/").startswith("/snap/"):
        pytest.skip("chromium and its driver are not installed, or only as a snap")
    from browser import Browser

    started = Browser()
    yield started
    started.driver.quit()


@pytest.fixture
def browser(chromium):
    yield chromium
    assert chromium.complaints() == []
