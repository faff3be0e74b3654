"""What an adapter or a driver needs in order to speak the move protocol. See docs/guides/own-framework.md.

Imports are on the student's clock, so those that few programs need are made where they are used.
"""

from __future__ import annotations

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable, Iterator, NoReturn, TextIO

KIT = os.path.dirname(os.path.abspath(__file__))
ROOT = os.path.dirname(KIT)
MOST_ANSWERED = 100_000  # characters

# Set by arbiter_run.py.
referee: TextIO
answers: TextIO
files: list[str] = []  # an adapter's: the student's files that may hold the program
command: list[str] = []  # a driver's: the student's program
function_name = ""  # the task's `function`, or else the interface's
is_checking = False  # this is the check after the build, and no game will be played


class Misfit(Exception):
    """The student's code does not have the shape that the glue looks for. Staff will review it."""


class AsksAPerson(BaseException):
    """Not an Exception, so that a loop that asks again after bad input does not swallow it."""


class Checked(BaseException):
    """Ends the check after the build, with a note for the student."""


def _write(line: str) -> None:
    if sys.__stdout__ and not sys.__stdout__.closed:
        sys.__stdout__.flush()
    answers.write(" ".join(line.split()) + "\n")
    answers.flush()


def _send(text: str, verb: str = "", *reserved: str) -> None:
    """The text may be the student's, which must not pass for a line of the glue's own."""
    text = " ".join(text[:MOST_ANSWERED].split())
    _write(verb + (repr(text) if not text or text.startswith(("arbiter:", "publish ", *reserved)) else text))


def _as_text(move: Any) -> str:
    if isinstance(move, (list, tuple, dict)) or getattr(move, "ndim", 0) > 0:
        import json

        try:
            return json.dumps(move, default=lambda array: array.tolist())
        except (AttributeError, TypeError, ValueError):
            pass
    return str(move)


def reject(words: str) -> NoReturn:
    """Gives the student `bad_output`, with words that say what was wrong."""
    _send(f"({words[:200]})")
    referee.read()
    os._exit(0)


