"""Tasks in which a program's last published move is played when its time is up."""

import re

import pytest
from helpers import run

LIMITS = {"move_time": "150ms"}


def player(turn):
    """Plays nim, where `best` wins."""
    return f"""\
import os, sys, time
def say(*words): print(*words, flush=True)
def think():
    while True: pass
played = []
for line in sys.stdin:
    kind, *words = line.split()
    if kind == "played": played.append(int(words[1]))
    if kind == "clock": clock = words
    if kind == "turn":
        coins = int(words[0])
        best = (coins - 1) % 4 or 1
        {turn}
"""


def grade(course, programs, limits=LIMITS, suite=None, **task):
    for name, program in programs.items():
        course.submit(f"{name}.py", program)
    course.configure(suite or {"n": 8}, game="nim", limits=limits, **{"anytime": True, **task})
    return {name: result["suites"][0] for name, result in course.grade().items()}


def verdicts(results):
    return {name: "".join(suite["verdicts"]) for name, suite in results.items()}


def test_the_last_legal_move_that_came_in_time_is_played(course):
    turns = {
        "thinks": "say('publish', 1); say('publish', best); say('publish 99'); say('publish x y'); think()",
        "returns": "say('publish', best); say('publish 1'); say('publish', best); think()",
        "answers": "say('publish 1'); say(best)",
        "ends": "say('publish', best); say('publish 99'); say('published')",
        "waits": "say('publish', best)",
        "floods": "\n        while True: os.write(1, b'publish %d\\n' % best * 5000)",
        "worsens": "say('publish', best); say('publish 1'); think()",
        "silent": "think()",
        "illegal": "say('publish 99'); think()",
        "ends_illegal": "say('publish 99'); say('published')",
        "crashes": "say('publish', best); sys.exit(3)",
        "hoards": "say('publish', best); hoard = b'x' * (80 << 20); think()",
    }
    programs = {name: player(turn) for name, turn in turns.items()}
    results = grade(course, programs, {**LIMITS, "memory": "32MiB"})
    assert verdicts(results) == {
        **dict.fromkeys(["thinks", "returns", "answers", "ends", "waits", "floods"], "pass"),
        "worsens": "outplayed",
        "silent": "time_limit",
        "illegal": "time_limit",
        "ends_illegal": "illegal_move",
        "crashes": "crash",
        "hoards": "memory_limit",
    }
    assert not results["thinks"]["close_to_limit"]


def test_a_new_process_hears_the_game_so_far(course):
    turn = "assert sum(played) + coins == 12; say('publish', best); think()"
    assert verdicts(grade(course, {"ada": player(turn)}, suite={"n": 12}, tell=["played"])) == {"ada": "pass"}


def test_a_new_process_is_no_way_to_more_time(course):
    # On its second move it spoils its answer within what the start-up allowance would add.
    turn = """began = time.process_time(); say('publish', best)
        while coins == 8 or time.process_time() - began < 0.2: pass
        say('publish 1'); think()"""
    assert verdicts(grade(course, {"ada": player(turn)})) == {"ada": "pass"}


def test_the_limit_for_a_game_covers_all_its_processes(course):
    programs = {"ada": player("say('publish', best); think()")}
    limits = {**LIMITS, "time": "500ms"}
    assert verdicts(grade(course, programs, limits)) == {"ada": "pass"}
    assert verdicts(grade(course, programs, limits, {"n": 20})) == {"ada": "time_limit"}


def test_without_the_key_nothing_is_published_and_results_are_not_shared(course):
    programs = {"ada": player("say('publish', best); think()")}
    assert verdicts(grade(course, programs)) == {"ada": "pass"}
    assert verdicts(grade(course, programs, anytime=False)) == {"ada": "bad_output"}


def test_glue_publishes_for_a_search(course):
    (course.folder / "glue.py").write_text(
        "import arbiter\n"
        "search = arbiter.function(arbiter.student(), 'search', 'coins', 'put')\n"
        "for turn in arbiter.turns():\n"
        "    search(turn.numbers[0], turn.publish)\n"
    )
    programs = {
        "thinks": "def search(coins, put):\n    put(1)\n    while True: put((coins - 1) % 4)\n",
        "returns": "def search(coins, put):\n    put((coins - 1) % 4); put(99)\n",
        "forges": "def search(coins, put):\n    put('arbiter: failed')\n",
    }
    results = grade(course, programs, adapter="glue.py")
    assert verdicts(results) == {"thinks": "pass", "returns": "pass", "forges": "bad_output"}
    forgotten = grade(course, programs, adapter="glue.py", anytime=False)["thinks"]
    assert forgotten["score"] is None and "anytime: true" in (course.out / "feedback/thinks.txt").read_text()


def test_entrants_of_a_tournament_publish(course):
    for name in "ada", "bo":
        course.submit(f"{name}.py", player(f"say('publish', best); think()  # {name}"))
    task = {"game": "nim", "anytime": True, "limits": LIMITS, "tournament": {"n": 8}}
    course.write_config({"tasks": [task]})
    run("tournament", course.config, course.submissions, "--out", course.out)
    replay = run("replay", course.out, "ada/nim/vs/bo/1").stdout
    assert "time_limit" not in replay and len(re.findall(r"took \d", replay)) >= 4


@pytest.mark.parametrize(
    "suite, task, words",
    [
        ({"prove": True}, {"limits": LIMITS}, "nothing can be proved with anytime"),
        ({}, {}, "anytime needs a limit for each move"),
        ({"limits": LIMITS}, {"tournament": {"n": 8}}, "anytime needs a limit for each move"),
        ({}, {"limits": LIMITS, "fresh_process": False}, "fresh_process: false"),
        ({}, {"limits": LIMITS, "adapter": "glue.py", "cannot": ["openings"]}, "middle of a game"),
    ],
)
def test_what_cannot_hold_is_refused(course, suite, task, words):
    (course.folder / "glue.py").write_text("import arbiter\n")
    course.configure({"n": 8, **suite}, game="nim", anytime=True, **task)
    assert re.search(rf"assignment.yaml:\d+: .*{words}", course.run(status=2).stderr)
