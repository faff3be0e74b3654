"""A plugin that keeps a run of pytest from seeming to have had fewer tests. As a script, it starts pytest."""

import os
import sys
from pathlib import Path
from typing import Any

CUT_SHORT = Path.home() / ".arbiter" / "cut-short"


class JunitWatcher:
    def pytest_collection_finish(self, session: Any) -> None:
        # The results list only the tests that were reached.
        plan = session.config.invocation_params.dir / (session.config.option.xmlpath + ".planned")
        plan.write_text("\n".join(item.nodeid.replace("\n", " ") for item in session.items), errors="replace")


class RunWatcher:
    """For results that the course writes itself, to which the missing tests cannot be added."""

    finished = 0
    has_gap = False

    def pytest_sessionstart(self) -> None:
        CUT_SHORT.write_text("")

    def pytest_collectreport(self, report: Any) -> None:
        self.has_gap |= not report.passed

    def pytest_runtest_logfinish(self) -> None:
        self.finished += 1

    def pytest_sessionfinish(self, session: Any) -> None:
        if self.finished >= session.testscollected and not self.has_gap:
            CUT_SHORT.unlink(missing_ok=True)


def pytest_configure(config: Any) -> None:
    if getattr(config.option, "xmlpath", None):
        # One file that cannot be imported must not make a zero of the others.
        config.option.continue_on_collection_errors = True
        config.pluginmanager.register(JunitWatcher())
    elif not hasattr(config, "workerinput"):  # one of xdist's workers runs just a part
        config.pluginmanager.register(RunWatcher())


if __name__ == "__main__":
    # pytest and what it needs are loaded before a student's module can stand in for them.
    pytest = __import__("pytest")
    sys.path.insert(0, os.getcwd())
    sys.exit(pytest.main())
