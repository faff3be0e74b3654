"""What an engine needs in order to run a game for the referee. See docs/guides/engines.md."""

from __future__ import annotations

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import TracebackType
    from typing import Any, Iterable, Iterator, Mapping, NoReturn

# Whatever the engine prints goes to stderr.
_read, _requests = os.fdopen(os.dup(0), "rb").readline, os.dup(1)
os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
os.dup2(2, 1)


class Fault(Exception):
    """A seat broke a rule or a limit, and makes no more moves in this game."""

    def __init__(self, seat: int, verdict: str) -> None:
        super().__init__(f"seat {seat}: {verdict}")
        self.seat = seat
        self.verdict = verdict
        self.answers: dict[int, str] = {}  # after ask_all, those of the seats that had no fault


def _one_line(text: object, what: str) -> str:
    line = str(text)
    if "\n" in line or "\r" in line:
        raise ValueError(f"{what} must be one line, but is {line[:60]!r}")
    return line


def _describe(view: object) -> tuple[str, str]:
    """For a view that is no text: its pickle, and its `turn` line, which is JSON where that can hold it."""
    import binascii
    import json
    import pickle

    packed = binascii.b2a_base64(pickle.dumps(view, pickle.HIGHEST_PROTOCOL)).decode()
    try:
        return packed, json.dumps(view)
    except (TypeError, ValueError):
        return packed, "-"


class Game:
    def __init__(self, words: list[str]) -> None:
        self.name = words[0]
        self.seed = int(words[1])
        self.seats = int(words[2])
        self.rules = dict(rule.split("=", 1) for rule in words[3:])
        self._unsent = ""
        self._is_over = False

    def _send(self, request: str) -> None:
        if self._is_over:
            raise RuntimeError("the game has ended already")
        data, self._unsent = f"{self._unsent}{request}\n".encode(errors="replace"), ""
        while data:
            data = data[os.write(_requests, data):]

    def _reply(self, seat: int) -> str:
        line = _read().decode()
        if line.startswith("fault"):
            raise Fault(seat, line[6:-1])
        if not line:
            os._exit(0)  # the referee has gone
        return line[line.index(" ") + 1:-1]

    def ask(
        self, seat: int, view: object, legal: Iterable[object] | None = None, extra_time: float = 0
    ) -> str:
        """The seat's answer, which is one of `legal` if that is given. Raises Fault."""
        if legal is not None:
            moves = [" ".join(str(move).split()) for move in legal]
            self._unsent += "\t".join(["legal", *moves]) + "\n"
        if extra_time:
            self._unsent += f"allow {extra_time}\n"
        if not isinstance(view, str):
            packed, view = _describe(view)
            self._unsent += f"view {packed}"
        elif "\n" in view or "\r" in view:
            _one_line(view, "a view that is text")
        self._send(f"ask {seat} {view}")
        return self._reply(seat)

    def ask_all(self, views: Mapping[int, object], legal: Any = None) -> dict[int, str]:
        """One move from each seat, none of which sees another's. `legal` is for all, or a dict by seat."""
        answers, faults = {}, []
        legal = legal if legal is None or isinstance(legal, dict) else dict.fromkeys(views, list(legal))
        for seat, view in views.items():
            try:
                answers[seat] = self.ask(seat, view, legal[seat] if legal else None)
            except Fault as fault:
                faults.append(fault)
        if faults:
            faults[0].answers = answers
            raise faults[0]
        return answers

    def tell(self, seat: int, news: object) -> None:
        """The seat gets `told NEWS` before its next turn."""
        self._unsent += f"tell {seat} {_one_line(news, 'what a seat is told')}\n"

    def reject(self, seat: int, why: str) -> NoReturn:
        """The seat's last answer was an illegal move. Raises Fault."""
        self._send(f"reject {seat} {' '.join(why.split())}")
        raise Fault(seat, self._reply(seat))

    def cpu(self, seat: int) -> float:
        """The seconds that the seat has used in this game."""
        self._send(f"used {seat}")
        return float(self._reply(seat))

    def show(self, frame: object) -> None:
        """A picture for the replay: text, or SVG."""
        self._unsent += (
            "show " + str(frame).replace("\\", "\\\\").replace("\n", "\\n").replace("\r", "") + "\n"
        )

    def end(self, scores: Iterable[float], won: Iterable[object] | None = None, **measures: Any) -> None:
        """A score for each seat. A measure is one number, or one for each seat."""
        def numbers(values: Any) -> str:
            each = values if hasattr(values, "__iter__") else [values] * self.seats
            return " ".join(repr(float(value)) for value in each)

        if isinstance(scores, dict) or isinstance(won, dict):
            raise TypeError("give the scores, and who won, as lists by seat")
        if won is not None:
            self._unsent += f"won {numbers([bool(value) for value in won])}\n"
        for name, values in measures.items():
            self._unsent += f"measure {name} {numbers(values)}\n"
        self._send(f"end {numbers(list(scores))}")
        self._is_over = True


_current: Game | None = None


def _leave() -> None:
    if _current and not _current._is_over:
        _current._send("forfeit")
        _current._is_over = True


def hosted() -> Iterator[Game]:
    """The games to run, one after another."""
    global _current
    sys.excepthook = _on_exception
    while line := _read():
        _current = Game(line.decode().split()[1:])
        # An engine that draws from the shared generator then plays each seed alike too.
        if "random" in sys.modules:
            sys.modules["random"].seed(_current.seed)
        yield _current
        _leave()


def _on_exception(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
    """A Fault that nobody caught has left the loop over the games, so the engine's script is run again."""
    import runpy

    while isinstance(error, Fault):
        _leave()
        try:
            runpy.run_path(sys.argv[0], run_name="__main__")
            os._exit(0)
        except Exception as later:
            error = later
    sys.__excepthook__(type(error), error, error.__traceback__)
