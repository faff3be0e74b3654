"""`arbiter init`: an assignment that works as it is written, for every game."""

import re

import pytest
import yaml
from helpers import load_results, run
from marks import slow_but

# The error for an unknown game lists them all, so a new game cannot go without an assignment.
GAMES = run("play", "?????", status=2).stderr.strip().partition("the games are ")[2].split(", ")
GAMES.append("engine")


@pytest.fixture(params=slow_but(["nim", "pig"], GAMES))
def assignment(request, tmp_path):
    folder = tmp_path / "new" / "home work"
    run("init", request.param, folder)
    return folder


def files_in(folder):
    return {path: path.read_text() for path in folder.rglob("*") if path.is_file()}


def test_the_samples_verify(assignment):
    text = run("verify", assignment / "assignment.yaml", assignment / "samples").stdout
    assert re.search(r"100 +pass", text) and "outplayed" in text


def test_every_starter_plays_legally_and_leaves_work_to_do(assignment, tmp_path):
    languages = []
    for starter in (assignment / "students/starters").iterdir():
        languages.append(starter.suffix[1:])
        (tmp_path / "class" / languages[-1]).mkdir(parents=True)
        starter.rename(tmp_path / "class" / languages[-1] / starter.name)
    assert sorted(languages) == ["c", "cpp", "java", "pas", "py"]
    run("grade", assignment / "students/assignment.yaml", tmp_path / "class", "--out", tmp_path / "out")

    results = load_results(tmp_path / "out")
    verdicts = [results[language]["suites"][0]["verdicts"] for language in languages]
    assert set(verdicts[0]) <= {"pass", "excused", "outplayed"} and results["py"]["score"] < 15, results
    assert all(each == verdicts[0] for each in verdicts), results


def test_the_students_kit_has_no_trace_of_the_hidden_suites(assignment):
    staffs = yaml.safe_load((assignment / "assignment.yaml").read_text())
    hidden = [suite["name"] for suite in staffs["tasks"][0]["suites"] if suite.get("hidden")]
    assert hidden
    secrets = ["hidden", "prove", staffs["secret"], *hidden]
    for path, text in files_in(assignment / "students").items():
        assert not [word for word in secrets if re.search(rf"\b{word}\b", text.lower())], path
        assert "@" not in text


def test_the_statements_commands_work(assignment):
    kit = assignment / "students"
    (kit / "starters/player.py").rename(kit / "player.py")
    check, play = re.findall(r"^arbiter (.*)", (kit / "statement.md").read_text(), re.MULTILINE)
    run(*check.split(), cwd=kit, status=1)
    assert re.search("against player|player (opened|moved)", run(*play.split(), cwd=kit, input="").stdout)


@pytest.mark.parametrize("obstacle", ["assignment.yaml", "students/starters/player.py", "students"])
def test_nothing_is_overwritten_or_half_written(tmp_path, obstacle):
    (tmp_path / obstacle).parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / obstacle).write_text("mine")
    before = set(tmp_path.rglob("*"))
    assert "nothing was written" in run("init", "nim", tmp_path, status=2).stderr
    assert set(tmp_path.rglob("*")) == before and (tmp_path / obstacle).read_text() == "mine"


def test_a_folder_may_hold_other_files(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    run("init", "Tic-Tac-Toe", ".", cwd=tmp_path)
    assert "game: tictactoe" in (tmp_path / "assignment.yaml").read_text()
    assert (tmp_path / "notes.txt").read_text() == "mine"


def test_an_unknown_game_writes_nothing(tmp_path):
    assert "did you mean" in run("init", "nimm", tmp_path / "new", status=2).stderr
    assert not (tmp_path / "new").exists()
