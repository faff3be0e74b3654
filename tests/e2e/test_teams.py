"""Who is who, who works with whom, and which work staff's decisions were for."""

import csv
import re

import pytest
from downloads import write
from helpers import PERFECT, TAKES_ONE, load_results, run
from server import CONFIG, LATE, ROSTER

TEAMS = "ID,Name,Group\nada,Ada Sample,Owls\nbo,Bo Fake,Owls\ncy,Cy Mock,Bats\n"
REPORT = """
    tasks:
      - {name: pile, game: fibonacci-nim, suites: [{n: 7, points: 80}]}
      - {name: report, manual: true, files: "*.txt", points: 20}
"""


def scores_of(results):
    return {who: result["score"] for who, result in results.items()}


def test_the_server_asks_whether_numbered_groups_are_teams(serve, tmp_path):
    (tmp_path / "roster.csv").write_text(ROSTER.replace("Owls", "Tutorial A"))
    words = "serve assignment.yaml --roster roster.csv --out course --listen 127.0.0.1:0".split()
    assert '"teams: Group"' in run(*words, cwd=tmp_path, status=2).stderr
    (tmp_path / "assignment.yaml").write_text(CONFIG + "teams: Grup")
    assert 'did you mean "Group"' in run(*words, cwd=tmp_path, status=2).stderr
    (tmp_path / "assignment.yaml").write_text(CONFIG + "teams: none")
    server = serve()
    server.upload("cy", PERFECT)
    assert server.ask("di", "/api/attempts/1").status == 404
    server.upload("di", TAKES_ONE)
    assert server.scores() == {"ada": 0, "bo": 0, "cy": 100, "di": 0}


def test_an_edit_that_could_move_work_to_another_person_is_not_taken_up(serve):
    server = serve()
    server.upload("ada", PERFECT)
    swapped = ROSTER.replace("ada,Ada", "x,Ada").replace("bo,Bo", "ada,Bo").replace("x,", "bo,")
    server.edit("roster.csv", swapped.replace("ada@example.edu", ""))
    assert "whose name is now on line" in server.ask("staff", "/").text and server.exported() == {
        "ada": PERFECT
    }
    assert "Arbiter ID" in run("grade", "assignment.yaml", "course", cwd=server.folder, status=2).stderr


def test_a_new_id_is_the_same_person_by_any_alias_or_by_a_link(serve):
    server = serve()
    server.upload("ada", PERFECT)
    server.upload("bo", PERFECT)
    server.edit("roster.csv", ROSTER.replace("ada,", "101,").replace("bo,", "102,"))
    assert server.tokens["101"] == server.tokens["ada"] and server.tokens["102"] != server.tokens["bo"]
    assert "may be the same person" in server.ask("staff", "/").text
    assert server.scores() == {"101": 100, "102": None, "cy": 0, "di": 0}
    server.edit("roster.csv", "ID,Name,Arbiter ID\n101,Ada <b>Sample,\n102,Bo Sample,bo\n")
    assert server.scores() == {"101": 100, "bo": 100} and server.ask("bo", "/api/attempts/2").status == 200


def test_the_lms_gradebook_serves_as_the_roster_of_a_servers_folder(serve, tmp_path):
    (tmp_path / "assignment.yaml").write_text(CONFIG + "teams: Group")
    server = serve()
    for who in "ada", "bo", "cy":
        server.upload(who, PERFECT)
    gradebook = tmp_path / "canvas.csv"
    rows = [
        "Student,ID,SIS Login ID,Section",
        "A,1,ada@example.edu,S",
        "Roberta Else,2,r7,S",
        "C,3,cy,S",
        "D,4,di,S",
    ]
    gradebook.write_text("\n".join(rows))
    assert server.scores("--roster", gradebook) == {"1": 100, "2": None, "cy": 100, "di": 100}
    gradebook.write_text("Student,ID,Section\nA,1,S\nB,2,S")
    words = "grade", "assignment.yaml", "course", "--roster", gradebook
    assert "Is it this class's?" in run(*words, cwd=tmp_path, status=2).stderr


