"""The students' feedback files, the release of hidden suites, and JUnit."""

import json
import re
import shutil
import sqlite3
from contextlib import closing
from urllib.parse import unquote
from xml.etree import ElementTree

from helpers import PERFECT, TAKES_ONE, pile_player, run

SLIPS_AT_20 = pile_player("if chips == 20: take = 1")


def feedback(course, name):
    """The text and the page."""
    return [(course.out / "feedback" / f"{name}.{kind}").read_text() for kind in ("txt", "html")]


def files_of(course):
    return {path.name: path.read_bytes() for path in (course.out / "feedback").iterdir()}


def test_failures_are_grouped_by_cause_with_the_smallest_first(course):
    course.configure({"n": [40, 30, 20, 10, 9, 4]})
    course.submit("ada.py", pile_player("""
        if chips == start and start in (20, 40): take = 1 if start == 20 else 2
        if chips == start and start in (9, 10, 30):
            print("giving up at", start, file=sys.stderr)
            take = 99
    """))
    course.submit("grace.py", PERFECT)
    course.run()
    text, page = feedback(course, "ada")
    in_order = [
        "3 games of main",
        "N = 9, 10, 30",
        "N = 9, move 1: took 99",
        "giving up at 9",
        "Threw away a won position",
        "N = 20, move 1: with 20 chips you took 1, which loses. Taking 2 wins.",
        "N = 40, move 1: with 40 chips you took 2, which loses. Taking 1 wins.",
    ]
    for content in (text, page):
        places = [content.index(words) for words in in_order]
        assert places == sorted(places)
        assert "grace" not in content
    assert "Score: 16.67 of 100" in text
    assert "Nothing failed" in feedback(course, "grace")[0]


def test_one_losing_position_is_named_once_and_many_are_cut_short(course):
    course.configure({"n": "4..150"})
    course.submit("once.py", pile_player("if (chips, most) == (4, 2): take = 2"))
    course.submit("always.py", TAKES_ONE)
    results = course.grade()
    lost = results["once"]["suites"][0]["verdicts"]["outplayed"]
    text = feedback(course, "once")[0]
    assert lost > 2
    assert f"{lost} games of main, in 1 position" in text
    assert f"and {lost - 1} other games in the same way" in text
    assert text.count("which loses") == 1

    text = feedback(course, "always")[0]
    positions = int(re.search(r"in (\d+) positions", text)[1])
    assert text.count("which loses") == 15
    assert f"And {positions - 15} more positions." in text


def test_hidden_suites_leave_no_trace_until_they_are_released(course):
    visible = {"n": "4..10", "points": 60}
    secret = {"name": "secret", "n": 20, "points": 17, "hidden": True}
    course.submit("ada.py", pile_player("if chips == 20: take = 1; print('peeked', file=sys.stderr)"))
    course.submit("broken.py", "def (")
    course.configure(visible)
    course.run()
    without = files_of(course)
    course.configure(visible, secret)
    course.run()
    assert files_of(course) == without
    assert "secret (hidden)" in (course.out / "report" / "index.html").read_text()

    assert "Released 1 hidden suite" in run("report", course.out, "--release").stderr
    released = files_of(course)
    for content in feedback(course, "ada"):
        assert all(words in content for words in ("secret", "peeked", "of 77", "with 20 chips"))
    assert "secret (released)" in (course.out / "report" / "index.html").read_text()
    course.run()
    assert files_of(course) == released

    run("report", course.out, "--withhold")
    assert files_of(course) == without
    run("report", course.out, "--release")
    course.configure(visible, {**secret, "n": "20..22"})
    course.run()
    assert files_of(course) == without, "other games are another secret"
    assert "give one of them" in run("report", course.out, "--release", "--withhold", status=2).stderr


def test_a_wholly_hidden_assignment_shows_no_score(course):
    course.configure({"n": 20, "hidden": True})
    course.submit("ada.py", PERFECT)
    course.run()
    assert feedback(course, "ada")[0] == "A test: feedback for ada\n\nThere are no results to show yet.\n"


def test_files_are_made_again_from_the_record_and_only_where_needed(course):
    course.configure({"n": "18..20"})
    for name in ("ada", "grace", "gone"):
        course.submit(f"{name}.py", SLIPS_AT_20)
    course.run()
    folder = course.out / "feedback"
    (folder / "notes.txt").write_text("staff's own")
    untouched = (folder / "ada.html").stat()
    course.submit("grace.py", PERFECT)
    (course.submissions / "gone.py").unlink()
    course.run()
    assert (folder / "ada.html").stat().st_mtime_ns == untouched.st_mtime_ns
    assert "Nothing failed" in feedback(course, "grace")[0]
    (folder / "notes.txt").unlink()
    before = files_of(course)
    assert sorted(before) == ["ada.html", "ada.txt", "grace.html", "grace.txt"]
    staff = (course.out / "report" / "index.html").read_text()
    assert run("report", course.out, "--format", "html").stdout == staff

    (folder / "ada.txt").write_text("cut")
    (course.out / "report" / ".cache" / "grace.json").write_text('{"stamp')
    run("report", course.out)
    assert files_of(course) == before
    for made in ("feedback", "report", "sources", "programs"):
        shutil.rmtree(course.out / made)
    run("report", course.out)
    assert files_of(course) == before
    assert (course.out / "report" / "index.html").read_text() == staff

    course.configure({"n": "18..20", "points": 30})
    course.run()
    assert "Score: 20 of 30" in feedback(course, "ada")[0]


