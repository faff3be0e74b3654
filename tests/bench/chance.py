"""The benchmark's rows for games with chance, and for engines."""

import os
import re
import shutil
import subprocess
import sys
import time
from pathlib import Path

from workshop import BUILD, floors

ARBITER = BUILD / "bin" / "arbiter"
PLAYER = r"""#include <stdio.h>
#include <stdlib.h>
#include <string.h>
int main(void) {
    static char line[999], legal[99];
    while (fgets(line, sizeof line, stdin)) {
        if (line[0] == 'l') strcpy(legal, strtok(line + 6, " \n"));
        if (line[0] == 't') %s, fflush(stdout);
    }
}"""
BUILT_IN = {
    "pig": ({"opponent": "optimal"}, 4000, 'puts(atoi(strrchr(line, 32)) < 20 ? "roll" : "hold")'),
    "2048": ({}, 1500, "puts(legal)"),
    "prisoners-dilemma": ({"opponent": "tit-for-tat"}, 1500, 'puts("c")'),
}
ECHO = "import sys\nfor line in sys.stdin:\n    if line.startswith('turn'): print(1, flush=True)\n"
ASKS = """import arbiter
for game in arbiter.hosted():
    game.end([sum(int(game.ask(0, f"{move} 2")) for move in range(%d))])
"""
BARE = """import sys
from subprocess import PIPE, Popen
child = Popen([sys.executable, "-c", %r], stdin=PIPE, stdout=PIPE, text=True)
for move in range(%d):
    child.stdin.write(f"turn {move} 2\\n")
    child.stdin.flush()
    int(child.stdout.readline())
"""
AGENT = """from game import Agent
class Greedy(Agent):
    def getAction(self, gameState):
        def worth(state, depth):
            if depth == 0 or state.isWin() or state.isLose():
                x, y = state.getPacmanPosition()
                food = [abs(x - a) + abs(y - b) for a, b in state.getFood().asList()]
                return state.getScore() - min(food, default=0)
            return max(worth(state.generateSuccessor(0, way), depth - 1) for way in state.getLegalActions(0))
        ways = [way for way in gameState.getLegalActions(0) if way != "Stop"]
        return max(ways, key=lambda way: worth(gameState.generateSuccessor(0, way), %d))
"""


def on_one_core(*words, **options):
    core = min(os.sched_getaffinity(0))
    began = time.perf_counter()
    subprocess.run(["taskset", "-c", *map(str, [core, *words])], capture_output=True, check=True, **options)
    return time.perf_counter() - began


def built_in(bench):
    for game, (suite, games, answer) in BUILT_IN.items():
        suites = [suite | {"average": 1, "games": games, "best": games}]
        tell = ["legal"] if "legal" in answer else []
        klass = bench.assignment(game, {"game": game, "tell": tell, "fresh_process": False, "suites": suites})
        klass.submit("ada.c", PLAYER % answer)
        bench.run(klass)
        if game == "pig":
            load = on_one_core(ARBITER, "grade", klass.config, klass.submissions, "--dry-run")
            solve = on_one_core(ARBITER, "solve", game, input=b"0 0 0")
            bench.say("loading a config for Pig; solving it", f"{load:.3f} s; {solve:.3f} s")
        # The program's moves are counted in a sample of the games.
        sample = [f"ada/{game}/suite-1/{number}" for number in range(1, 101)]
        shown = "".join(subprocess.getoutput(f"{ARBITER} replay {klass.out} {id} --all") for id in sample)
        moves = len(re.findall(r"\d\.  ada ", shown)) * games // len(sample)
        bench.compare(
            f"a program's move in `{game}`, to a round trip",
            lambda: bench.replay(klass, "--jobs", 1).seconds,
            lambda: floors("pipe", moves),
        )


def engine(bench):
    games, moves = 100, 2000
    suite = {"average": moves, "games": games, "best": games}
    klass = bench.assignment("engine", {"game": "own", "engine": "engine.py", "seats": 1, "suites": [suite]})
    klass.config.with_name("engine.py").write_text(ASKS % moves)
    klass.submit("ada.py", ECHO)
    bench.compare(
        "a Python engine's move, to an exchange between two Python processes",
        lambda: bench.replay(klass, "--jobs", 1).seconds,
        lambda: on_one_core(sys.executable, "-c", BARE % (ECHO, games * moves)),
    )
    assert klass.verdicts() == {"ada": {"pass": games}}


def pacman(bench):
    if not bench.options.pacman:
        return
    students, games = 9, 10
    rules = {"layout": "smallClassic", "agent": "Greedy"}
    task = {"game": "pacman", "engine": "pacman", "support": "course", "rules": rules}
    klass = bench.assignment("pacman", task | {"suites": [{"average": 1000, "games": games}]})
    course = shutil.copytree(bench.options.pacman, klass.config.with_name("course"))
    agents = [f"{AGENT % (number % 3)}# {number}\n" for number in range(students)]
    for number, agent in enumerate(agents):
        klass.submit(f"{number}.py", agent)
    bench.run(klass)
    # The course's runner plays the same games.
    shown = (
        subprocess.getoutput(f"{ARBITER} replay {klass.out} 0/pacman/suite-1/{n + 1}") for n in range(games)
    )
    seeds = [int(re.search(r"seed (\d+)", text)[1]) for text in shown]
    runner = f"""import pacman, random
setup = pacman.readCommand("-p Greedy -l smallClassic -q".split())
for seed in {seeds}:
    random.seed(seed)
    pacman.runGames(**setup)
"""

    def theirs(agent):
        Path(course, "multiAgents.py").write_text(agent)
        return on_one_core(sys.executable, "-c", runner, cwd=course)

    bench.compare(
        f"{students} Pacman agents on one core, to the course's own runner",
        lambda: bench.replay(klass, "--jobs", 1).seconds,
        lambda: sum(map(theirs, agents)),
    )


CHANCE_ROWS = [built_in, engine, pacman]