class Turn:
    """A position in which the student's program is to move."""

    def __init__(
        self, game: Game, words: list[str], depth: int, news: dict[str, list[str]], text: str = ""
    ) -> None:
        self.game = game
        self.told = news.get("told", [])  # by an engine, since the program's last turn
        self._text = text
        self._views: list[Any] = news.get("view", [])
        self.words = words
        self.mark = words[1] if len(words) > 1 else ""
        self.depth = depth  # of the search that is asked for, or 0
        self.hides_leaves = "leaves" in news  # the search must take their worths from `worth`
        self.legal = news.get("legal", [])
        self.played = news["played"]  # by either side, since the program's last turn began
        self.game_seconds, self.move_seconds = (
            None if ms == "-" else int(ms) / 1000 for ms in news.get("clock", ["-", "-"]))
        self.is_answered = False
        self._published: str | None = None

    @property
    def view(self) -> Any:
        """What an engine showed: its object, or else the text of the `turn` line."""
        if len(self._views) == 1:
            import binascii
            import pickle

            self._views.append(pickle.loads(binascii.a2b_base64(self._views[0])))
        return self._views[1] if self._views else self._text

    @property
    def board(self) -> list[list[str]]:
        """A letter for each cell, in rows from the top."""
        cells, columns = self.words[0], self.columns
        return [list(cells[start:start + columns]) for start in range(0, len(cells), columns)]

    @property
    def columns(self) -> int:
        return int(self.game.rules.get("columns", round(len(self.words[0]) ** 0.5)))

    @property
    def numbers(self) -> list[int]:
        return [int(word) for word in self.words]

    def square(self, move: str) -> tuple[int, int] | None:
        """A move as (row, column) from 0, or None for a pass."""
        if move.isdigit():
            return divmod(int(move) - self._first_number(), self.columns)
        return None if move == "pass" else (int(move[1:]) - 1, ord(move[0]) - ord("a"))

    def worth(self, *moves: str) -> int:
        """Of the leaf that these moves lead to, for the side that was asked to search."""
        _write(" ".join(["worth", *moves]))
        return int(referee.readline())

    def answer(self, move: object, *figures: object) -> None:
        """A move as the protocol writes it, or "resign"; after a search, also its value.

        A list, a tuple, a dict or an array is sent as JSON.
        """
        self.is_answered = True
        _send(" ".join(map(_as_text, (move, *figures))), "", *["worth"] * bool(self.depth))

    def publish(self, move: object) -> None:
        """The best move so far. The last legal one is played if time runs out, or if no answer is given."""
        if not self.is_answered and str(move) != self._published:
            self._published = str(move)
            _send(self._published, "publish ")

    def _end(self) -> None:
        if not self.is_answered:
            if self._published is None:
                raise RuntimeError("the glue gave no answer to a turn")
            self.is_answered = True
            _write("published")

    def answer_index(self, index: Any, *figures: object) -> None:
        """A column or a pit, from 0."""
        is_whole = hasattr(index, "__index__") or (isinstance(index, float) and index.is_integer())
        self.answer(int(index) + 1 if is_whole else f"{index!r}, not a number from 0", *figures)

    def answer_square(self, square: Any, *figures: object) -> None:
        """(row, column) from 0, or None for a pass."""
        self.answer(self.name(square), *figures)

    def _first_number(self) -> int:
        """An instructor's game may number its cells from 0. The legal moves are on one kind of cell."""
        cells, numbers = self.words[0], [int(move) for move in self.legal if move.isdigit()]
        if self.game.name == "tictactoe" or not numbers:
            return 1
        fitting = [
            first for first in self.game.first_numbers if all(0 <= n - first < len(cells) for n in numbers)
        ]
        kinds = {first: {cells[n - first] for n in numbers} for first in fitting}
        fitting = [first for first in fitting if len(kinds[first]) == 1] or fitting
        fitting = [first for first in fitting if kinds[first] == {"."}] or fitting
        if len(fitting) != 1:
            raise Misfit(
                f"cannot tell which cells the moves {' '.join(self.legal[:9])} name; use turn.answer"
            )
        self.game.first_numbers = fitting
        return fitting[0]

    def name(self, square: Any) -> str:
        """(row, column) from 0, or None for a pass, as the protocol writes it."""
        rows, columns = len(self.words[0]) // self.columns, self.columns
        is_numbered = self.legal[0].isdigit() if self.legal else self.game.name == "tictactoe"
        first = self._first_number()
        numbers = [move[1:] if move[0].islower() else move for move in self.legal if move != "pass"]
        if not all(map(str.isdigit, numbers)):
            raise Misfit(f"moves such as {self.legal[0]} are not names of squares; use turn.answer")
        if square is None and not is_numbered:
            return "pass"
        try:
            row, column = square
            if (
                not isinstance(square, (set, frozenset, dict))
                and row in range(rows)
                and column in range(columns)
            ):
                row, column = int(row), int(column)
                return (
                    str(row * columns + column + first)
                    if is_numbered
                    else f"{chr(ord('a') + column)}{row + 1}"
                )
        except (TypeError, ValueError):
            pass
        last = rows - 1 if rows == columns else (rows - 1, columns - 1)
        return f"{square!r}, not (row, column) from 0 to {last}"


class Game:
    """One game. Looping over it gives the student's turns."""

    def __init__(self, words: list[str]) -> None:
        self.name, self.seat, *rules = words
        self.rules = dict(rule.split("=", 1) for rule in rules)
        self.result = ""  # once the loop has ended: win, loss, draw or abandoned
        self.first_numbers = [0, 1]  # that its cells may be numbered from

    def __iter__(self) -> Iterator[Turn]:
        news: dict[str, list[str]] = {"played": []}
        for line in referee:
            kind, *words = line.split()
            if kind == "end":
                self.result = words[0]
                return
            if kind in ("turn", "search"):
                depth = int(words[0]) if kind == "search" else 0
                turn = Turn(self, words[kind == "search":], depth, news, line[5:].rstrip("\n"))
                yield turn
                turn._end()
                news = {"played": []}
            elif kind == "told":
                news.setdefault(kind, []).append(line[5:].rstrip("\n"))
            elif kind == "legal" and "\t" in line:
                news[kind] = line.removeprefix("legal ").split("\t")[:-1]
            else:
                news[kind] = news["played"] + [" ".join(words[1:])] if kind == "played" else words


def games() -> Iterator[Game]:
    """Whatever is done before the first game is set-up."""
    if is_checking:
        raise Checked
    for line in referee:
        if line.startswith("game "):
            yield Game(line.split()[1:])


def turns() -> Iterator[Turn]:
    for game in games():
        yield from game


def _import_package(folder: str, source: bytes) -> str:
    """The package that a module lies in and refers to, if any. It may import the module itself."""
    parts: list[str] = []
    while folder != ROOT and os.path.exists(os.path.join(folder, "__init__.py")):
        folder, name = os.path.split(folder)
        parts.insert(0, name)
    if not parts or not (b"from ." in source or f" {parts[0]}".encode() in source):
        return ""
    sys.path.append(folder)
    __import__(".".join(parts))
    return ".".join(parts)


