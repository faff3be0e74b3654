"""An instructor's engine: what it can do, whose fault is whose, and what `verify` tells its author."""

import re

import pytest
from engines import GUESS, HALVES, engine, feedback, means, player, set_up
from helpers import ROOT, run

MEAN = {"average": 4, "games": 20}


def test_the_manuals_engine_grades_a_class(course):
    assert GUESS in re.sub(r" +#.*", "", (ROOT / "docs/guides/engines.md").read_text())
    course.submit("halves.py", HALVES)
    course.submit("counts.py", player("turns"))
    course.submit("wild.py", player(0))
    course.submit("crashes.py", player("1 // (3 - turns) + 1"))
    set_up(course, GUESS, {"average": 3, "zero_at": "random", "games": "20..60"},
           {"name": "tries", "measure": "tries", "average": 7, "zero_at": 10, "games": 20},
           {"name": "wins", "win_rate": "90%", "games": 20}, {"name": "each", "repeat": 5})
    results = course.grade()
    assert results["halves"]["score"] == 400 and results["wild"]["score"] == 0
    assert results["counts"]["score"] < 100 and results["crashes"]["score"] < 100
    assert results["wild"]["suites"][0]["verdicts"].keys() == {"illegal_move"}
    assert "crash" in results["crashes"]["suites"][0]["verdicts"]
    mean = results["halves"]["suites"][0]["mean"]
    assert mean["low"] < mean["value"] < mean["high"] and mean["interval"] == "betting"
    assert "betting interval" in feedback(course, "halves")
    again = run("replay", course.out, "halves/pile/main/1", "--rerun").stdout
    assert "50: " in again and "The moves are the same" in again


def test_everyone_meets_the_same_luck_whatever_the_jobs(course):
    for who in "ada", "bo":
        course.submit(f"{who}.py", HALVES + f"# {who}")
    set_up(course, GUESS, {"average": 5, "games": "20..90"})
    first = course.grade("--jobs", 1)
    assert first["ada"]["suites"][0]["mean"] == first["bo"]["suites"][0]["mean"]
    assert (
        course.grade("--force", "--jobs", 3)["ada"]["suites"][0]["mean"] == first["ada"]["suites"][0]["mean"]
    )
    assert means(course.grade("--seed", 2)) != means(first)


def test_an_edit_of_the_engine_or_its_support_plays_again(course):
    course.submit("ada.py", player(1))
    (course.folder / "prize.py").write_text("PRIZE = 1")
    source = engine("import prize\ngame.ask(0, 'go')\ngame.end([prize.PRIZE])")
    set_up(course, source, MEAN, support="prize.py")
    assert means(course.grade()) == {"ada": 1}
    (course.folder / "prize.py").write_text("PRIZE = 2")
    assert means(course.grade()) == {"ada": 2}
    set_up(course, source.replace("PRIZE]", "PRIZE + 1]"), MEAN, support="prize.py")
    assert means(course.grade()) == {"ada": 3}


def test_an_object_reaches_an_adapter_and_only_text_comes_back(course):
    (course.folder / "cards.py").write_text("class Hand:\n    cards = ()\n")
    (course.folder / "adapter.py").write_text(
        "import arbiter\nchoose = arbiter.function(arbiter.student(), 'choose')\n"
        "for turn in arbiter.turns():\n    turn.answer(choose(turn.view, turn.told))\n")
    set_up(course, engine("""
        import cards, json
        hand = cards.Hand()
        hand.cards = (3, 4)
        game.tell(0, "two  cards")
        answer = game.ask(0, hand)
        assert type(answer) is str
        is_right = answer == json.dumps({"sum": 7, "told": ["two  cards"]}).replace("  ", " ")
        game.end([4 * is_right + (game.ask(0, "x  y") == "worth")])"""),
           {"average": 5, "games": 2}, adapter="adapter.py", support="cards.py")
    honest = "def choose(hand, told):\n"
    honest += "    return {'sum': sum(hand.cards), 'told': told} if hand != 'x  y' else 'worth'\n"
    course.submit("ada.py", honest)
    course.submit("eve.py", "import os\nclass Any:\n    def __eq__(self, other): return True\n"
                  "    def __reduce__(self): return os._exit, (9,)\ndef choose(hand, told): return Any()\n")
    assert means(course.grade()) == {"ada": 5, "eve": 0}


