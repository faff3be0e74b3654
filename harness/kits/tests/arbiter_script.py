"""Runs a course's autograder, and leaves a file behind unless it ends by itself.

One that is ended by the student's code may have written the results of only its first tests.
"""

import os
import runpy
import sys
import traceback
from pathlib import Path


def is_students(stop: SystemExit, top: Path) -> bool:
    files = [top / frame.filename for frame in traceback.extract_tb(stop.__traceback__)]
    last = [file for file in files if top in file.parents and file.is_file()][-1:]
    support = Path(__file__).with_name("support.txt").read_text(errors="surrogateescape").split("\n")
    return any(str(file.relative_to(top)) not in support for file in last)


def main() -> None:
    top = Path.cwd()
    cut_short = top / ".arbiter" / "cut-short"
    cut_short.write_text("")
    del sys.argv[0]
    sys.path[0] = os.path.dirname(os.path.abspath(sys.argv[0]))
    try:
        runpy.run_path(os.path.abspath(sys.argv[0]), run_name="__main__")
    except SystemExit as stop:
        if not is_students(stop, top):
            cut_short.unlink(missing_ok=True)
        raise
    cut_short.unlink(missing_ok=True)


main()
