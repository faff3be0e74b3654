"""An --out belongs to one assignment and its owner, and no file of anyone else's is replaced."""

import pytest
from helpers import PERFECT, load_results, run


@pytest.fixture
def homework(course):
    course.submit("ada.py", PERFECT)
    course.configure({"n": 4})
    return course


def test_another_assignment_is_refused_and_nothing_is_lost(homework):
    homework.run()
    before = load_results(homework.out)
    homework.config = homework.folder / "second.yaml"
    homework.write_config("title: Homework 2\ntasks: [{name: two, game: nim, suites: [{n: 4}]}]")
    assert "holds the results of another assignment" in homework.run(status=2).stderr
    assert homework.report() == before


def test_the_same_assignment_may_be_moved_or_renamed(homework):
    homework.run()
    homework.config = homework.config.rename(homework.folder / "moved.yaml")
    homework.run()
    homework.config.write_text(homework.config.read_text().replace("A test", "A better title"))
    assert homework.grade()["ada"]["score"] == 100


@pytest.mark.parametrize("name", ["grades.csv", "results.json", "report/notes.txt", "feedback/ada.txt"])
def test_a_file_that_arbiter_did_not_write_is_kept(homework, name):
    (homework.out / name).parent.mkdir(parents=True)
    (homework.out / name).write_text("mine")
    assert "which Arbiter did not write" in homework.run(status=2).stderr
    assert (homework.out / name).read_text() == "mine"


def test_a_folder_that_others_share_is_refused_and_left_open(homework):
    homework.out.mkdir()
    homework.out.chmod(0o1777)
    assert "give a new folder as --out" in homework.run(status=2).stderr
    assert homework.out.stat().st_mode & 0o7777 == 0o1777


def test_a_kit_replaces_only_a_kit(homework):
    kit = homework.folder / "kit"
    run("kit", homework.config, kit)
    run("kit", homework.config, kit)
    other = homework.submit("assignment.yaml", "secret: mine")
    assert "did not write" in run("kit", homework.config, other.parent, status=2).stderr
    assert other.read_text() == "secret: mine"


def test_a_remembered_file_that_has_changed_is_not_used_as_it_was(homework):
    adjustments = homework.folder / "adjustments.yaml"
    adjustments.write_text("students: {ada: {score: 40, reason: a first look}}")
    homework.run("--adjustments", adjustments)
    adjustments.write_text("students: {ada: {score: 85, reason: a second look}}")
    assert "adjustments.yaml" in homework.run(status=2).stderr
    assert "adjustments.yaml" in run("report", homework.out, "--format", "canvas", status=2).stderr
    assert homework.grade("--adjustments", adjustments)["ada"]["score"] == 85
