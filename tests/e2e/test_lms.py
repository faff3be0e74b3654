"""From each LMS's download to the file that it imports."""

import csv
import io
import json
import subprocess
import zipfile

import pytest
from downloads import CLASS, MESSY, SUITE, download, write
from helpers import BIN, PATIENCE, PERFECT, TAKES_ONE, Course, run

EARLIER = {"101": {"old.py": TAKES_ONE}}


def each_file(students=None):
    for user, (name, files, _) in CLASS.items():
        for file, content in (files if students is None else students.get(user, {})).items():
            yield user, name, file, content


def canvas():
    entries = {"sampleada_101_4000_hw.zip": b"an earlier upload, never opened"}
    for upload, (user, name, file, content) in enumerate(each_file(), 5000):
        student = "".join(reversed(name.lower().split())) + ("_LATE" if user == "102" else "")
        entries[f"{student}_{user}_{upload}_{'hw-1.zip' if user == '101' else file}"] = content
    return entries


def moodle():
    return {f"{name}_{user}_assignsubmission_file/{file}": data for user, name, file, data in each_file()}


def moodle_flat():
    return {f"{name}_{user}_assignsubmission_file_{file}": data for user, name, file, data in each_file()}


def blackboard():
    entries = {}
    for time, students in ("2025-10-10-22-05-00", None), ("2025-10-09-23-00-00", EARLIER):
        for user, name, file, content in each_file(students):
            entries[f"Pile_game_{user}_attempt_{time}.txt"] = f"Name: {name} ({user})\nAssignment: Pile\n"
            entries[f"Pile_game_{user}_attempt_{time}_{file}"] = content
    return entries


def brightspace():
    entries = {"index.html": "<html></html>"}
    for time, students in ("Oct 10, 2025 105 PM", None), ("Oct 10, 2025 922 AM", EARLIER):
        for user, name, file, content in each_file(students):
            entries[f"{user}-77 - {name} - {time}/{file}"] = content
    return entries


def gradescope():
    entries = {f"export/submission_9{user}/{file}": data for user, _, file, data in each_file()}
    entries["export/submission_metadata.yml"] = "---\n" + "".join(
        f"submission_9{user}:\n  :submitters:\n  - :name: {name}\n    :sid: '{user}'\n"
        f"    :email: s{user}@example.edu\n  :created_at: 2025-10-10 22:05:00.000000000 -07:00\n"
        for user, (name, _, _) in CLASS.items()
    )
    return entries


def plain():
    return {f"class/{user}/{file}": content for user, _, file, content in each_file()}


@pytest.fixture(scope="module")
def graded_clean(tmp_path_factory):
    """One course for all the layouts, so that each program is built once; and the clean programs' scores."""
    course = Course(tmp_path_factory.mktemp("lms"))
    course.configure(SUITE)
    course.submit("perfect.py", PERFECT)
    course.submit("naive.py", TAKES_ONE)
    return course, {id: result["score"] for id, result in course.grade().items()}


@pytest.mark.parametrize("layout", [canvas, moodle, moodle_flat, blackboard, brightspace, gradescope, plain])
def test_each_student_gets_the_score_of_their_clean_program(graded_clean, layout):
    course, clean = graded_clean
    download(course, layout())
    results = course.grade()

    assert clean["naive"] < clean["perfect"] == 100
    scores = [clean["perfect"]] * len(MESSY) + [clean["naive"], None, None]
    assert {id: result["score"] for id, result in results.items()} == dict(zip(CLASS, scores))
    assert "hw.zip" in results["111"]["message"] and "damaged" in results["111"]["message"]
    assert "first.py and second.py" in results["112"]["message"]
    for id, (name, _, repair) in CLASS.items():
        notes = results[id]["repairs"] + results[id]["programs"][0]["notes"]
        assert repair is None or repair in "\n".join(notes)
        known = {canvas: "".join(reversed(name.lower().split())), plain: ""}.get(layout, name)
        assert results[id]["name"] == known
        assert results[id]["late"] == (layout is canvas and id == "102")
    assert sorted(path.name for path in (course.out / "sources").iterdir()) == list(CLASS)
    assert [path.name for path in (course.out / "sources/101").glob("**/*.py")] == ["player.py"]


def export(course, format, *flags):
    """The file's bytes, and what was said about it."""
    words = [BIN / "arbiter", "report", course.out, "--format", format, *flags]
    done = subprocess.run(words, capture_output=True, timeout=PATIENCE, check=True)
    return done.stdout, done.stderr.decode()


def table(text, separator=","):
    return list(csv.reader(io.StringIO(text), delimiter=separator))


def feedback_names(course):
    return zipfile.ZipFile(course.out / "feedback.zip").namelist()


CANVAS_EXPORT = """\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz (11),A test (12),Current Score
,,,,,,Manual Posting,
    Points Possible,,,,,5.00,10.00,(read only)
"Müller, José",101,0102,jm,A,4.00,,80
"Twin, Sam",102,0101,st1,A,3.00,0.00,60
"Twin, Sam",103,0103,st2,A,,,
"Sample, Excused",104,0104,es,A,,EX,
"Student, Test",105,,f00,A,,,
"""