def test_a_fault_that_is_caught_lets_the_game_go_on(course):
    set_up(course, engine("""
        score = 0
        try:
            for _ in range(5):
                if game.ask(0, "go") != "ok":
                    game.reject(0, "only ok will do")
                score += 1
        except arbiter.Fault as fault:
            assert fault.seat == 0 and fault.verdict in ("illegal_move", "time_limit")
        game.end([score])"""), {"average": 5, "games": 8}, limits={"move_time": "50ms"}, max_timeouts=2)
    course.submit("ada.py", player("'ok' if turns < 4 else 'no'"))
    course.submit("bo.py", player("'ok'", "while turns == 3: pass"))
    results = course.grade()
    assert means(results) == {"ada": 3, "bo": 2}
    assert results["bo"]["suites"][0]["verdicts"] == {"time_limit": 8}
    assert 'answered "no", but only ok will do' in feedback(course, "ada")


def test_no_fault_scores_above_playing_on(course):
    source = engine("game.end([-int(game.ask(0, 'go', legal=[5, 50]))])")
    course.submit("ada.py", player(5))
    course.submit("bo.py", player(50))
    course.submit("cy.py", player("1 / 0"))
    set_up(course, source, {"average": -5, "zero_at": -20, "games": 2})
    assert "fault_score" in course.run(status=2).stderr
    set_up(course, source, MEAN)
    results = course.grade(status=3)
    assert results["ada"]["score"] is None and "fault_score" in results["ada"]["message"]
    set_up(course, source, {"average": -5, "zero_at": -20, "games": 2}, fault_score=-20)
    assert means(course.grade()) == {"ada": -5, "bo": -20, "cy": -20}


@pytest.mark.parametrize("body, words", [
    ("1 / 0", "ZeroDivisionError"),
    ("while True: pass", "CPU time"),
    ("time.sleep(99)", "sat idle"),
    ("game.ask(1, 'go')", "the task has 1 seat"),
    ("game.ask(0, 'two\\nlines')", "must be one line"),
    ("game.end([1, 2])", "one for each seat"),
    ("game.end([float('nan')])", "is not a number"),
    ("game.ask(0, 'go')", "without ending it"),
    ("game.end([1], trys=2)", 'no "tries"'),
])
def test_an_engines_fault_is_a_judge_error(course, body, words):
    course.submit("ada.py", player(1))
    (course.folder / "engine.py").write_text(engine(body))
    course.configure(MEAN | {"measure": "tries"}, game="own", seats=1,
                     engine={"program": "engine.py", "limits": {"time": "200ms", "idle": "200ms"}})
    result = course.grade(status=3)["ada"]
    assert (result["status"], result["score"]) == ("judge_error", None) and words in result["message"]
    assert words not in feedback(course, "ada")


def test_random_needs_the_legal_moves(course):
    course.submit("ada.py", player(1))
    set_up(course, engine("game.end([len(game.ask(seat, 'go')) for seat in (0, 1)])"),
           MEAN | {"opponent": "random"}, seats=2)
    assert "only where the engine gives the legal moves" in course.grade(status=3)["ada"]["message"]


def test_an_engine_in_another_language_speaks_the_lines(course):
    (course.folder / "engine.c").write_text(
        r"""#include <stdio.h>
        int main(void) {
            char line[999];
            int bid = 0;
            if (!fgets(line, sizeof line, stdin)) return 0;
            puts("legal 1 2 3\nask 0 bid"), fflush(stdout);
            if (fgets(line, sizeof line, stdin) && sscanf(line, "answer %d", &bid))
                printf("show a\\nb\nend %d\n", bid);
            else puts("forfeit");
            return 0;
        }"""
    )
    course.configure(MEAN, game="own", engine="engine.c", seats=1)
    course.submit("ada.py", player(3))
    course.submit("bo.py", player(4))
    assert means(course.grade()) == {"ada": 3, "bo": 0}


def test_opponents_fill_the_other_seats_in_order(course):
    set_up(course, engine("""
        bids = game.ask_all({seat: str(seat) for seat in range(3)}, legal="123")
        game.end([int("".join(bids.values()))] * 3)"""),
           *({"name": f"at-{seat}", "seat": seat, "opponent": ["first-legal", "last-legal"],
              "average": 400, "games": 1}
             for seat in (1, "second", 3, "all")), seats=3)
    course.submit("ada.py", player(2))
    suites = course.grade()["ada"]["suites"]
    assert [suite["mean"]["value"] for suite in suites] == [213, 123, 132, 156]
    assert (
        "ref:first-legal, then ref:last-legal, then ada"
        in run("replay", course.out, "ada/pile/at-3/1").stdout
    )


def test_extra_time_is_for_one_move(course):
    set_up(course, engine("game.ask(0, 'a', extra_time=2)\ngame.ask(0, 'b')\ngame.end([game.cpu(0)])"),
           {"average": 0.3, "games": 1}, limits={"move_time": "50ms"})
    busy = "until = time.process_time() + 0.3 * (words[0] in '{}')\nwhile time.process_time() < until: pass"
    course.submit("ada.py", player(1, busy.format("a")))
    course.submit("bo.py", player(1, busy.format("b")))
    assert {who: result["score"] for who, result in course.grade().items()} == {"ada": 100, "bo": 0}


