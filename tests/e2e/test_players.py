"""The staff's players, win rates, and the students' kit."""

import pytest
import yaml
from helpers import PERFECT, ROOT, TAKES_ONE, pile_player, run

FIRST_LEGAL = (ROOT / "harness/kits/starters/players/legal/player.py").read_text()
BOSS = pile_player("print('the secret plan', file=sys.stderr)")


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))


def configure(course, *suites, boss=BOSS, player=None, top=None, **task):
    (course.folder / "boss.py").write_text(boss)
    suites = [{"name": f"s{number}", "points": 100, **suite} for number, suite in enumerate(suites)]
    course.write_config({"players": {"boss": player or {"program": "boss.py"}}, **(top or {}),
                         "tasks": [{"name": "pile", "game": "fibonacci-nim", "suites": suites, **task}]})


def published(course):
    return "".join(path.read_text() for path in course.out.glob("feedback/*.*"))


def test_a_staff_player_is_an_opponent_and_an_entrant(course):
    course.submit("ada.py", PERFECT)
    course.submit("bo.py", TAKES_ONE)
    # The override must not reach the staff's player, which it would make silent.
    top = {
        "languages": {
            "python": {
                "run": [
                    "{tool}",
                    "-c",
                    "import sys; 'boss' in sys.argv[1] or exec(open(sys.argv[1]).read())",
                    "{program}/{main}",
                ]
            }
        }
    }
    configure(course, {"opponent": "Boss", "n": "6..7"}, top=top,
              tournament={"n": "6..7", "include": ["boss"], "points": {"beat": {"boss": 1}}})
    course.grade()
    run("tournament", course.config, course.submissions, "--out", course.out)
    assert {name: result["score"] for name, result in course.report().items()} == {"ada": 100, "bo": 0}
    assert "ref:boss" in (course.out / "standings.csv").read_text() and "secret plan" not in published(course)
    assert "moves are the same" in run("replay", course.out, "bo/pile/s0/1", "--rerun").stdout
    played = run(
        "play",
        "pile",
        "--config",
        course.config,
        "--against",
        "boss",
        "--n",
        4,
        "--seat",
        "second",
        input="1\n",
    )
    assert "You lose" in played.stdout and "secret plan" in played.stdout

    configure(course, {"opponent": "boss", "n": "6..7"}, boss=TAKES_ONE)
    assert course.grade()["bo"]["score"] == 50


@pytest.mark.parametrize("fault", ["take = 99", "sys.exit('the secret plan')", "time.sleep(99)"])
def test_a_staff_players_fault_is_nobodys_win(course, fault):
    course.submit("ada.py", TAKES_ONE)
    configure(course, {"opponent": "boss", "n": 9}, boss=pile_player(fault),
              player={"program": "boss.py", "limits": {"time": "100ms"}})
    result = course.grade(status=3)["ada"]
    assert (result["status"], result["score"]) == ("judge_error", None)
    assert "the staff's player boss" in result["message"] and "secret plan" not in published(course)


@pytest.mark.parametrize("game, command", [
    ("go", "gnugo --mode gtp --level 0 --chinese-rules --capture-all-dead"), ("othello", "gtp-rhino -l 1")])
def test_an_installed_engine_is_one_line(course, game, command):
    course.submit("ada.py", FIRST_LEGAL)
    configure(course, {"opponent": "boss", "seat": "both", "openings": 3, "expect": "win"},
              player={"command": command, "interface": "gtp"}, game=game, tell="legal")
    assert course.grade()["ada"]["suites"][0]["verdicts"]["outplayed"] >= 5


def test_a_win_rate_stops_when_it_is_clear_whatever_the_jobs(course):
    course.submit("ada.py", PERFECT)
    course.submit("bo.py", TAKES_ONE)
    course.submit("cy.py", pile_player("sys.exit(1)"))
    suite = {"opponent": "random", "n": "30..99", "win_rate": "80%", "games": "10..200"}
    configure(course, suite, {**suite, "below": "zero"}, {**suite, "opponent": "optimal", "n": 20})
    results = course.grade("--jobs", 4)
    rates = {name: [suite["rate"] for suite in result["suites"]] for name, result in results.items()}
    ada, bo, cy = (rates[name][0] for name in ("ada", "bo", "cy"))
    assert 0.8 < ada["low"] < ada["value"] and ada["settled"] and 10 < ada["games"] < 60
    assert bo["high"] < 0.8 and bo["settled"] and (cy["value"], cy["games"], cy["settled"]) == (0, 10, True)
    assert [suite["score"] for suite in results["bo"]["suites"][:2]] == [pytest.approx(125 * bo["value"]), 0]
    assert results["ada"]["score"] == 300 and not rates["ada"][2]["settled"]
    assert 'More starts in "n"' in (course.out / "feedback/ada.txt").read_text()
    assert "s2: unsettled" in run("report", course.out).stdout
    again = course.grade("--jobs", 1, "--force")
    assert rates == {name: [suite["rate"] for suite in result["suites"]] for name, result in again.items()}


def test_the_kit_has_nothing_secret_and_follows_the_config(course):
    kit = course.folder / "kit"
    for name, text in {"open.txt": "6 5", "closed.txt": "7 6", "task.md": "Win."}.items():
        (course.folder / name).write_text(text)
    top = {"secret": "sesame", "statement": "task.md"}
    hidden = {"positions": "closed.txt", "hidden": True}
    configure(course, {"positions": "open.txt"}, hidden, {"opponent": "boss", "n": 6}, top=top,
              tournament={"n": 6, "include": ["boss", "random"], "pseudonym_secret": "sesame"})
    assert "Left out: the suite pile/s2" in run("kit", course.config, kit).stderr
    assert {path.name for path in kit.glob("[!.]*")} == {"assignment.yaml", "open.txt", "task.md"}
    text = (kit / "assignment.yaml").read_text()
    assert not [word for word in ("sesame", "boss", "closed") if word in text]
    run("check", kit / "assignment.yaml", course.submit("ada.py", PERFECT))

    configure(
        course, {"opponent": "boss", "n": 6}, hidden, top=top, player={"program": "boss.py", "share": True}
    )
    run("kit", course.config, kit)
    assert {path.name for path in kit.glob("[!.]*")} == {"assignment.yaml", "boss.py", "task.md"}
    assert (
        yaml.safe_load((kit / "assignment.yaml").read_text())["tasks"][0]["suites"][0]["opponent"] == "boss"
    )
    assert "folder of its own" in run("kit", course.config, course.folder, status=2).stderr


def test_a_player_may_not_lie_among_the_support(course):
    course.submit("ada.py", PERFECT)
    configure(course, {"n": 6}, support="boss.py")
    assert "for staff alone" in course.run(status=2).stderr
