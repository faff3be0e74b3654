"""In a build: turns the cells under notebooks/ into the modules of the same names."""

from __future__ import annotations

import ast
import json
import os
import re
import shutil
from importlib import import_module
from pathlib import Path

KIT = Path(__file__).parent
RUNS_ITS_CELL = re.compile(r"\s*%%(time|timeit|prun|capture)\b.*\n")
FUTURE = re.compile(r"^from __future__ import .*$", re.MULTILINE)


def by_ipython(cell: str) -> str:
    os.environ["IPYTHONDIR"] = str(KIT / "profile")
    ipython = import_module("IPython.core.interactiveshell")
    settings = import_module("traitlets.config").Config({"HistoryManager": {"enabled": False}})
    shell = ipython.InteractiveShell.instance(config=settings)
    return str(shell.transform_cell(cell))


def as_python(cell: str) -> str:
    if magic := RUNS_ITS_CELL.match(cell):
        body = as_python(cell[magic.end():])
        return f"get_ipython().capture({body!r})" if magic[1] == "capture" else body
    try:
        tree = ast.parse(cell)
    except SyntaxError:
        return by_ipython(cell)
    # A line such as `ls` or `cd /content` is a command to IPython. As Python it would only show a value.
    is_shown = len(tree.body) == 1 and isinstance(tree.body[0], ast.Expr) and "(" not in cell
    return "" if is_shown else cell


def main() -> None:
    for cells in (KIT / "notebooks").rglob("*.py"):
        code = "\n".join(map(as_python, json.loads(cells.read_bytes())))
        head = FUTURE.findall(code)
        if re.search(r"\b(get_ipython|display)\(", code):
            head.append("from arbiter_shell import display, get_ipython")
        module = KIT.parent / cells.relative_to(KIT / "notebooks")
        module.write_text("\n".join([*head, FUTURE.sub("", code), ""]), encoding="utf-8")
    shutil.rmtree(KIT / "profile", ignore_errors=True)


if __name__ == "__main__":
    main()