@pytest.fixture
def canvas_course(course):
    course.configure(SUITE)
    download(course, {"müllerjosé_101_501_p.py": PERFECT, "twinsam_102_502_p.zip": "damaged"})
    return course


def test_canvas_export_comes_back_with_one_column_filled_in(canvas_course):
    roster = write(canvas_course, "roster.csv", CANVAS_EXPORT.encode("cp1252"))
    canvas_course.run("--roster", roster)
    roster.unlink()
    content, said = export(canvas_course, "canvas", "--all-columns")

    expected = table(CANVAS_EXPORT)
    expected[3][6], expected[5][6] = "10", "0"
    assert table(content.decode("cp1252")) == expected
    assert "scaled from 100" in said and "no score: 102 (Twin, Sam)" in said
    names = feedback_names(canvas_course)
    assert names == ["müllerjosé_101_501_feedback.txt", "twinsam_102_502_feedback.txt"]

    assert table(export(canvas_course, "canvas")[0].decode("cp1252")) == [
        [*row[:5], row[6]] for row in expected if row[1] not in ("102", "104", "105")
    ]

    content, said = export(canvas_course, "canvas", "--column", "quiz")
    assert [row[5:] for row in table(content.decode("cp1252"))[3:]] == [["5"], ["0"], ["0"]]
    assert "101 (Müller, José): 4.00 -> 5" in said
    refusal = run("report", canvas_course.out, "--format", "canvas", "--column", "Exam", status=2)
    assert '"Quiz (11)"; "A test (12)"' in refusal.stderr


def test_no_other_assignments_grades_are_overwritten(canvas_course):
    canvas_course.run("--roster", write(canvas_course, "r.csv", CANVAS_EXPORT.replace("A test", "Essay")))
    content, said = export(canvas_course, "canvas", "--all-columns")
    rows = table(content.decode())
    assert [row.pop(7) for row in rows] == ["A test", "", "100", "100", "", "0", "0", ""]
    assert rows == table(CANVAS_EXPORT.replace("A test", "Essay"))
    assert "--column" in said


def test_canvas_file_is_made_without_an_export(canvas_course):
    canvas_course.run()
    assert table(export(canvas_course, "canvas")[0].decode()) == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "A test"],
        ["Points Possible", "", "", "", "", "100"],
        ["müllerjosé", "101", "", "", "", "100"],
    ]


@pytest.mark.parametrize(
    "headings, word",
    [
        ("Identifier;Full name;Status;Grade;Maximum grade;Grade can be changed", "Participant "),
        ("ID;Vollständiger Name;Status;Bewertung;Bestwertung;Zuletzt geändert", "Teilnehmer/in"),
        ("Идентификатор;Полное имя;Статус;Оценка;Максимальная оценка;Оценка может быть изменена", "Участник"),
    ],
)
def test_moodle_worksheet_keeps_its_language_and_encoding(course, headings, word):
    course.configure(SUITE)
    download(course, {"Participant_7_assignsubmission_file_/p.py": PERFECT})
    sheet = f"{headings}\r\n{word}7;Ada Sample;-;{{}};7,50;+\r\n{word}8;Bo Sample;-;{{}};7,50;+\r\n"
    results = course.grade("--roster", write(course, "sheet.csv", sheet.format("", "").encode("utf-16")))
    assert (results["7"]["name"], results["8"]["status"]) == ("Ada Sample", "missing")

    filled = export(course, "moodle")[0].replace('"'.encode("utf-16-le"), b"")
    assert filled == sheet.format("7,5", "0").encode("utf-16")
    assert feedback_names(course) == ["Participant_7_assignsubmission_file_/feedback.html"]


def test_moodle_worksheet_is_made_without_one(course):
    course.configure(SUITE)
    download(course, {"Ada Sample_7_assignsubmission_file/p.py": PERFECT})
    course.run()
    assert "--out-of" in run("report", course.out, "--format", "moodle", status=2).stderr
    rows = table(export(course, "moodle", "--out-of", "20")[0].decode())
    assert rows[1] == ["Participant 7", "Ada Sample", "20", "20", ""]


