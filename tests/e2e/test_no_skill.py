"""A program with no skill earns next to nothing."""

import json
import re

import pytest
from helpers import PERFECT, TAKES_ONE, by_id, pile_player, run
from test_init import GAMES

STARTS = [4, 6, 7, 9, 10, 11, 12, 14, 15, 16]  # all are won


def loses_from(*starts):
    return pile_player(f"if start in {starts}: take = 0")


def without_skill(verified):
    return list(map(float, re.findall(r": ([\d.]+) of 100", verified.partition("With no skill")[2])))


def test_marks_rise_evenly_from_zero_at(course):
    for lost in 0, 1, 4, 5:
        course.submit(f"lost-{lost}.py", loses_from(*STARTS[:lost], 0))
    course.configure({"n": [5, *STARTS], "zero_at": "60%"})
    assert [result["score"] for result in course.grade().values()] == [100, 75, 0, 0]
    assert "60%" in (course.out / "feedback/lost-1.txt").read_text()


def test_zero_at_may_be_what_a_player_gets(course):
    (course.folder / "weak.py").write_text(pile_player("if start > 7: take = 1"))
    course.submit("perfect.py", PERFECT)
    suite = {"n": [4, 7, 15, 16], "zero_at": "weak", "points": 100}
    course.write_config(
        {"players": {"weak": {"program": "weak.py"}}, "tasks": [{"game": "fibonacci-nim", "suites": [suite]}]}
    )
    course.submit("same.py", loses_from(15, 16))
    course.submit("better.py", loses_from(15, 0))
    assert {id: result["score"] for id, result in course.grade().items()} == {
        "same": 0,
        "better": 50,
        "perfect": 100,
    }


def test_verify_shows_what_no_skill_would_earn(course):
    course.submit("perfect.py", "# expect: pass\n" + pile_player("take = (chips - 1) % 4 or 1"))
    course.submit("first.py", "# expect: outplayed\n" + TAKES_ONE)
    course.configure({"n": [2, 3, 7, 11]}, game="nim")
    earned = without_skill(run("verify", *course.command()[1:]).stdout)
    assert len(earned) == 3 and earned[0] == course.report()["first"]["score"] == 25


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_every_template_over_ten_seeds(game, tmp_path):
    run("init", game, tmp_path)
    config = tmp_path / "assignment.yaml"
    config.write_text(re.sub("secret: .*", "secret: a made-up phrase", config.read_text()))
    (good,) = [sample for sample in tmp_path.glob("samples/*") if "expect: pass" in sample.read_text()]
    starter = (tmp_path / "students/starters/player.c").read_text()
    (tmp_path / "class").mkdir()
    good.rename(tmp_path / "class" / f"good{good.suffix}")
    (tmp_path / "class/starter.c").write_text("// expect: outplayed\n" + starter)
    for seed in range(10):
        out = tmp_path / str(seed)
        words = "verify", config, tmp_path / "class", "--seed", seed, "--out", out
        earned = without_skill(run(*words, status=None).stdout)
        results = by_id(json.loads(run("report", out, "--format", "json").stdout))
        assert len(earned) == 3 and max(*earned, results["starter"]["score"]) < 15, seed
        assert results["good"]["score"] > 90, seed
