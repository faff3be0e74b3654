"""Runs an adapter or a driver, and tells its own failures from the student's.

Arguments: adapter GLUE function=NAME FILE... [--check FINDINGS]
           driver GLUE COMMAND...
"""

from __future__ import annotations

import builtins
import os
import sys

import arbiter
from arbiter import KIT, ROOT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NoReturn

CHECK_MEMORY = 768 << 20


def refuse_input(prompt: object = "") -> NoReturn:
    raise arbiter.AsksAPerson("input() was called, but nobody is there to type")


def take_over_streams() -> None:
    """Leaves the student an empty stdin, and stderr as stdout."""
    arbiter.referee, arbiter.answers = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w", errors="replace")
    if warm := sys.modules.get("arbiter_warm"):
        warm.watch(arbiter.referee)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    setattr(builtins, "input", refuse_input)


def run_glue(path: str) -> None:
    folder = os.path.dirname(path)
    homes = [os.path.dirname(os.path.join(ROOT, file)) for file in arbiter.files[:1]] + [ROOT] * bool(
        arbiter.files
    )
    # A lone file may have the name of the student's.
    sys.path[:1] = [folder if len(os.listdir(folder)) > 1 else KIT, *homes]
    with open(path, "rb") as source:
        exec(
            compile(source.read(), path, "exec", dont_inherit=True),
            {"__name__": "__main__", "__file__": path},
        )


def is_students(path: str) -> bool:
    if not path.startswith(ROOT + os.sep) or path.startswith(KIT) or not arbiter.files:
        return False
    with open(os.path.join(KIT, "supplied"), encoding="utf-8") as supplied:
        return os.path.relpath(path, ROOT) not in supplied.read().splitlines()


def trace_of(error: BaseException) -> tuple[str, bool]:
    """From the student's first frame on, and whether the failure is the student's."""
    import traceback

    frames = error.__traceback__
    while frames and not is_students(frames.tb_frame.f_code.co_filename):
        frames = frames.tb_next
    is_own = bool(frames) or isinstance(error, MemoryError) or (
        isinstance(error, SyntaxError) and is_students(error.filename or ""))
    lines = traceback.format_exception(type(error), error, frames if is_own else error.__traceback__)
    return "".join(lines).replace(ROOT + os.sep, ""), is_own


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


def examine(glue: str, wanted: str) -> str:
    """Returns a line of findings, or nothing if all is well."""
    import resource

    try:
        resource.setrlimit(resource.RLIMIT_DATA, (CHECK_MEMORY, CHECK_MEMORY))
    except (OSError, ValueError):
        pass  # a tighter limit is in force
    try:
        run_glue(glue)
    except arbiter.Checked as checked:
        return f"note {checked}" if checked.args else ""
    except arbiter.Misfit as misfit:
        return f"review {misfit}"
    except ImportError as error:
        return f"review looked for {wanted} in {arbiter.files[0]}, but something is not here: {error}"
    except BaseException as error:
        words = f"{type(error).__name__}: {error}"
        return (
            f"note importing it raised {words}"
            if trace_of(error)[1]
            else f"review the adapter raised {words}"
        )
    return "review the adapter ended without calling arbiter.games() or arbiter.turns()"


def main() -> None:
    kind, glue, *rest = sys.argv[1:]
    glue = os.path.join(KIT, "glue", glue)
    take_over_streams()
    if kind == "driver":
        arbiter.command = rest
        sys.argv[:] = [glue, *rest]
    else:
        arbiter.is_checking = rest[-2] == "--check"
        arbiter.function_name, _, wanted = rest[0].removeprefix("function=").partition(" ")
        arbiter.files = rest[1:-2] if arbiter.is_checking else rest[1:]
    if arbiter.is_checking:
        exit_when_idle(int(os.environ["IDLE_SECONDS"]))
        with open(rest[-1], "w", encoding="utf-8", errors="replace") as findings:
            findings.write(" ".join(examine(glue, wanted).split()).replace(ROOT + os.sep, "") + "\ndone\n")
        os._exit(0)
    try:
        run_glue(glue)
    except (Exception, SystemExit, arbiter.AsksAPerson) as error:
        trace, is_own = trace_of(error)
        if sys.__stdout__ and not sys.__stdout__.closed:
            sys.__stdout__.flush()
        is_quitting = isinstance(error, SystemExit) and is_own and not error.code
        os.write(2, b"" if is_quitting else trace.encode(errors="replace"))
        if not is_own:
            arbiter._write("arbiter: failed " + trace.strip().splitlines()[-1])
        os._exit(0 if is_quitting else 1)
