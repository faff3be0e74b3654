"""Offers this process to the referee as a warm parent, whose copies play a game each.

See docs/reference/processes.md.

Python imports this by itself, where the referee has put its folder first on PYTHONPATH, and has taken the
student's off it. An offer at the start is made here or not at all, so none of the student's code runs
before it. Whenever a copy might not behave as a fresh process would, no offer is made.
"""

from __future__ import annotations

import gc
import os
import sys
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable

HERE = os.path.dirname(os.path.abspath(__file__))
ROOT = os.path.dirname(os.path.dirname(HERE))
CALL, POINT = os.environ.pop("ARBITER_OFFER").split()
CLONE_PARENT_AND_SIGCHLD = 0x8011
DESCRIPTORS = 32

# Of these, we know all the ways in which they reach a clock or chance.
LIBRARIES = """__future__ abc array bisect builtins collections contextlib copy csv dataclasses enum fractions
    functools heapq inspect io itertools json math numpy operator os pathlib pickle queue random re statistics
    string struct sys time types typing""".split()

inherited = 0.0  # CPU seconds
streams = [*map(os.fstat, range(3)), os.stat(os.devnull)]
on_first_read: Callable[[], None] | None = None


class Stand:
    """Stands in for a built-in function. A plain function would become a method in a class."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function

    def __call__(self, *arguments: Any, **options: Any) -> Any:
        return self._function(*arguments, **options)


def own_files() -> dict[str, list[str]]:
    """The program's modules and folders, by name."""
    files: dict[str, list[str]] = {}
    for folder, folders, names in os.walk(ROOT):
        for name in folders + [name for name in names if name.endswith((".py", ".so")) and folder != HERE]:
            files.setdefault(name.partition(".")[0], []).append(os.path.join(folder, name))
    return files


def imports_in(path: str, anywhere: bool) -> list[str]:
    if not path.endswith(".py"):
        return [] if os.path.isdir(path) else [path]
    modules = []
    with open(path, encoding="utf-8", errors="replace") as source:
        for line in source:
            code = line.partition("#")[0]
            modules += [folder for folder in ("/dev", "/proc") if folder in code]  # chance, as from a library
            for statement in code.replace(":", ";").split(";") if anywhere else [code.partition(";")[0]]:
                kind, _, rest = (statement.strip() if anywhere else statement).partition(" ")
                if kind == "import" or (kind == "from" and " import" in rest):
                    parts = rest.split(",") if kind == "import" else [rest]
                    modules += [word for part in parts for word in part.split()[:1]]
    return modules


def import_libraries(files: dict[str, list[str]]) -> None:
    """Those that a fresh process is sure to import, since a copy is charged for them."""
    names = [os.path.basename(word)[:-3] for word in sys.argv if word.endswith(".py")]
    for name in names:
        if name.partition(".")[0] in LIBRARIES:
            __import__(name)
        for path in files.get(name.rpartition(".")[2], []):
            names += [module for module in imports_in(path, False) if module not in names]


def generators() -> list[Any]:
    return [sys.modules[name] for name in ("random", "numpy.random") if name in sys.modules]


def open_streams() -> dict[int, int] | None:
    """Which of `streams` each descriptor is, if no other file is open."""
    layout = {}
    for number in range(DESCRIPTORS):
        try:
            file = os.fstat(number)
        except OSError:
            continue
        same = [place for place, stream in enumerate(streams) if os.path.samestat(file, stream)]
        if not same:
            return None
        layout[number] = same[0]
    return layout


def arrange_streams(layout: dict[int, int]) -> None:
    for place, number in enumerate([0, 1, 2, os.open(os.devnull, os.O_RDWR)]):
        os.dup2(number, DESCRIPTORS + place)
    os.closerange(0, DESCRIPTORS)
    for number, place in layout.items():
        os.dup2(DESCRIPTORS + place, number)
    os.closerange(DESCRIPTORS, DESCRIPTORS + len(streams))


def offer() -> None:
    """Returns in each copy, or else in this process. referee/supervisor/warm_parent.hpp has the steps."""
    global inherited
    c: Any = sys.modules["_ctypes"]
    function = type("Function", (c.CFuncPtr,), {"_flags_": c.FUNCFLAG_CDECL | c.FUNCFLAG_PYTHONAPI})
    call = function(c.dlsym(c.dlopen(None), "syscall"))
    request = int(CALL), CLONE_PARENT_AND_SIGCHLD, None, None, None, None
    layout = open_streams()
    if layout is None or call(*request) != 0:
        return
    inherited = time.process_time()
    gc.freeze()  # or the collector would make each copy write to all the parent's pages
    os.closerange(0, DESCRIPTORS)
    while call(*request) >= 0:
        pass
    if layout != {0: 0, 1: 1, 2: 2}:
        arrange_streams(layout)
    for generator in generators():
        generator.seed(int.from_bytes(os.urandom(4), "little"))  # numpy is slow to find a seed itself


