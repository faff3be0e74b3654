"""Speaks the move protocol for one function of a student's module.

Arguments: FRAMEWORK FILE FUNCTION [--check FINDINGS]

The framework is a module beside this one. Imports are on the student's clock, so those that only a failure
or the check needs are made there.
"""

from __future__ import annotations

import builtins
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn, TextIO

KIT = os.path.dirname(os.path.abspath(__file__))
ROOT = os.path.dirname(KIT)
CHECK_MEMORY = 768 << 20
OUR_FAILURE = 86  # the referee does not take this exit status for the student's crash


class Misfit(Exception):
    """The student's code does not have the shape that we look for."""


class AsksAPerson(BaseException):
    """Not an Exception, so that a loop that asks again after bad input does not swallow it."""


def refuse_input(prompt: object = "") -> NoReturn:
    raise AsksAPerson("input() was called, but nobody is there to type")


def take_over_streams() -> tuple[TextIO, TextIO]:
    """Returns the protocol's streams, and leaves the student an empty stdin and stderr as stdout."""
    referee, answers = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
    empty, closed = os.pipe()
    os.close(closed)
    os.dup2(empty, 0)
    os.dup2(2, 1)
    setattr(builtins, "input", refuse_input)
    return referee, answers


def load(framework: Any, file: str, name: str) -> Any:
    """Imports the student's module, as far as any dialogue with a person, and returns the function."""
    path = os.path.join(ROOT, file)
    sys.path[:] = [os.path.dirname(path), ROOT, *(folder for folder in sys.path if folder != KIT)]
    sys.argv[:] = [path]
    module = type(sys)(os.path.splitext(os.path.basename(path))[0])
    module.__file__ = path
    with open(path, "rb") as source:
        text = source.read()
    framework.prepare(module, text)
    sys.modules.setdefault(module.__name__, module)
    stopped = ""
    try:
        exec(compile(text, path, "exec", dont_inherit=True), module.__dict__)
    except (AsksAPerson, EOFError, SystemExit):
        stopped = ", which waits for input or exits before it is defined"
    function = getattr(module, name, None)
    if not callable(function):
        raise Misfit(f"looked for the function {name}({', '.join(framework.PARAMETERS)}) in {file}{stopped}")
    return function


def play(framework: Any, function: Any, referee: TextIO, answers: TextIO) -> None:
    player = None
    for line in referee:
        words = line.split()
        if words[0] == "game":
            player = framework.player(function, words[1], dict(rule.split("=", 1) for rule in words[3:]))
        elif words[0] == "turn" and player:
            move = player(*words[1:])
            if sys.__stdout__ and not sys.__stdout__.closed:
                sys.__stdout__.flush()
            answers.write(" ".join(move.split())[:200] + "\n")
            answers.flush()


def show_trace(error: BaseException) -> bool:
    """Prints the trace from the student's first frame on, and returns whether there is one."""
    import traceback

    frames = error.__traceback__
    while frames and frames.tb_frame.f_code.co_filename.startswith(KIT):
        frames = frames.tb_next
    if sys.__stdout__ and not sys.__stdout__.closed:
        sys.__stdout__.flush()
    lines = traceback.format_exception(type(error), error, frames or error.__traceback__)
    os.write(2, "".join(lines).replace(ROOT + os.sep, "").encode(errors="replace"))
    return frames is not None or isinstance(error, (SyntaxError, MemoryError))


def exit_when_idle(patience: int) -> None:
    """Counts only the seconds without work, so that a busy machine never cuts the check short."""
    import signal
    import time

    used, idle = time.process_time(), 0

    def tick(number: int, frame: object) -> None:
        nonlocal used, idle
        idle += time.process_time() - used < 0.002
        used = time.process_time()
        if idle >= patience:
            os._exit(0)

    signal.signal(signal.SIGALRM, tick)
    signal.setitimer(signal.ITIMER_REAL, 1, 1)


def examine(framework: Any, file: str, name: str) -> str:
    """Returns a line of findings, or nothing if all is well."""
    import inspect
    import resource

    wanted = f"{name}({', '.join(framework.PARAMETERS)})"
    try:
        resource.setrlimit(resource.RLIMIT_DATA, (CHECK_MEMORY, CHECK_MEMORY))
    except (OSError, ValueError):
        pass  # a tighter limit is in force
    try:
        function = load(framework, file, name)
    except Misfit as misfit:
        return f"review {misfit}"
    except ImportError as error:
        return f"review looked for {wanted} in {file}, which needs a module that is not here: {error}"
    except BaseException as error:
        return f"note importing {file} raised {type(error).__name__}: {error}"
    try:
        inspect.signature(function).bind(*framework.PARAMETERS)
    except TypeError:
        return f"review looked for {wanted} in {file}, but found {name}{inspect.signature(function)}"
    except ValueError:
        pass  # it has no signature to read
    return ""


def main() -> None:
    framework_name, file, name, *check = sys.argv[1:]
    sys.path.insert(0, KIT)
    framework = __import__(f"arbiter_{framework_name}")
    referee, answers = take_over_streams()
    if check:
        exit_when_idle(int(os.environ["IDLE_SECONDS"]))
        with open(check[1], "w", encoding="utf-8", errors="replace") as findings:
            finding = " ".join(examine(framework, file, name).split())
            findings.write(finding.replace(ROOT + os.sep, "") + "\ndone\n")
        os._exit(0)
    try:
        play(framework, load(framework, file, name), referee, answers)
    except (Exception, AsksAPerson) as error:
        os._exit(1 if show_trace(error) else OUR_FAILURE)


if __name__ == "__main__":
    main()
