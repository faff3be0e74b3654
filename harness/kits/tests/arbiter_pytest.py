"""A plugin that keeps a run of pytest from seeming to have had fewer tests. As a script, it starts pytest."""

import os
import sys
from typing import Any


def pytest_configure(config: Any) -> None:
    # One file that cannot be imported must not cost the marks of the others.
    config.option.continue_on_collection_errors = True


def pytest_collection_finish(session: Any) -> None:
    # The results list only the tests that were reached.
    results = getattr(session.config.option, "xmlpath", None)
    if results:
        path = os.path.join(session.config.invocation_params.dir, results + ".planned")
        with open(path, "w", encoding="utf-8", errors="replace") as file:
            file.write("\n".join(item.nodeid.replace("\n", " ") for item in session.items))


if __name__ == "__main__":
    # pytest and what it needs are loaded before a student's module can stand in for them.
    pytest = __import__("pytest")
    sys.path.insert(0, os.getcwd())
    sys.exit(pytest.main())
