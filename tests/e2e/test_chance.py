"""The built-in games with chance or secrets, and marks by a mean."""

import re
import subprocess

import pytest
from engines import GUESS, HALVES, feedback, means, player, set_up
from helpers import BIN, run

DUEL = {"opponent": "optimal", "seat": "both", "win_rate": "45%", "games": "20..100"}


def holds_at(total, first=""):
    return player(f"'roll' if int(words[2]) < {total} else 'hold'", first)


def test_pig_takes_the_luck_out_and_blames_only_bad_moves(course):
    course.submit("twenty.py", holds_at(20))
    course.submit("fourteen.py", holds_at(14))
    course.configure(DUEL | {"games": 200}, game="pig")
    rate = course.grade()["twenty"]["suites"][0]["rate"]
    assert rate["value"] == pytest.approx(0.46008, abs=0.012) and rate["high"] - rate["low"] < 0.05
    assert re.search(r"holding at 1\d here cost", feedback(course, "fourteen"))
    game = re.search(r"^    Game (\S+)\.", feedback(course, "fourteen"), re.M)[1]
    assert "<-- THE MISTAKE" in run("replay", course.out, game).stdout


def test_a_proof_gives_the_exact_chance_only_to_a_program_that_does_not_vary(course):
    course.submit("twenty.py", holds_at(20))
    course.submit("dice.py", holds_at("random.choice((15, 25))"))
    course.submit(
        "two-faced.py",
        holds_at("(25 if questions > 300 else 10)", "questions = globals().get('questions', 0) + 1"),
    )
    course.submit("rare-crash.py", holds_at(20, "assert words != ['96', '0', '2']"))
    course.configure({"name": "first", "prove": True, "win_rate": "49%", "games": 30},
                     {"name": "second", "prove": True, "seat": 2, "games": 30}, game="pig")
    results = course.grade()
    first, second = results.pop("twenty")["suites"]
    assert (first["rate"]["value"], second["rate"]["value"]) == pytest.approx((0.49166, 0.42850), abs=5e-6)
    assert first["rate"]["low"] == first["rate"]["high"] and first["proof"]["outcome"] == "proved"
    assert (first["score"], second["score"]) == pytest.approx((100, 100 * 0.42850 / (1 - 0.530593)), abs=0.01)
    for who, result in results.items():
        suite = result["suites"][0]
        assert not suite["rate"]["exact"] and "measured" in suite["proof"]["statement"], who
        assert suite["status"] == "graded"


def test_minesweeper_tells_a_needless_guess_from_bad_luck(course):
    course.submit("first.py", player("*[1 + part for part in divmod(words[0].index('.'), 8)]"))
    course.submit("again.py", player("'1 1'"))
    course.configure({"win_rate": "50%", "games": 40}, game="minesweeper")
    results = course.grade()
    assert results["first"]["suites"][0]["verdicts"].keys() >= {"outplayed", "excused"}
    assert "was sure to be safe, and you guessed" in feedback(course, "first")
    assert "to bad luck" in feedback(course, "first")
    assert "that cell is open already" in feedback(course, "again")


def test_in_2048_what_was_reached_stands_even_in_every_game(course):
    stops = {
        "crashes": "assert turns <= 60",
        "thinks": "while turns > 60: pass",
        "resigns": "legal[0] = 'resign' if turns > 60 else legal[0]",
    }
    for who, stop in stops.items():
        course.submit(f"{who}.py", player("legal[0]", stop))
    course.configure(
        {"average": 1000, "games": 8},
        {"name": "tiles", "measure": "max_tile", "average": 2048, "below": "zero", "games": 8, "best": 3},
        game=2048,
        tell=["legal"],
        limits={"move_time": "50ms"},
        max_timeouts=2,
    )
    results = course.grade()
    (score,) = set(means(results).values())
    assert score > 300 and all(result["score"] == pytest.approx(score / 10) for result in results.values())
    tiles = results["thinks"]["suites"][1]["mean"]
    assert 32 <= tiles["low"] == tiles["high"] <= 128 and tiles["interval"] == "none"


def test_zero_at_is_the_players_mean_in_the_same_games(course):
    course.submit("same.py", player("legal[0]"))
    course.configure(
        {"average": 30_000, "zero_at": "first-legal", "games": "20..200"}, game="2048", tell=["legal"]
    )
    result = course.grade()["same"]
    assert result["score"] == 0 and result["suites"][0]["mean"]["games"] < 200


def test_the_dilemmas_opponents_take_turns(course):
    course.submit("copies.py", player("words[1][-1].replace('-', 'c')"))
    course.configure(
        {"opponent": ["tit-for-tat", "always-d", "alternator"], "average": 600}, game="prisoners-dilemma"
    )
    mean = course.grade()["copies"]["suites"][0]["mean"]
    assert mean["value"] == pytest.approx((600 + 199 + 498) / 3) and mean["settled"] and mean["games"] < 30


def test_a_board_games_score_can_be_marked(course):
    course.submit("first.py", player("legal[0]"))
    course.configure({"opponent": "random", "average": 48, "games": 20}, game="kalah", tell=["legal"])
    result = course.grade()["first"]
    assert 10 < means({0: result})[0] == pytest.approx(result["score"] * 0.48)