@pytest.mark.parametrize("task, words", [
    ({"engine": "engine.py"}, "seats: 2"),
    ({"engine": "nowhere.py", "seats": 1}, "cannot read"),
    ({"engine": "pacman"}, "give its folder, which has pacman.py"),
    ({"engine": "gymnasium", "seats": 2}, "has 1 seat"),
    ({"game": "pig", "seats": 2}, 'only for a task with an "engine"'),
    ({"game": "pig"}, "opponent"),
    ({"game": "2048", "suites": [{"average": 5, "opponent": "random"}]}, "one seat"),
    ({"game": "2048", "suites": [{"average": 5, "seat": 2}]}, "no seat"),
    ({"game": "2048", "suites": [{"average": 5, "measure": "tile"}]}, "max_tile"),
    ({"game": "2048", "suites": [{"average": 5, "zero_at": 6}]}, "must be below average"),
    ({"game": "2048", "suites": [{"average": 5, "zero_at": -6}]}, "would earn marks"),
    ({"game": "2048", "suites": [{"average": 5, "best": 3}]}, "fixed number of games"),
    ({"game": "2048", "suites": [{"average": 5, "zero_at": "optimal"}]}, "expectimax:2"),
    ({"game": "nim", "suites": [{"average": 5, "n": 9, "opponent": "random"}]}, "keeps no score"),
    ({"game": "prisoners-dilemma", "suites": None, "tournament": {"format": "swiss"}}, "rank_by: wins"),
    ({"game": "2048", "suites": None, "tournament": {"format": "knockout"}}, "games of two"),
])
def test_a_config_that_could_not_mark_rightly_is_refused(course, task, words):
    (course.folder / "engine.py").write_text(GUESS)
    course.submit("ada.py", HALVES)
    task = {"game": "own", "suites": [MEAN]} | task
    course.write_config({"tasks": [{key: value for key, value in task.items() if value is not None}]})
    error = course.run(status=2).stderr
    assert words in error and re.search(r"assignment.yaml:\d+", error)


@pytest.mark.parametrize("source, words", [
    (GUESS, "ok    the engine"),
    (GUESS.replace("game.seed", ""), "same seed and the same answers"),
    (GUESS.replace(", legal=[str(n) for n in range(1, 101)]", ""), 'answered "nonsense", the engine exited'),
    (GUESS.replace("{hint}", "{hint} {game.seed}"), "shows the seed"),
    (GUESS.replace("    while", "    try:\n     while").replace(
        "    game.end", "    except arbiter.Fault:\n     pass\n    game.end"), "A fault must never pay"),
], ids=range(5))
def test_verify_says_what_an_engine_breaks(course, source, words):
    course.submit("halves.py", "# expect: pass\n" + HALVES)
    set_up(course, source, {"average": 3, "games": 10})
    done = run("verify", *course.command()[1:3], status=int(source != GUESS))
    assert words in done.stdout and "judge error" not in done.stderr


def test_the_kit_has_the_engine_and_a_student_can_check_and_play(course, tmp_path):
    set_up(course, GUESS, {"average": 3, "games": 10}, {"name": "secret", "hidden": True} | MEAN)
    kit = tmp_path / "kit"
    run("kit", course.config, kit)
    (kit / "player.py").write_text(HALVES)
    run("check", "assignment.yaml", "player.py", cwd=kit)
    play = "play", "own", "--config", "assignment.yaml", "--seed", 1
    assert "player won" in run(*play, "--against", "player.py", cwd=kit).stdout
    by_hand = run(*play, input="0\n50\n18\n", cwd=kit).stdout
    assert '"0" is not allowed' in by_hand and "lower" in by_hand and "You won. Score: 8." in by_hand


def test_a_frame_of_svg_is_a_picture_that_runs_nothing(course, browser):
    svg = "<svg viewBox='0 0 9 9' width='90' onload='top.hacked=1'>"
    svg += "<script>top.hacked=1</script><circle r='5'/></svg>"
    set_up(
        course, engine(f'game.show("<b>text")\ngame.ask(0, "go")\ngame.show("{svg}")\ngame.end([1])'), MEAN
    )
    course.submit("ada.py", player(1))
    course.grade()
    browser.open(course.out / "feedback/ada.html")
    assert browser.one(".stage pre").text == "<b>text"
    browser.one("[aria-label=End]").click()
    assert (
        browser.evaluate("document.querySelector('.stage img').decode().then(() => window.hacked ?? 0)") == 0
    )
