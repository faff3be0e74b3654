"""Runs a file of a project as its author would: with the project's folders on the path, and in its package.

Arguments: FILE (module | script) ARGUMENT...
"""

from __future__ import annotations

import os
import runpy
import sys

ROOT = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))


def module_name(parts: list[str]) -> str:
    """Begins at the first folder that has an __init__.py, or else below any src."""
    folders = range(len(parts) - 1)
    marked = [at for at in folders if os.path.exists(os.path.join(ROOT, *parts[: at + 1], "__init__.py"))]
    begin = min(marked) if marked else max((at + 1 for at in folders if parts[at] == "src"), default=0)
    if begin < len(parts) - 1 and not os.path.exists(os.path.join(ROOT, "__init__.py")):
        return ".".join(parts[begin:])
    # The submission's own folder is the package.
    package = sys.modules["submission"] = type(sys)("submission")
    package.__path__ = [ROOT]
    return ".".join(["submission", *parts])


def main() -> None:
    file, how, *arguments = sys.argv[1:]
    parts = os.path.splitext(os.path.normpath(file))[0].split(os.sep)
    above = [os.path.join(ROOT, *parts[:depth]) for depth in reversed(range(len(parts)))]
    sources = [os.path.join(folder, "src") for folder in above]
    # The modules of a package must not hide the library's.
    sys.path[:1] = above[1:] + sources if how == "module" else above + sources
    sys.path.append(above[0])
    sys.argv[:] = [os.path.join(ROOT, file), *arguments]
    if how == "module":
        runpy.run_module(module_name(parts), run_name="__main__", alter_sys=True)
    else:
        runpy.run_path(sys.argv[0], run_name="__main__")


if __name__ == "__main__":
    main()