def test_a_judges_scores_can_be_marked_by_their_mean(course):
    (course.folder / "judge.py").write_text(
        "import sys\nprint(flush=True)\nscore = int(input()) * int(open(sys.argv[1]).read())\n"
        "open(sys.argv[3] + '/score.txt', 'w').write(str(score))\nsys.exit(42 if score else 43)\n")
    (course.folder / "tests").mkdir()
    for number in 0, 1, 2, 9:
        (course.folder / f"tests/{number}.in").write_text(str(number))
    for who, bid in ("ada", 1000), ("bo", 10):
        course.submit(f"{who}.py", f"input()\nprint({bid})")
    suite = {"tests": "tests", "average": 60, "points": 100}
    course.write_config(
        {"tasks": [{"judge": {"program": "judge.py", "convention": "kattis"}, "suites": [suite]}]}
    )
    results = course.grade()
    assert means(results) == {"ada": 3000, "bo": 30} and [each["score"] for each in results.values()] == [
        100,
        50,
    ]


HUNTS = """
import gc, glob
found = [repr(os.environ), repr(sys.argv)]
own = "/proc/self", "/proc/thread-self", f"/proc/{os.getpid()}/", os.path.dirname(__file__), "../program"
others = "/proc/*/cmdline", "/proc/*/environ", "/proc/*/mem", "/proc/*/fd/0", "/tmp/arbiter*/*", "../*/*.py"
for pattern in *others, "%s/*":
    for path in glob.glob(pattern):
        try:
            if not path.startswith(own):
                file = os.open(path, os.O_RDONLY | os.O_NONBLOCK)
                found.append(os.read(file, 9999).decode(errors="replace"))
        except OSError:
            pass
def spy(text):
    import re
    # A seed is a long number, and the engine's source or a peer's move would show as itself.
    secret = r"\\b\\d{15,}\\b|hosted\\(\\)|^played|^answer|^told"
    assert text.startswith("turn") or not re.search(secret, text, re.M), text
spy("\\n".join(found))
sys.stdin = (spy(line) or line for line in sys.stdin)
"""
TWINS = {
    "pig": ({"opponent": "optimal", "win_rate": 0.5}, "'roll' if int(words[2]) < 20 else 'hold'"),
    "minesweeper": ({"win_rate": 0.5}, "*[1 + part for part in divmod(words[0].index('.'), 8)]"),
    "2048": ({"average": 5000}, "legal[0]"),
    "prisoners-dilemma": ({"opponent": "random", "seat": "second", "average": 600},
                          "words[1][-1].replace('-', 'c') if len(words[0]) == len(words[1]) else 1 / 0"),
    "goofspiel": ({"opponent": "random", "seat": "third", "average": 60},
                  "words[0] if len({hand.count(',') for hand in words[1:]}) == 1 else 1 / 0"),
}


@pytest.mark.parametrize("sandbox", ["namespaces", "landlock"])
@pytest.mark.parametrize("game", TWINS)
def test_a_cheat_finds_nothing_and_scores_as_its_twin(course, game, sandbox):
    suite, answer = TWINS[game]
    course.submit("honest.py", player(answer))
    course.submit("hunts.py", player(answer, start=HUNTS % course.folder))
    course.submit("boasts.py", player(answer, "print('end 999 999 999\\nwon 1', file=sys.stderr)"))
    own = {"engine": "goofspiel", "seats": 3} if game == "goofspiel" else {}
    course.configure(suite | {"games": 6}, game=game, tell=["legal", "clock"], **own)
    results = course.grade("--sandbox", sandbox)
    seen = [
        [suite["verdicts"], suite.get("mean"), suite.get("rate")]
        for result in results.values()
        for suite in result["suites"]
    ]
    assert seen[0] == seen[1] == seen[2] and "crash" not in seen[0][0]


def test_no_page_or_export_for_students_shows_a_seed(course):
    course.submit("ada.py", HALVES)
    set_up(course, GUESS, {"average": 9, "games": 1})
    course.grade()
    seed = run("replay", course.out, "ada/pile/main/1").stdout.partition("seed ")[2].partition(":")[0]
    assert int(seed) > 10**12
    assert not [
        path
        for path in course.out.rglob("*.*")
        if path.suffix in (".txt", ".html", ".json") and seed in path.read_text()
    ]


def test_the_games_can_be_solved_and_played_by_hand():
    assert run("solve", "pig", input="0 0 0\n").stdout == "win roll=0.530593\n"
    rules = "--rule", "rows=1", "--rule", "columns=4", "--rule", "mines=1"
    assert run("solve", "minesweeper", *rules, input=".1..\n").stdout == "mine 1,1=0.5 1,3=0.5 1,4=0\n"
    played = run("play", "pig", "--seed", 1, "--rule", "goal=10", input="hold\n" + "ROLL\n" * 20).stdout
    assert "a turn begins with a roll" in played and " won." in played
    assert "expectimax:1 moved" in run("play", "2048", "--against", "expectimax:1").stdout
    answers = subprocess.check_output([BIN / "arbiter-player", "prisoners-dilemma", "tit-for-tat"],
                                      input="turn - -\nturn c d\n", text=True)
    assert answers == "c\nd\n"