def continue_cpu_clocks() -> None:
    """A copy's own clocks start from 0, but it is charged for its parent's time too."""
    for name in "process_time", "thread_time":
        seconds, nanoseconds = getattr(time, name), getattr(time, name + "_ns")
        setattr(time, name, Stand(lambda read=seconds: read() + inherited))
        setattr(time, name + "_ns", Stand(lambda read=nanoseconds: read() + int(inherited * 1e9)))


def surroundings() -> object:
    """What set-up must leave as it was: the generators, and the working folder, which each game gets anew."""
    import pickle

    paths = [os.path.join(top, name) for top, folders, names in os.walk(".") for name in folders + names]
    states = [(getattr(module, "get_state", None) or module.getstate)() for module in generators()]
    return pickle.dumps(states), os.getcwd(), [(path, os.lstat(path).st_ctime_ns) for path in paths]


def offer_after_setup() -> None:
    """Only a set-up that has used no clock and no chance comes out the same for every game."""
    global on_first_read
    import random

    varies = False
    sources = [(time, name) for name in dir(time) if "time" in name or name.startswith(("mono", "perf"))]
    sources += [(os, "urandom"), (os, "getrandom"), (os, "getpid"), (os, "times"), (random, "_urandom")]
    originals: list[tuple[Any, str, Any]] = [(random.Random, "seed", random.Random.seed)]
    originals += [(module, name, getattr(module, name, None)) for module, name in sources]
    originals = [entry for entry in originals if callable(entry[2]) and not isinstance(entry[2], type)]

    def watched(function: Callable[..., Any]) -> Callable[..., Any]:
        def call(*arguments: Any, **options: Any) -> Any:
            nonlocal varies
            varies = True
            return function(*arguments, **options)

        return call

    def end_setup() -> None:
        for owner, name, function in originals:
            setattr(owner, name, function)
        if not varies and surroundings() == before:
            offer()

    before, on_first_read = surroundings(), end_setup
    for owner, name, function in originals:
        setattr(owner, name, watched(function) if owner is random.Random else Stand(watched(function)))
    watch(sys.stdin)


def watch(stream: Any) -> None:
    """Set-up ends when this stream, or any other that is watched, is first read."""
    raw = stream.buffer.raw

    def first_read(buffer: Any) -> Any:
        global on_first_read
        del raw.readinto
        end_setup, on_first_read = on_first_read, None
        if end_setup:
            end_setup()
        return raw.readinto(buffer)

    raw.readinto = first_read


def prepare() -> bool:
    """Returns whether an offer can be made."""
    __import__("_ctypes")  # which is much quicker to load than ctypes
    files = own_files()
    library = [name.partition(".")[0] for name in os.listdir(os.path.dirname(os.__file__))]
    library = [name for name in library if name not in ("", "__pycache__")]
    if sys.implementation.name != "cpython" or files.keys() & {*library, *LIBRARIES, __name__}:
        return False
    continue_cpu_clocks()
    import_libraries(files)
    if POINT == "start":
        return True
    paths = [path for name in files if not name.startswith("arbiter") for path in files[name]]
    names = {module.partition(".")[0] for path in paths for module in imports_in(path, True)}
    return names <= {"", *files, *LIBRARIES}


# The program is to find what it would find without this file, the system's own sitecustomize included.
sys.path.remove(HERE)
sys.modules["arbiter_warm"] = sys.modules.pop(__name__)
try:
    __import__(__name__)
except ImportError:
    sys.modules[__name__] = sys.modules["arbiter_warm"]
try:
    can_offer = prepare()
except Exception:
    can_offer = False  # the program will meet the same error in its own place, or this Python has no _ctypes
os.environ["PYTHONPATH"] = os.environ.pop("ARBITER_PATH")
sys.path[:] = dict.fromkeys([*os.environ["PYTHONPATH"].split(":"), *sys.path])
if POINT == "start":
    try:
        if can_offer:
            offer()
    finally:
        if not inherited:
            os._exit(0)  # the referee starts an ordinary process
elif can_offer:
    offer_after_setup()