def test_a_mark_for_a_student_who_has_left_is_passed_over(serve, tmp_path):
    (tmp_path / "assignment.yaml").write_text(CONFIG + "  - {name: report, manual: true, points: 20}")
    server = serve()
    server.upload("ada", PERFECT)
    server.upload("bo", PERFECT)
    server.edit("roster.csv", ROSTER.replace("bo,Bo Sample,,\n", ""))
    (tmp_path / "marks.csv").write_text("id,mark\nada,5\nbo,6")
    assert server.scores("--marks", "marks.csv") == {"ada": 105, "cy": 0, "di": 0}


def test_a_restart_remembers_the_deadline_until_it_is_forgotten(serve):
    server = serve("--adjustments", "late.yaml")
    server.upload("ada", PERFECT)
    for flags, score in ([], 50), (["--forget", "adjustments"], 100):
        server.kill()
        server = serve(*flags)
        assert server.scores()["ada"] == score and ("Due 2020" in server.ask("ada", "/").text) == (
            score == 50
        )


def test_the_page_gives_the_students_own_deadline_in_the_courses_zone(serve, tmp_path):
    extensions = (
        "\nstudents: {cy: {extension: 2 days, reason: ill}, ada: {extension: 2200-03-01, reason: ill}}"
    )
    (tmp_path / "late.yaml").write_text(LATE % "2200-03-29" + extensions)
    server = serve("--adjustments", "late.yaml")
    server.upload("di", PERFECT)
    page = server.ask("di", "/").text
    assert "Due 2200-03-29 23:59 Europe/Sofia; <b>extended until 2200-03-31 23:59 Europe/Sofia" in page
    assert "UTC" not in page and not re.search(r"\bill\b", page)
    assert "you have until" not in server.ask("ada", "/").text


def test_a_program_that_only_an_earlier_attempt_has_needs_review(serve, tmp_path):
    task = "{name: %s, game: fibonacci-nim, files: %s.py, suites: [{n: 7, points: 50}]}"
    (tmp_path / "assignment.yaml").write_text(f"tasks: [{task % ('one', 'one')}, {task % ('two', 'two')}]")
    server = serve()
    for who, name in ("ada", "one"), ("ada", "two"), ("bo", "one"), ("bo", "one"):
        server.result(who, server.upload(who, {f"{name}.py": PERFECT}))
    for who in "ada", "staff":
        assert "has no program for one, though attempt 1 has one" in server.ask(who, "/").text
    assert server.scores() == {"ada": None, "bo": 50, "cy": 0, "di": 0}
    (tmp_path / "pick.yaml").write_text("students: {ada: {tasks: {one: 50}, reason: seen in attempt 1}}")
    assert server.scores("--adjustments", "pick.yaml")["ada"] == 100


@pytest.mark.parametrize("text", ["id,mark\nada,15", "id,mark\nbo,15", "Team,mark\nowls,15"])
def test_one_mark_serves_the_team(course, text):
    course.write_config(REPORT)
    course.submit("ada.py", PERFECT)
    flags = "--roster", write(course, "roster.csv", TEAMS), "--marks", write(course, "marks.csv", text)
    assert scores_of(course.grade(*flags)) == {"ada": 95, "bo": 95, "cy": 0}


def test_a_team_is_one_entrant_and_one_who_has_left_is_none(course):
    course.write_config("tasks: [{game: fibonacci-nim, tournament: {n: [7, 9], points: {rank: [10, 6, 3]}}}]")
    for name, source in ("Owls", PERFECT), ("Bats", TAKES_ONE):
        course.submit(f"{name}.py", source)
    roster = write(course, "roster.csv", TEAMS)
    for has_stranger in False, True:
        if has_stranger:
            course.submit("zed.py", PERFECT + "# zed")
        run("tournament", *course.command("--roster", roster)[1:])
        scores = scores_of(load_results(course.out))
        assert scores == {"ada": 10, "bo": 10, "cy": 6} | ({"zed": None} if has_stranger else {})
        with (course.out / "standings.csv").open() as file:
            assert [row["id"] for row in csv.DictReader(file)] == ["ada", "cy"]
    assert "Place 1 of 2" in (course.out / "feedback/bo.txt").read_text()