def test_brightspace_joins_by_name_only_where_that_is_unique(course):
    course.configure(SUITE)
    day = "Oct 10, 2025 1022 AM"
    students = {"1": "Jose\u0301 Mu\u0308ller", "2": "Sam Twin", "3": "Sam Twin"}
    programs = {"1": PERFECT, "2": PERFECT, "3": "not Python("}
    download(course, {f"{id}-77 - {name} - {day}/p.py": programs[id] for id, name in students.items()})
    course.run()
    assert "--roster" in run("report", course.out, "--format", "brightspace", status=2).stderr

    # José's number in the download is Bo's on the roster.
    rows = [
        "OrgDefinedId,Last Name,First Name,Pile Points Grade <Numeric MaxPoints:100>,End-of-Line Indicator",
        "#007,Müller,José,,#",
        "#008,Twin,Sam,,#",
        "#009,Twin,Sam,,#",
        "#1,Sample,Bo,,#",
    ]
    done = course.run("--roster", write(course, "roster.csv", "\n".join(rows)))
    assert "2 (Sam Twin) fits lines 3 and 4" in done.stdout
    filled = table(export(course, "brightspace")[0].decode())
    assert {row[0]: row[3] for row in filled[1:]} == {"#007": "100", "#1": "0"}
    assert feedback_names(course)[0] == f"1-77 - José Müller - {day}/feedback.html"

    linked = [f"{row},{link}" for row, link in zip(rows, ["Arbiter ID", "", "3", "2", ""])]
    course.run("--roster", write(course, "roster.csv", "\n".join(linked)))
    filled = table(export(course, "brightspace", "--all-rows", "--column", "Pile")[0].decode())
    assert filled[0] == rows[0].split(",")
    assert [row[3:] for row in filled[1:]] == [["100", "#"], ["0", "#"], ["100", "#"], ["0", "#"]]


def test_gradescope_results_keep_hidden_suites_hidden(course):
    course.configure({**SUITE, "points": 60}, {"name": "secret", "n": 33, "points": 40, "hidden": True})
    course.submit("ada.py", TAKES_ONE)
    course.submit("bo.zip", "damaged")
    results = course.grade()
    assert "--only" in run("report", course.out, "--format", "gradescope", status=2).stderr

    ada = json.loads(export(course, "gradescope", "--only", "ada")[0])
    assert ada["score"] == results["ada"]["score"] == sum(test["score"] for test in ada["tests"])
    assert [test["visibility"] for test in ada["tests"]] == ["visible", "after_published"]
    assert ada["output_format"] == "text"
    assert "secret" not in ada["output"] + ada["tests"][0]["output"]

    bo = json.loads(export(course, "gradescope", "--only", "bo")[0])
    assert "score" not in bo and "not a grade" in bo["output"]


def test_a_grade_that_staff_entered_for_an_absent_student_is_kept(canvas_course):
    roster = CANVAS_EXPORT.replace("st2,A,,,", "st2,A,,7.50,")
    canvas_course.run("--roster", write(canvas_course, "r.csv", roster))
    content, said = export(canvas_course, "canvas")
    assert "103" not in [row[1] for row in table(content.decode())] and "103 (Twin, Sam)" in said


def test_moodle_exports_that_it_would_ignore_are_explained(course):
    course.configure(SUITE)
    download(course, {"Ada Sample_7_assignsubmission_file/p.py": PERFECT})
    sheet = 'Identifier,Full name,Grade,{},Last modified (grade)\nParticipant 7,Ada Sample,,"{}",-\n'
    course.run("--roster", write(course, "sheet.csv", sheet.format("Maximum grade", "100.00")))
    assert "For a regrade" in export(course, "moodle")[1]
    course.run("--roster", write(course, "sheet.csv", sheet.format("Scale", "Fail\nPass")))
    assert "graded by a scale" in run("report", course.out, "--format", "moodle", status=2).stderr


def test_an_anonymous_canvas_download_is_not_exported(course):
    course.configure(SUITE)
    download(course, {"anon_aB3x9_5001_p.py": PERFECT, "anon_Zk21q_5002_p.py": TAKES_ONE})
    course.run("--roster", write(course, "r.csv", CANVAS_EXPORT))
    assert "anonymous" in run("report", course.out, "--format", "canvas", status=2).stderr


def test_the_only_column_is_not_taken_for_ours(canvas_course):
    roster = "Student,ID,Section,Ethics essay (76)\nPoints Possible,,,20.00\nJosé,101,A,\n"
    canvas_course.run("--roster", write(canvas_course, "r.csv", roster))
    headings = table(export(canvas_course, "canvas")[0].decode())[0]
    assert headings[-1] == "A test" and "Ethics essay (76)" not in headings


def test_a_regrades_export_holds_only_what_has_changed(canvas_course):
    def grades(*flags):
        return {
            row[1]: row[-1]
            for row in table(export(canvas_course, "canvas", *flags)[0].decode())
            if row[1].isdigit()
        }

    canvas_course.run("--roster", write(canvas_course, "r.csv", CANVAS_EXPORT))
    assert grades() == grades() == {"101": "10", "103": "0"}
    canvas_course.run(
        "--adjustments", write(canvas_course, "a.yaml", "students: {102: {score: 75, reason: mended}}")
    )
    assert grades() == {"102": "7.5"}
    assert grades("--all-rows") == {"101": "10", "102": "7.5", "103": "0"}


def test_a_grade_above_moodles_maximum_is_capped_aloud(course):
    course.configure(SUITE)
    download(course, {"Ada Sample_7_assignsubmission_file/p.py": PERFECT})
    course.run("--adjustments", write(course, "a.yaml", "students: {7: {bonus: 5, reason: found a slip}}"))
    content, said = export(course, "moodle", "--out-of", "100")
    assert table(content.decode())[1][2] == "100" and "maximum" in said
