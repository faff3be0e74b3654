"""A warm parent's copy is to behave as a fresh process does."""

import pytest
from helpers import PERFECT, pile_player

MODES = ["namespaces", "landlock"]
GAMES = {"n": "22..33"}  # all can be won
ALL = 12
IS_COPY = "import sys\nis_copy = lambda: getattr(sys.modules.get('arbiter_warm'), 'inherited', 0) > 0\n"


def player(first="", check="is_copy()"):
    """Runs `first` as its set-up, and crashes unless `check` holds on its first turn."""
    return f"{IS_COPY}{first}\n" + pile_player(f"assert chips != start or ({check})")


def verdicts(course, *flags, games=GAMES, **limits):
    course.configure(games, limits=limits)
    return {id: result["suites"][0]["verdicts"] for id, result in course.grade(*flags).items()}


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("limits", [{}, {"setup": "2s"}], ids=["start", "setup"])
def test_nothing_is_carried_from_game_to_game(course, mode, limits):
    course.submit("memory.py", player("seen = []", "is_copy() and not seen and not seen.append(1)"))
    course.submit("files.py", player(check="is_copy() and open('mark', 'x')"))
    course.submit("settings.py", player(check="is_copy() and 'ARBITER_OFFER' not in os.environ"))
    course.submit("clock.py", player(check="is_copy() and 0.003 < time.process_time() < 0.9"))
    course.submit("reader/main.py", player(check="is_copy() and open('book.txt').read() == 'e4'"))
    course.submit("reader/book.txt", "e4")
    assert list(verdicts(course, "--sandbox", mode, **limits).values()) == [{"pass": ALL}] * 5


@pytest.mark.parametrize("limits", [{}, {"setup": "2s"}], ids=["start", "setup"])
def test_chance_is_seeded_anew_unless_the_program_seeds_it(course, limits):
    course.submit("tosses.py", player("import random", "random.random() < 0.5"))
    course.submit("numeric.py", player("import numpy", "numpy.random.rand() < 0.5"))
    course.submit("early.py", player("import random; toss = random.random()", "toss < 0.5"))
    course.submit("own.py", player("import random; own = random.Random()", "own.random() < 0.5"))
    course.submit("timed.py", player("import time; toss = time.time_ns() // 1000 % 2", "toss"))
    course.submit("device.py", player("toss = open('/dev/urandom', 'rb').read(1)[0]", "toss < 128"))
    course.submit("seeded.py", player("import random; random.seed(42)", "int(random.random() * 1000) == 639"))
    found = verdicts(course, games={"n": "56..88"}, **limits)
    assert found.pop("seeded") == {"pass": 33}
    assert {id: set(counts) for id, counts in found.items()} == dict.fromkeys(found, {"pass", "crash"})


def test_a_copy_is_charged_for_its_own_game_and_the_start(course):
    burn = "import time\ndef burn(until):\n    while time.process_time() < until: pass\n    return True"
    course.submit("within.py", player(burn, "burn(0.15)"))
    course.submit("slow_once.py", player(burn, "burn(0.9 if start == 23 else 0)"))
    course.submit("large_once.py", player(check="len(b'x' * (90 << 20 if start == 23 else 1))"))
    found = verdicts(course, games={"n": "22..25"}, time="300ms", memory="64MiB")
    assert found["within"] == {"pass": 4}
    assert found["slow_once"] == {"pass": 3, "time_limit": 1}
    assert found["large_once"] == {"pass": 3, "memory_limit": 1}


@pytest.mark.parametrize("mode", MODES)
def test_a_copy_keeps_the_sandboxs_promises(course, mode):
    refused = "def refused(act):\n    try: act()\n    except OSError: return is_copy()"
    course.submit("forks.py", player(refused, "refused(os.fork)"))
    course.submit("writes.py", player(refused, "refused(lambda: open(sys.argv[0], 'a'))"))
    others = "refused(lambda: os.kill(os.getpid() - 1, 0))"
    course.submit("signals.py", player(refused, others))
    course.submit("kills_itself.py", player(check="start != 23 or os.kill(os.getpid(), 9)"))
    found = verdicts(course, "--sandbox", mode)
    assert found.pop("kills_itself") == {"pass": ALL - 1, "crash": 1}
    assert list(found.values()) == [{"pass": ALL}] * 3


def test_a_program_that_cannot_be_copied_plays_as_before(course):
    course.submit("shadows/main.py", "import random\n" + player(check="random.MINE and not is_copy()"))
    course.submit("shadows/random.py", "MINE = True")
    course.submit("threads.py", "import threading\nthreading.Timer(9, print).start()\n" + PERFECT)
    course.submit("logs.py", player("log = open('log', 'w')", "log.write('x') and not log.flush()"))
    assert list(verdicts(course, setup="2s").values()) == [{"pass": ALL}] * 3


def test_a_set_up_need_not_end_in_a_quiet_wait_for_input(course):
    thread = "import threading, time\ndef run():\n    while True: {}\nthreading.Thread(target=run).start()"
    polling = "import select, time\nwhile not select.select([0], [], [], 0)[0]: {}"
    for name, loop in {"thread": thread, "polling": polling}.items():
        course.submit(f"sleepy-{name}.py", player(loop.format("time.sleep(0.01)"), "True"))
        course.submit(f"busy-{name}.py", player(loop.format("pass"), "True"))
    found = verdicts(course, games={"n": "22..24"}, setup="500ms", time="3s")
    assert found == dict.fromkeys(found, {"pass": 3}) and len(found) == 4


@pytest.mark.parametrize("mode", MODES)
def test_a_set_up_that_leaves_a_way_to_learn_is_not_copied(course, mode):
    course.submit(
        "shares_memory.py", player("import mmap; seen = mmap.mmap(-1, 1)", "not seen[0] and seen.write(b'1')")
    )
    course.submit("keeps_a_pipe.py", player("import os; out, into = os.pipe(); os.write(into, b'1')",
                                            "os.read(out, 9) == b'1' and os.write(into, b'2')"))
    assert list(verdicts(course, "--sandbox", mode, setup="2s").values()) == [{"pass": ALL}] * 2


def test_a_shared_process_plays_fixed_blocks(course):
    """It loses the first game that each process plays."""
    course.submit("ada.py", "games = 0\n" + pile_player("games += chips == start\nif games == 1: take = 0"))
    course.configure({"n": [7, 9], "repeat": 50}, fresh_process=False)
    assert course.grade()["ada"]["suites"][0]["verdicts"] == {"illegal_move": 100}
    course.submit("ada.py", "games = 0\n" + pile_player("games += chips == start\nif games == 1: take = 1"))
    for jobs in 1, 2:
        assert course.grade("--force", "--jobs", jobs)["ada"]["suites"][0]["verdicts"] == {
            "pass": 96,
            "outplayed": 4,
        }
