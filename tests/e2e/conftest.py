import os
import shutil

import pytest

# Tests start Python thousands of times, and the system's has no start-up hooks to slow it.
os.environ["PATH"] = f"/usr/bin:{os.environ['PATH']}"

pytest.register_assert_rewrite("helpers")

from helpers import Course  # noqa: E402


@pytest.fixture
def course(tmp_path):
    """An empty class in a temporary folder."""
    made = Course(tmp_path)
    yield made
    made.close()


@pytest.fixture(scope="module")
def chromium():
    if not (shutil.which("chromium") and shutil.which("chromedriver")):
        pytest.skip("chromium and its driver are not installed")
    from browser import Browser

    started = Browser()
    yield started
    started.driver.quit()


@pytest.fixture
def browser(chromium):
    yield chromium
    assert chromium.complaints() == []
