"""Games whose rules are an instructor's program."""

import json
import re
import shutil

import pytest
from helpers import ROOT, run

# Nim, taking 1 to `most`; the last coin loses. `fault` may change `answer`.
NIM = """\
import os, sys, time
most = int(sys.argv[1].split("=")[1])
for line in sys.stdin:
    verb, *words = line.split()
    coins = int(words[-1]) if words else 13
    answer = "error unknown"
    if verb == "start": answer = coins if coins < 10**6 else "error too many coins"
    if verb == "moves": answer = " ".join(map(str, range(1, min(most, coins) + 1)))
    if verb == "apply": answer = coins - int(words[0])
    if verb == "outcome": answer = "none" if coins else "win"
    {fault}
    print(answer, flush=True)
"""


def player(move):
    turn = f"coins = int(line.split()[1]); print({move}, flush=True)"
    return f"import sys\nfor line in sys.stdin:\n    if line.startswith('turn'): {turn}\n"


PERFECT = player("(coins - 1) % 4 or 1")


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))


def configure(course, *suites, fault="", **program):
    (course.folder / "rules.py").write_text(NIM.format(fault=fault))
    program["program"] = "rules.py"
    course.configure(*suites, game="coins", rules={"most": 3}, rules_program=program)


def outcomes(results):
    return {name: [suite["verdicts"] for suite in result["suites"]] for name, result in results.items()}


def test_it_grades_as_the_built_in_game_does(course):
    suites = [{"n": "1..14", "seat": "both"}, {"name": "proof", "n": "1..14", "seat": "both", "prove": True}]
    course.submit("perfect.py", PERFECT)
    course.submit("slips.py", player("1 if coins == 7 else (coins - 1) % 4 or 1"))
    course.submit("illegal.py", player("4"))
    course.submit("chatty.py", player("'take', 1"))
    course.configure(*suites, game="nim")
    built_in = outcomes(course.grade())
    configure(course, *suites)
    results = course.grade()
    assert outcomes(results) == built_in
    assert built_in["perfect"] == [{"pass": 14, "excused": 14}] * 2
    mistake = results["slips"]["suites"][0]["first_failure"]["message"]
    assert mistake == "start 7, move 1: in position 7 you played 1, which loses. Playing 2 wins."


def test_the_record_needs_no_rules_file_and_an_edit_plays_again(course):
    configure(course, {"n": 7, "points": 0})
    course.submit("ones.py", player("1"))
    assert outcomes(course.grade()) == {"ones": [{"outplayed": 1}]}
    configure(course, {"n": 7, "points": 0}, fault="if verb == 'moves': answer = 1")
    results = course.grade()
    assert outcomes(results) == {"ones": [{"excused": 1}]}
    (course.folder / "rules.py").unlink()
    shutil.rmtree(course.folder / "cache")
    assert course.report() == results
    assert "The verdict is the same" in run("replay", course.out, "ones/pile/main/1", "--rerun").stdout


def test_a_large_game_is_played_but_not_solved(course):
    course.submit("perfect.py", PERFECT)
    configure(course, {"n": 99_000}, solve_up_to=40)
    assert "too large to solve" in course.run(status=2).stderr
    configure(course, {"n": 40}, solve_up_to=40)
    assert outcomes(course.grade()) == {"perfect": [{"pass": 1}]}
    configure(course, {"n": 40, "opponent": "minimax:3", "expect": "win"}, solve_up_to=0)
    assert outcomes(course.grade()) == {"perfect": [{"pass": 1}]}


@pytest.mark.parametrize(
    "fault, words",
    [
        ("if line == 'apply 1 5\\n': answer = 7", 'lets position "7" come round again'),
        ("if line == 'moves 5\\n': answer = ''", "a position whose outcome is none must have a move"),
        ("if line == 'moves 5\\n': answer = '1 1'", "no move may be listed twice"),
        ("if line == 'outcome 5\\n': answer = 'None!'", 'answered "outcome 5" with "None!"'),
        ("if line == 'moves 5\\n': 1 / 0", "ZeroDivisionError"),
        ("if line == 'moves 5\\n': time.sleep(99)", 'did not answer "moves 5" within 2 s'),
        ("if verb == 'start': answer = 'error too many coins'", "too many coins"),
        ("if verb == 'start': answer = 0", "the game is over in that position"),
    ],
)
def test_faulty_rules_are_refused_before_anything_runs(course, fault, words):
    configure(course, {"n": 7}, fault=fault, timeout="2s")
    said = course.run(status=2).stderr
    assert "assignment.yaml:" in said and "the rules program of coins " in said and words in said