def test_every_id_gets_its_own_files_and_a_link_to_them(course):
    course.configure({"n": 4})
    names = ["Zoë O'Neil #1?", "100%41", "x" * 251 + "a", "x" * 251 + "b"]
    for name in names:
        course.submit(f"{name}/main.py", PERFECT)
    course.run()
    links = re.findall(r'<a href="([^"]*)"', (course.out / "report" / "index.html").read_text())
    assert len({(course.out / "report" / unquote(link)).read_text() for link in links}) == len(names)
    assert names[0] in feedback(course, names[0])[0]


def test_correct_but_slow_needs_the_same_games_and_nothing_but_time_outs(course):
    loose = {"name": "correct", "n": [4, 20], "limits": {"time": "20s"}}
    tight = {"name": "fast", "n": [4, 20], "limits": {"move_time": "100ms"}}
    ponder = "end = time.process_time() + 0.7 * (chips == 4 == start)\n"
    ponder += "while time.process_time() < end: pass\n"
    course.submit("slow.py", pile_player(ponder))
    course.submit("wrong.py", pile_player(ponder + "if chips == 20: take = 1"))
    course.configure(loose, tight)
    rows = {line.split()[0]: line for line in course.run().stdout.splitlines() if line}
    for name in ("slow", "wrong"):
        for content in (rows[name], *feedback(course, name)):
            assert ("correct, but slow" in content) == (name == "slow")
    for other in ({**loose, "hidden": True}, {**loose, "n": 20}):
        course.configure(other, tight)
        course.run()
        assert "correct, but slow" not in feedback(course, "slow")[0]


def test_only_a_proof_that_holds_says_proved(course):
    course.configure({"n": "4..22", "prove": True})
    course.submit("right.py", PERFECT)
    course.submit("wrong.py", SLIPS_AT_20)
    rows = {line.split()[0]: line for line in course.run().stdout.splitlines() if line}
    for name, result in course.report().items():
        for content in (rows[name], *feedback(course, name)):
            assert result["suites"][0]["proof"]["statement"] in content or content.endswith("[main: proved]")
            assert ("proved" in content) == (name == "right")
    assert "with 20 chips you took 1" in feedback(course, "wrong")[0]


def test_a_game_that_this_release_lacks_keeps_its_messages(course):
    course.configure({"n": 20})
    course.submit("ada.py", SLIPS_AT_20)
    course.run()
    with closing(sqlite3.connect(course.out / "run.db")) as record, record:
        (job,) = record.execute("SELECT terms FROM tasks").fetchone()
        record.execute("UPDATE tasks SET terms = ?", [job.replace(b"fibonacci-nim", b"forgotten-nim")])
    run("report", course.out)
    text, page = feedback(course, "ada")
    assert "Taking 2 wins." in text and "Taking 2 wins." in page
    assert '<figure class="replay"><script' not in page


def test_a_long_game_makes_a_small_replay(course):
    course.configure({"n": 3002}, game="nim", rules={"max_take": 2, "last_coin": "wins"})
    course.submit("ada.py", TAKES_ONE)
    course.run()
    (data,) = re.findall(r'<script type="application/json">(.*?)</script>', feedback(course, "ada")[1])
    assert len(json.loads(data)["moves"]) > 2000
    assert len(data) < 5000


def test_junit_and_the_text_keep_any_output_as_text(course):
    course.configure({"n": 20})
    course.submit("ada.py", PERFECT)
    course.submit("broken.py", "def (")
    noise = r"b']]><a \"&\x1b[2J\x00\xff\xef\xbf\xbf\n'"
    course.submit('<b a="&">.py', pile_player(f"os.write(2, {noise}); os.write(1, {noise})"))
    course.run()
    root = ElementTree.fromstring(run("report", course.out, "--format", "junit").stdout)
    suites = {suite.get("name"): suite for suite in root}
    assert {name: suite.get("failures") for name, suite in suites.items()} == {
        '<b a="&">': "1", "ada": "0", "broken": "1"}
    assert suites["ada"].find("testcase/failure") is None
    assert suites["ada"].find("testcase").get("name") == "pile/main"
    assert suites["broken"].find("testcase/failure").get("type") == "build_error"
    failure = suites['<b a="&">'].find("testcase/failure")
    assert failure.get("type") == "bad_output" and "]]><a " in failure.text
    text = feedback(course, '<b a="&">')[0]
    assert r'| ]]><a "&\x1B[2J\x00\xFF' in text and "\x1b" not in text


def test_tournament_points_follow_the_others_games(course):
    course.configure({"n": 4}, tournament={"n": "4..12", "points": {"rank": [10, 3]}})
    course.submit("ada.py", TAKES_ONE)
    for rival, points in ((pile_player("take = 0"), 10), (PERFECT, 3)):
        course.submit("rival.py", rival)
        run("tournament", *course.command()[1:])
        course.run()
        assert f"rank: {points} of 10\n" in feedback(course, "ada")[0]
    (course.out / "standings.csv").unlink()
    assert run("report", course.out).stdout.count("rival") == 2, "in the grades and in the standings"
    assert (course.out / "standings.csv").exists()
