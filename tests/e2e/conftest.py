import os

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