@pytest.mark.parametrize("fault", ["if coins == 0: os.abort()", "if verb == 'apply': answer = coins"])
def test_a_fault_that_a_random_game_meets_is_refused(course, fault):
    configure(course, {"n": 7, "opponent": "random", "expect": "win"}, fault=fault, solve_up_to=0)
    assert "the rules program of coins" in course.run(status=2).stderr


def test_a_fault_that_shows_only_in_play_is_a_judge_error(course):
    """The random games that are played as the config loads are too short to come so far."""
    suite = {"n": 3000, "opponent": "random", "expect": "win"}
    configure(course, suite, fault="if coins == 0: os.abort()", solve_up_to=0)
    course.submit("ones.py", player("1"))
    result = course.grade(status=3)["ones"]
    assert (result["status"], result["score"]) == ("judge_error", None)
    assert "the rules program of coins" in result["message"]


def test_the_example_is_short_and_holds_a_tournament(tmp_path):
    assert len((ROOT / "configs/kayles/rules.py").read_text().splitlines()) < 60
    run("tournament", ROOT / "configs/kayles.yaml", ROOT / "submissions/kayles", "--out", tmp_path / "out")
    rows = {row["id"]: row for row in json.loads((tmp_path / "out/standings.json").read_text())["standings"]}
    assert rows["solver"]["points"] > rows["leftmost"]["points"] > 0
    assert rows["solver"]["forfeits"] == 0 < rows["counts-from-zero"]["forfeits"]


KALAH = ROOT / "tests/e2e/programs/kalah_rules.py"


def test_extra_turns_scores_and_openings_are_as_in_the_built_in_game(course):
    course.submit("first.py", (ROOT / "harness/kits/starters/players/legal/player.py").read_text())
    suites = [
        {"opponent": "minimax:3", "openings": {"count": 6, "moves": 3}, "seat": "both", "expect": "win"},
        {"name": "ends", "positions": {"count": 10, "empty": 8}, "single_move": True},
    ]
    course.configure(*suites, game="kalah", rules={"pits": 5, "seeds": 2}, tell="legal")
    built_in = outcomes(course.grade())
    course.configure(*suites, game="seeds", rules={"pits": 5}, tell="legal",
                     rules_program={"program": str(KALAH), "solve_up_to": 1000})
    assert outcomes(course.grade()) == built_in
    assert "which loses by" in (course.out / "feedback/first.txt").read_text()


def test_solve_play_and_the_referee_take_a_rules_program():
    rules = ["seeds", "--rule", "pits=3", "--rules-program"]
    assert run("solve", *rules, KALAH, "--score", input="2 2 2 0 2 2 2 0").stdout.split()[::2] == ["win", "4"]
    assert "You lose, " in run("play", *rules, KALAH, "--seat", "second", input="1\n2\n3\n" * 9).stdout
    sides = ["--first", "ref:minimax:9", "--second", "ref:random"]
    assert "first wins, " in run(*rules, f"python3 {KALAH}", *sides, program="arbiter-referee").stdout


@pytest.mark.parametrize(
    "dice",
    [
        "if verb == 'apply': answer = max(0, answer - os.urandom(1)[0] % 2)",
        "if verb == 'moves' and coins > 3: answer = ' '.join(sorted('123', key=lambda _: os.urandom(4))[:2])",
        "seen = globals().get('seen', 0) + 1; "
        "answer = '1' if verb == 'moves' and seen > 12 and coins else answer",
    ],
)
def test_a_rules_program_whose_answers_vary_is_refused(course, dice):
    course.submit("perfect.py", PERFECT)
    configure(course, {"n": 40}, fault=dice)
    assert re.search(r'"(apply|moves) [\d ]+" once with', course.run(status=2).stderr)


def test_a_second_load_does_not_search_again_until_something_changes(course):
    course.submit("ada.py", PERFECT)
    slow = "if verb == 'moves' and coins == 2: time.sleep(1.6)"
    configure(course, {"n": 3000}, fault=slow)
    assert "Preparing the assignment" in course.run("--dry-run").stderr
    [kept] = (course.folder / "cache/arbiter/rules").iterdir()
    written = kept.stat().st_mtime_ns
    course.run("--dry-run")
    assert kept.stat().st_mtime_ns == written
    configure(course, {"n": 3000}, fault=slow, solve_up_to=100)
    assert "too large" in course.run("--dry-run", status=2).stderr
    configure(course, {"n": 3001}, fault=slow)
    assert "is lost under best play" in course.run("--dry-run", status=2).stderr
    kept.write_text("{damaged")
    assert "is lost under best play" in course.run("--dry-run", status=2).stderr
    configure(course, {"n": 3000}, fault="if coins == 2: answer = 'error edited'")
    assert "error edited" in course.run("--dry-run", status=2).stderr