def student(file: str = "", names: dict[str, Any] | None = None) -> Any:
    """Imports the student's file as far as any dialogue with a person, with `names` already defined in it."""
    if not file and len(files) != 1:
        raise Misfit(f"several files could be the program: {', '.join(files)}; hand in just one, "
                     'or staff can pick it with "files" in the adjustments')
    path = os.path.join(ROOT, file or files[0])
    sys.path.insert(1, os.path.dirname(path))
    sys.argv[:] = [path]
    module = type(sys)(os.path.splitext(os.path.basename(path))[0])
    module.__dict__.update(names or {}, __file__=path)
    with open(path, "rb") as file_read:
        source = file_read.read()
    try:
        if package := _import_package(os.path.dirname(path), source):
            module.__name__, module.__package__ = f"{package}.{module.__name__}", package
            if module.__name__ in sys.modules:
                return sys.modules[module.__name__]
        sys.modules.setdefault(module.__name__, module)
        exec(compile(source, path, "exec", dont_inherit=True), module.__dict__)
    except (AsksAPerson, EOFError, SystemExit):
        module.__dict__["__stopped__"] = True
    return module


def function(module: Any, name: str, *parameters: str) -> Any:
    """The module's function or class of this name, which must take any arguments that are named."""
    wanted = f"{name}({', '.join(parameters)}) in {os.path.relpath(module.__file__, ROOT)}"
    found = getattr(module, name, None)
    if not callable(found):
        stopped = ", which waits for input or exits before it is defined" * hasattr(module, "__stopped__")
        raise Misfit(f"looked for the function {wanted}{stopped}")
    if is_checking:
        import inspect

        try:
            if parameters:
                inspect.signature(found).bind(*parameters)
        except TypeError:
            raise Misfit(f"looked for {wanted}, but found {name}{inspect.signature(found)}") from None
        except ValueError:
            pass  # it has no signature to read
        kind = "class" if isinstance(found, type) else "function"
        raise Checked(
            f"the {kind} {name} in {os.path.relpath(module.__file__, ROOT)} was graded, not the script"
        )
    return found


def once(find: Callable[[], str]) -> str:
    """What `find` returned in the check after the build, so that no game pays for it."""
    path = os.path.join(KIT, "found")
    if not is_checking and os.path.exists(path):
        with open(path, encoding="utf-8") as file:
            return file.read()
    found = find()
    if is_checking:
        with open(path, "w", encoding="utf-8") as file:
            file.write(found)
    return found


def _end_as(status: int) -> NoReturn:
    if status < 0:
        _write(f"arbiter: killed {-status}")  # the referee knows who sent the signal
    os._exit(status if status >= 0 else 1)


def run(*arguments: str) -> None:
    """For a driver: runs the student's program to its end. If that fails, so does the game."""
    import subprocess

    Program.end_last()
    if status := subprocess.run([*command, *arguments]).returncode:
        _end_as(status)


class Program:
    """For a driver: the student's program, kept running. If it ends too soon, so does the game."""

    _last: Any = None

    @staticmethod
    def end_last() -> None:
        """One that lingers would count against the student's limit on processes."""
        if Program._last:
            Program._last.kill()
            Program._last.wait()

    def __init__(self, *arguments: str) -> None:
        import subprocess

        self._unread = b""
        Program.end_last()
        self._process = Program._last = subprocess.Popen(
            [*command, *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, "PYTHONUNBUFFERED": "1"},
        )

    def send(self, *lines: object) -> None:
        assert self._process.stdin
        try:
            self._process.stdin.write("".join(f"{line}\n" for line in lines).encode())
            self._process.stdin.flush()
        except BrokenPipeError:
            pass  # the next read shows how it ended

    def has_ended(self) -> bool:
        """Waits for its next line, and says whether it ended instead."""
        assert self._process.stdout
        while not (b"\n" in self._unread or b"\r" in self._unread):
            if not (more := os.read(self._process.stdout.fileno(), 1 << 16)):
                return not self._unread and self._process.wait() is not None
            self._unread = (self._unread + more).lstrip()
        return False

    def read(self) -> str:
        """The next line that is not blank. It may end in CR, LF or both."""
        if self.has_ended():
            _end_as(self._process.wait())
        line, _, rest = self._unread.replace(b"\r", b"\n").partition(b"\n")
        self._unread = rest.lstrip()
        return line.decode(errors="replace").strip()


def numbers_in(text: str, count: int) -> list[int]:
    """The student's answer as whole numbers, with spaces or commas between them."""
    words = text.replace(",", " ").split()
    if len(words) != count or not all(
        word.removeprefix("-").isdecimal() and len(word) < 10 for word in words
    ):
        reject(f"{text!r}, not {count} numbers")
    return [int(word) for word in words]
