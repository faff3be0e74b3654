"""An instructor's adapters, drivers and support, and the interfaces that are shipped as such."""

import json
import zipfile

import pytest
from helpers import ROOT, run

ADAPTER = """\
import arbiter
from agent import Agent

for turn in arbiter.turns():
    turn.answer(Agent().take(turn.numbers[0]))
"""
AGENT = """\
from course import best
class Agent:
    def take(self, coins):
        print('hm')
        return {}
"""
COINS = {"n": "2..4"}
RANDOM = {"opponent": "random", "seat": "both", "expect": "draw"}
LEGAL = {"pass", "outplayed"}


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))


def write(course, files):
    for name, text in files.items():
        (course.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (course.folder / name).write_text(text)


def outcomes(results):
    """The first suite's verdicts, or else the status."""
    return {name: set(result["suites"][0]["verdicts"]) if result["status"] == "graded" else result["status"]
            for name, result in results.items()}


def python_course(course, adapter=ADAPTER, **task):
    write(course, {"glue.py": adapter, "course.py": "def best(coins): return (coins - 1) % 4 or 1\n"})
    course.configure(COINS, game="nim", adapter="glue.py", support=["course.py"], **task)


def test_a_python_adapter_tells_whose_fault_it_is(course):
    python_course(course)
    course.submit("right/deep/agent.py", AGENT.format("best(coins)") + "if __name__ == '__main__': input()")
    course.submit("right/deep/course.py", "def best(coins): return 9")
    course.submit("raises/agent.py", AGENT.format("best(None)"))
    course.submit("exits/agent.py", AGENT.format("__import__('sys').exit(86)"))
    course.submit("syntax/agent.py", AGENT.format("("))
    course.submit("renamed/agent.py", AGENT.format("1").replace("take", "move"))
    course.submit("elsewhere/player.py", AGENT.format("1"))
    course.submit("kaggle/agent.py", "def act(obs, conf): return obs.board.index(0)")
    results = course.grade()
    assert outcomes(results) == {
        "right": {"pass"}, "raises": {"crash"}, "exits": {"crash"}, "syntax": "build_error",
        "renamed": "needs_review", "elsewhere": "needs_review", "kaggle": "needs_review"}
    assert "ConnectX" in results["kaggle"]["message"]
    trace = run("replay", course.out, "raises/pile/main/1").stdout
    assert 'File "agent.py", line 5' in trace and "glue.py" not in trace and "hm" in trace


@pytest.mark.parametrize("file, text", [
    ("glue.py", ADAPTER.replace("numbers[0]", "numbers[7]")),
    ("glue.py", ADAPTER.replace("turn.answer", "print")),
    ("glue.py", ADAPTER + "("),
    ("course.py", "def best(coins) return 1"),
])
def test_glue_that_fails_gives_no_score_and_fails_verify(course, file, text):
    python_course(course)
    course.submit("ada/agent.py", "# expect: pass\n" + AGENT.format("best(coins)"))
    assert course.grade()["ada"]["score"] == 100
    write(course, {file: text})
    assert course.grade()["ada"]["score"] is None
    run("verify", course.config, course.submissions, status=1)


def test_set_up_has_a_limit_of_its_own(course):
    train = "import time\nwhile time.process_time() < {}: pass\n"
    course.submit("trains/agent.py", train.format(0.7) + AGENT.format("best(coins)"))
    course.submit("endless/agent.py", train.format(99) + AGENT.format("best(coins)"))
    python_course(course, limits={"time": "200ms", "setup": "1200ms"}, max_timeouts=1)
    course.write_config(course.config.read_text().replace("{", '{"build_limits": {"time": "6s"},', 1))
    results = course.grade()
    assert results["trains"]["score"] == 100
    assert "limit for set-up" in results["endless"]["suites"][0]["first_failure"]["message"]


JAVA = """import java.util.Scanner;
public class Glue { public static void main(String[] words) {
    for (Scanner in = new Scanner(System.in); in.hasNext();)
        if (in.next().equals("turn")) System.out.println(new Agent().take(in.nextInt()) + words.length / %s);
} }"""
CPP = """#include <iostream>
#include "agent.hpp"
int main() { int coins;
    for (std::string word; std::cin >> word;)
        if (word == "turn" && std::cin >> coins) std::cout << take(coins) << std::endl;
}"""


def test_a_java_adapter(course):
    agent = "public class Agent { int %s(int coins) { return %s; } public static void main(String[] a) {} }"
    course.submit("right/Agent.java", agent % ("take", "coins - 1"))
    course.submit("throws/Agent.java", agent % ("take", "coins / 0"))
    course.submit("renamed/Agent.java", agent % ("move", "1"))
    course.submit("syntax/Agent.java", agent % ("take", "+"))
    write(course, {"Glue.java": JAVA % 1})
    course.configure(COINS, game="nim", adapter="Glue.java")
    assert outcomes(course.grade()) == {
        "right": {"pass"}, "throws": {"crash"}, "renamed": "needs_review", "syntax": "build_error"}
    write(course, {"Glue.java": JAVA % 0})
    assert course.grade("--only", "right")["right"]["status"] == "needs_review"


def test_a_cpp_adapter_runs_in_place_of_the_students_main(course):
    course.submit("right/agent.cpp", "int take(int coins) { return coins - 1; }\nint main() { return 3; }")
    course.submit("right/try.cpp", '#include "agent.hpp"\nint main() { return take(2); }')
    course.submit("syntax/agent.cpp", "int take(int coins) { return }")
    write(course, {"glue.cpp": CPP, "agent.hpp": "int take(int coins);"})
    course.configure(COINS, game="nim", adapter="glue.cpp", support="agent.hpp")
    assert outcomes(course.grade()) == {"right": {"pass"}, "syntax": "build_error"}


def test_a_driver_in_c_is_built_alone(course):
    write(course, {"driver.c": """#include <stdio.h>
        #include <stdlib.h>
        int main(int count, char** words) { char line[99], command[999]; int coins;
            while (fgets(line, 99, stdin)) if (sscanf(line, "turn %d", &coins) == 1) {
                sprintf(command, "exec %s %d", words[1], coins); if (system(command)) return 1; } }"""})
    course.submit("ada.c", '#include <stdio.h>\n#include <stdlib.h>\n'
                           'int main(int n, char** w) { printf("%d\\n", atoi(w[1]) - 1); }')
    course.configure(COINS, game="nim", driver="driver.c")
    assert outcomes(course.grade()) == {"ada": {"pass"}}


def test_the_driver_for_files_keeps_them_for_one_game(course):
    course.submit("passes.py", """import os
colour, *rows = open("input.txt").read().split()
assert len(rows) == 10 and os.path.exists("seen") == ("".join(rows[:5]) != "0" * 25 or os.path.exists("once"))
open("seen", "w"); open("once", "w"); open("output.txt", "w").write("PASS")""")
    course.submit("silent.c", "int main() {}")
    course.submit("dies.c", "int main() { return 3; }")
    course.configure({**RANDOM, "repeat": 2}, game="go", rules={"max_moves": 6}, limits={"time": "9s"},
                     driver=str(ROOT / "configs/drivers/usc_go.py"))
    assert outcomes(course.grade()) == {"passes": {"outplayed"}, "silent": {"bad_output"}, "dies": {"crash"}}


def test_the_driver_for_a_lasting_process(course):
    course.submit("ada.py", """print("Ada")
own = int(input().split(",")[0])
while input().startswith("SCORE"):
    board = eval(input())
    def turns(y, x, down, right, seen=0):
        y, x = y + down, x + right
        cell = board[y][x] if 0 <= y < 4 > x >= 0 else 0
        return turns(y, x, down, right, 1) if cell == 3 - own else cell and seen
    print(*next((x, y) for x in range(4) for y in range(4) if not board[y][x]
                and any(turns(y, x, a, b) for a in (-1, 0, 1) for b in (-1, 0, 1) if a or b)))""")
    course.configure({**RANDOM, "repeat": 2}, game="othello", rules={"size": 4, "passing": False},
                     driver=str(ROOT / "configs/drivers/toronto_othello.py"))
    assert outcomes(course.grade())["ada"] <= LEGAL


GOMOKU = {"game": "tictactoe", "rules": {"rows": 9, "columns": 9, "line": 5}}
SHIPPED = {
    "connectx": (
        {"game": "connect-four"},
        "submission.py",
        """
def helper(): pass
def agent(obs, config):
    assert obs["mark"] == 1 + obs.board.count(1) - obs.board.count(2) and config.inarow == 4
    return obs.board.index(0)""",
    ),
    "connect4-player": (
        {"game": "connect-four"},
        "Player.py",
        """
class AIPlayer:
    def __init__(self, number): self.number = number
    def get_alpha_beta_move(self, board):
        assert board.dtype == "uint8" and self.number == 1 + (board == 1).sum() - (board == 2).sum()
        return board[0].argmin()""",
    ),
    "cs50-nim": (
        {"game": "heap-nim", "rules": {"last_coin": "loses"}},
        "nim.py",
        """
class NimAI:
    def choose_action(self, piles, epsilon=True): return piles.index(max(piles)), 1 + 99 * epsilon
def train(n):
    print("Training", n)
    return NimAI()""",
    ),
    "isolation": (
        {"game": "isolation", "limits": {"move_time": "150ms"}},
        "game_agent.py",
        """
class AlphaBetaPlayer:
    def get_move(self, game, time_left):
        assert 0 < time_left() < 150 and game.active_player is self
        return max(game.get_legal_moves(),
                   key=lambda to: len(game.forecast_move(to).get_legal_moves(self)))""",
    ),
    "gtp": (
        GOMOKU,
        "engine.py",
        """
import sys
for line in sys.stdin:
    verb, *words = line.split()
    if verb == "clear_board": free = [x + y for y in "123456789" for x in "abcdefghj"[::-1]]
    if verb == "play": free.remove(words[1])
    print("=", free.pop(0).upper() if verb == "genmove" else "", "\\n")""",
    ),
    "gomocup": (
        GOMOKU,
        "brain.py",
        """
free = [f"{x},{y}" for y in range(9) for x in range(9)]
while True:
    verb, *words = input().split()
    if verb == "START": print("MESSAGE hello\\nOK")
    if verb == "TURN" or "," in verb: free.remove([*words, verb][0][:3])
    if verb in ("BEGIN", "TURN", "DONE"): print(free.pop(0))""",
    ),
}


@pytest.mark.parametrize("interface", SHIPPED)
def test_a_shipped_interface_is_detected_and_plays_legally(course, interface):
    task, file, source = SHIPPED[interface]
    course.submit(f"ada/{file}", source)
    more = (
        [] if interface == "cs50-nim" else [{**RANDOM, "name": "later", "openings": {"count": 2, "moves": 3}}]
    )
    course.configure(RANDOM, *more, **task)
    result = course.grade()["ada"]
    assert result["programs"][0]["interface"] == interface
    assert all(suite["verdicts"] and set(suite["verdicts"]) <= LEGAL for suite in result["suites"]), result


@pytest.mark.parametrize("task, suite, message", [
    ({"adapter": "absent.py"}, {}, "cannot read"),
    ({"support": ["absent.py"]}, {}, "cannot read"),
    ({"adapter": "glue.py", "interface": "cs50"}, {}, "does not go with adapter"),
    ({"driver": "glue.py", "cannot": "openings"}, {"openings": 2}, "cannot take openings"),
    ({"interface": "gtp"}, {"positions": ["X........ O"]}, "only hears moves"),
    ({"interface": "cs50"}, {"search": 2}, "cannot be asked to search"),
])
def test_a_config_that_cannot_work_is_refused(course, task, suite, message):
    write(course, {"glue.py": ADAPTER})
    course.submit("ada.py", "")
    course.configure(suite, game="tictactoe", **task)
    assert message in course.run(status=2).stderr


def test_the_gradescope_zip_has_the_glue(course):
    python_course(course)
    run("gradescope", course.config, "--out", course.folder / "grader.zip")
    names = zipfile.ZipFile(course.folder / "grader.zip").namelist()
    assert {
        "assignment/glue.py",
        "assignment/course.py",
        "arbiter/share/arbiter/kits/glue/arbiter.py",
    } <= set(names)


def test_the_readmes_adapter_works(course):
    write(course, {"glue.py": (ROOT / "README.md").read_text().split("```python\n")[1].partition("```")[0]})
    course.submit("ada/agent.py", "class Agent:\n    def move(self, board, mark):\n"
                                  "        return divmod(sum(board, []).index('.'), 3)")
    course.configure({}, game="tictactoe", adapter="glue.py")
    assert outcomes(course.grade()) == {"ada": {"outplayed"}}


def test_glue_that_fails_in_a_match_costs_nobody_a_game(course):
    glue = "import arbiter\ntake = arbiter.function(arbiter.student(), 'take', 'coins')\n"
    glue += "for turn in arbiter.turns():\n    turn.answer({1: 1, 2: 2, 3: 3}[take(turn.numbers[0])])\n"
    write(course, {"glue.py": glue})
    course.submit("ada.py", "def take(coins): return (coins - 1) % 4 or 1")
    course.submit("bo.py", "def take(coins): return str((coins - 1) % 4 or 1)")
    tournament = {"n": [6, 20], "include": ["greedy"], "points": {"beat": {"greedy": 10}}}
    course.write_config({"tasks": [{"game": "nim", "adapter": "glue.py", "tournament": tournament}]})
    printed = run("tournament", *course.command()[1:]).stdout
    assert [(result["status"], result["score"]) for result in course.report().values()] == [
        ("graded", 10),
        ("needs_review", None),
    ]
    assert "KeyError" in printed


def test_a_square_is_named_as_the_courses_own_game_numbers_it(course):
    rules = """\
import sys
for line in sys.stdin:
    verb, *words = line.split()
    if verb == "apply":
        move, cells, mark = int(words[0]), *words[1:]
        print(cells[:move] + mark + cells[move + 1:], "O" if mark == "X" else "X", flush=True)
    elif verb == "moves":
        print(*(number for number, cell in enumerate(words[0]) if cell == "."), flush=True)
    elif verb == "outcome":
        print("none" if words[0][3] == "." else "loss", flush=True)
    else:
        print(".... X" if verb == "start" else "error", flush=True)
"""
    glue = "import arbiter, agent\nfor turn in arbiter.turns():\n    turn.answer_square(agent.square)\n"
    write(course, {"rules.py": rules, "glue.py": glue})
    course.submit("ada/agent.py", "square = 1, 1")
    course.submit("bo/agent.py", "square = 1, 0")
    course.configure({}, game="corner", rules_program="rules.py", adapter="glue.py")
    assert [result["score"] for result in course.grade().values()] == [100, 0]


def test_a_gtp_engine_that_resigns_loses(course):
    for move in "resign", "pass":
        answer = f"'= {move}' if line.startswith('genmove') else '='"
        course.submit(
            f"{move}.py", f"import sys\nfor line in sys.stdin: print({answer}, end='\\n\\n', flush=True)"
        )
    course.write_config({"tasks": [{"game": "go", "interface": "gtp", "tournament": {"openings": 0}}]})
    run("tournament", *course.command()[1:])
    standings = json.loads((course.out / "standings.json").read_text())["standings"]
    assert {row["id"]: row["wins"] for row in standings} == {"pass": 2, "resign": 0}


def test_a_legal_move_of_several_words_stays_one_move(course):
    glue = (
        "import arbiter\nfor turn in arbiter.turns():\n    turn.answer(arbiter.student().pick(turn.legal))\n"
    )
    (course.folder / "glue.py").write_text(glue)
    course.configure({"heaps": "2 1"}, game="heap-nim", adapter="glue.py")
    course.submit("ada.py", "def pick(legal):\n    return legal[0]\n")
    assert course.grade()["ada"]["suites"][0]["verdicts"] == {"pass": 1}