def test_a_teams_last_upload_on_time_counts_whoever_sent_it(course):
    course.write_config("teams: Group\ntasks: [{game: fibonacci-nim, suites: [{n: 7, points: 100}]}]")
    for who, day, source in ("ada", 8, TAKES_ONE), ("bo", 9, PERFECT), ("ada", 12, TAKES_ONE):
        course.submit(f"HW_{who}_attempt_2025-10-{day:02}-20-00-00_p.py", source)
    late = "late: {due: 2025-10-10, per_day: 10%, cap: 30%}\n"

    def graded(students=""):
        flags = (
            "--roster",
            write(course, "r.csv", TEAMS),
            "--adjustments",
            write(course, "a.yaml", late + students),
        )
        results = course.grade(*flags)
        assert results["ada"]["submitted"] == results["bo"]["submitted"]
        return results["ada"]["submitted"][:10], results["ada"]["score"], results["ada"]["days_late"]

    assert graded() == ("2025-10-09", 100, 0) and "Handed in again too late" in course.run().stdout
    assert graded("students: {bo: {extension: 2 days, reason: ill}}") == ("2025-10-12", 0, 0)
    assert graded("students: {bo: {extension: 2025-10-01, reason: ill}}") == ("2025-10-09", 100, 0)
    assert graded("students: {bo: {attempt: 3, reason: asked}}") == ("2025-10-12", 0, 2)
    wrong = write(course, "a.yaml", "students: {bo: {attempt: 4, reason: asked}}")
    assert "bo has 3 attempts" in course.run("--adjustments", wrong, status=2).stderr


def test_a_teams_hand_ins_that_differ_and_have_no_times_need_review(course):
    course.write_config("teams: Group\ntasks: [{game: fibonacci-nim, suites: [{n: 7, points: 100}]}]")
    course.submit("ada.py", PERFECT)
    course.submit("bo.py", TAKES_ONE)
    assert scores_of(course.grade("--roster", write(course, "r.csv", TEAMS))) == {
        "ada": None,
        "bo": None,
        "cy": 0,
    }
    course.submit("bo.py", PERFECT)
    assert scores_of(course.grade()) == {"ada": 100, "bo": 100, "cy": 0}


def test_moodles_words_for_no_group_are_no_team(course):
    course.configure({"n": 7})
    course.submit("ada.py", PERFECT)
    words = '"Not a member of any group, so unable to make submissions."'
    roster = write(course, "r.csv", f"ID,Group\nada,{words}\nbo,{words}\n")
    assert scores_of(course.grade("--roster", roster)) == {"ada": 100, "bo": 0}


def test_a_mark_or_an_override_does_not_outlive_its_work(course):
    course.write_config(REPORT)
    for who in "ada", "bo", "cy":
        course.submit(f"{who}/p.py", TAKES_ONE)
        course.submit(f"{who}/report.txt", "half a report")
    marks = write(course, "marks.csv", "id,mark\nada,5\nbo,5\ncy,5")
    overrides = "students: {bo: {score: 60, reason: upheld}, cy: {tasks: {pile: 40}, reason: nearly right}}"
    flags = "--marks", marks, "--adjustments", write(course, "a.yaml", overrides)
    assert scores_of(course.grade(*flags)) == {"ada": 5, "bo": 60, "cy": 45}

    # The report's mark is for the report alone, and an override hides the mark.
    course.submit("ada/p.py", PERFECT)
    marks.write_text("id,mark\nada,5\nbo,6\ncy,6")
    assert scores_of(course.grade(*flags)) == {"ada": 85, "bo": None, "cy": 46}
    course.submit("ada/report.txt", "a whole new report")
    course.submit("cy/p.py", PERFECT)
    for _ in range(2):
        results = course.grade(*flags)
        assert scores_of(results) == {"ada": None, "bo": None, "cy": None}
    assert "--confirm ada" in results["ada"]["message"]
    marks.write_text("id,mark\nada,18\nbo,6\ncy,6")
    assert scores_of(course.grade(*flags, "--confirm", "bo")) == {"ada": 98, "bo": 60, "cy": None}
    assert scores_of(course.grade("--only", "ada")) == {"ada": 98, "bo": 60, "cy": None}
