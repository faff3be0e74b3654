"""What a notebook's magics call in play. IPython's own shell takes longer to start than a game may last."""

from __future__ import annotations

import contextlib
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn


def display(*values: object, **options: object) -> None:
    print(*values, file=sys.stderr)


class Output:
    """Of a shell command, which was not run. Using it leaves the notebook to staff."""

    def __init__(self, command: str) -> None:
        self._command = command

    def __getitem__(self, name: object) -> NoReturn:
        raise ImportError(f"the notebook needs a shell, for the output of !{self._command}")

    __getattr__ = __getitem__


class Shell:
    def __init__(self, names: dict[str, Any]) -> None:
        self._names = names

    def system(self, command: str) -> None:
        """A player is one process, with no network."""

    def getoutput(self, command: str) -> Output:
        return Output(command)

    def capture(self, code: str) -> None:
        with contextlib.redirect_stdout(sys.stderr):
            exec(code, self._names)

    def run_line_magic(self, name: str, line: str) -> Any:
        if name in ("time", "prun"):
            try:
                code = compile(line, "<cell>", "eval")
            except SyntaxError:
                code = compile(line, "<cell>", "exec")
            return eval(code, self._names, sys._getframe(1).f_locals)
        if name == "run":
            import runpy

            stem = os.path.splitext(line.removeprefix("-i").split()[0].strip("\"'"))[0]
            path = os.path.join(os.path.dirname(self._names["__file__"]), stem + ".py")
            made = runpy.run_path(path, self._names, "__main__")
            self._names.update({key: value for key, value in made.items() if not key.startswith("__")})
        elif name == "env" and "=" in line:
            os.environ[line.partition("=")[0].strip()] = line.partition("=")[2].strip()
        elif name == "cd" and os.path.isdir(line):
            os.chdir(line)
        return os.getcwd() if name == "pwd" else None

    def run_cell_magic(self, name: str, line: str, cell: str) -> None:
        if name in ("writefile", "file"):
            *flags, path = line.split()
            with contextlib.suppress(OSError), open(path.strip("\"'"), "a" if flags else "w") as file:
                file.write(cell)


def get_ipython() -> Shell:
    return Shell(sys._getframe(1).f_globals)
