"""Late penalties, overrides, staff's marks, and what a regrade says."""

import pytest
from downloads import SUITE, download, write
from helpers import PERFECT, TAKES_ONE, load_results

POLICY = "late: {due: 2025-10-10 23:59, per_day: 10%, cap: 25%, reason: see the syllabus}\n"


def scores(results):
    return {id: result["score"] for id, result in results.items()}


def adjust(course, text):
    return "--adjustments", write(course, "adjustments.yaml", text)


def hand_in(course, times, program=PERFECT):
    download(course, {f"Hw_{id}_attempt_2025-10-{time}_p.py": program for id, time in times.items()})


def test_the_penalty_counts_days_begun_up_to_its_cap(course):
    course.configure({**SUITE, "points": 40})
    times = {"a": "10-23-59-59", "b": "11-00-00-00", "c": "11-23-59-59", "d": "12-00-00-00"}
    hand_in(course, {**times, "e": "20-12-00-00", "f": "12-12-00-00", "g": "13-12-00-00"})
    students = "students: {f: {extension: 2 days, reason: ill}, g: {extension: 2025-10-12, reason: away}}"
    results = course.grade(*adjust(course, POLICY + students))
    assert scores(results) == {"a": 40, "b": 36, "c": 36, "d": 32, "e": 30, "f": 40, "g": 36}
    assert (results["e"]["automatic_score"], results["e"]["late_penalty"]) == (40, 10)
    assert course.grade(*adjust(course, POLICY.replace("}", ", grace: 15 min}")))["b"]["score"] == 40


def test_canvas_says_only_late_so_staff_must_say_by_how_much(course):
    course.configure(SUITE)
    programs = {"ada_LATE_101": PERFECT, "bo_LATE_102": PERFECT, "cy_LATE_103": "x y", "di_104": PERFECT}
    download(course, {f"{name}_9{name[-3:]}_p.py": program for name, program in programs.items()})
    done = course.run(*adjust(course, POLICY + "students: {102: {days_late: 2, reason: per Canvas}}"))
    assert scores(load_results(course.out)) == {"101": None, "102": 80, "103": 0, "104": 100}
    assert "days_late" in done.stdout


def test_moodles_times_come_from_its_worksheet(course):
    course.configure(SUITE)
    download(course, {"Ada_7_assignsubmission_file/p.py": PERFECT})
    sheet = 'Identifier,Grade,Maximum grade,Last modified (submission)\nParticipant 7,,100.00,"{}"'
    roster = write(course, "sheet.csv", sheet.format("Sunday, 12 October 2025, 9:00 AM"))
    assert course.grade("--roster", roster, *adjust(course, POLICY))["7"]["score"] == 80


def test_adjustments_show_beside_the_automatic_score_and_survive_a_regrade(course):
    course.configure(SUITE)
    hand_in(course, {"ada": "11-12-00-00", "bo": "11-12-00-00"})
    flag, file = adjust(course, POLICY + "students: {bo: {score: 55.5, reason: =agreed <i>in person}}")
    course.run(flag, file)
    printed = course.run("--only", "ada").stdout
    assert "No score has changed" in printed

    assert scores(course.report()) == {"ada": 90, "bo": 55.5}
    ada, bo = course.grades()
    assert (ada["score"], ada["automatic_score"], ada["late_penalty"]) == ("90", "100", "10")
    assert (bo["automatic_score"], bo["override"], bo["reason"]) == ("100", "55.5", "'=agreed <i>in person")
    staff_page = (course.out / "report/index.html").read_text()
    for id, words in ("ada", "a penalty of 10 points (see the syllabus)"), ("bo", "score set to 55.5"):
        feedback = [(course.out / f"feedback/{id}.{kind}").read_text() for kind in ("html", "txt")]
        for text in printed, staff_page, *feedback:
            assert words in text and "automatic score 100" in text.lower()
    assert "<i>in person" not in staff_page
    file.write_text("# none\n")
    assert "ada: 90 -> 100: late penalty 10 -> 0" in course.run(flag, file).stdout


def test_no_score_stays_none_under_a_penalty_but_not_under_an_override(course):
    course.configure(SUITE)
    download(course, {"ada_LATE_101_901_p.zip": "damaged", "bo_102_902_p.zip": "damaged"})
    results = course.grade(*adjust(course, POLICY + "students: {102: {score: 0, reason: never resent}}"))
    assert scores(results) == {"101": None, "102": 0}
    assert (results["102"]["status"], results["102"]["automatic_score"]) == ("graded", None)


def test_adjusted_feedback_gives_no_hidden_score_away(course):
    course.configure({**SUITE, "points": 60}, {"name": "secret", "n": 33, "points": 40, "hidden": True})
    hand_in(course, {"ada": "11-12-00-00"})
    assert course.grade(*adjust(course, POLICY))["ada"]["score"] == 90
    feedback = (course.out / "feedback/ada.txt").read_text()
    assert "1 day late" in feedback and "90" not in feedback and "100" not in feedback


@pytest.mark.parametrize(
    "text, message",
    [
        ("\n", ":1: the file is empty"),
        ("students:\n  ada: {score: 5}", ':2: ada: give a "reason"'),
        ("students:\n  adda: {score: 5, reason: r}", ':2: no student has the id "adda"; did you mean "ada"?'),
        ("students:\n  ada: {score: 101, reason: r}", ":2: score: 101 is above"),
        ("students:\n  ada: {extension: 2, reason: r}", ":2: extension: expected a length"),
        ("late: {per_day: 10, cap: 30%}", ":1: per_day: expected an amount"),
        ("late: {per_day: 10%, cap: 30%}", ':1: late: give "due"'),
        ("late: {due: 10/11/2025, per_day: 10%, cap: 30%}", ':1: due: "10/11/2025" could be 2025-10-11 or'),
        ("late: {due: Friday, per_day: 10%, cap: 30%}", ":1: due: expected a date"),
        ("late: {due: 2025-10-10 CST, per_day: 10%, cap: 30%}", ':1: due: "CST" is not the name'),
        ("late: {due: 2025-10-10 AoE, per_day: 10%, cap: 30%}", ":1: the download's times have no"),
    ],
)
def test_bad_adjustments_are_refused_with_their_line(course, text, message):
    course.configure(SUITE)
    hand_in(course, {"ada": "10-12-00-00"})
    assert "adjustments.yaml" + message in course.run(*adjust(course, text), status=2).stderr


@pytest.fixture
def marked_course(course):
    pile = {"name": "pile", "game": "fibonacci-nim", "suites": [{"name": "main", "points": 3, **SUITE}]}
    course.write_config({"title": "A test", "tasks": [pile, {"name": "essay", "manual": True, "points": 2}]})
    course.submit("ada.py", PERFECT)
    course.submit("bo.py", PERFECT)
    return course


def test_unmarked_work_is_pending_and_marks_are_kept(marked_course):
    course = marked_course
    roster = write(course, "roster.csv", "username,student id\nada,007\nbo,008\ncy,009\n")
    marks = write(course, "marks.csv", "ID;Mark;Comment\n7;1,5;Clear, but <brief>.\nbo;;\n")
    course.run("--roster", roster, "--marks", marks)
    marks.unlink()
    results = course.grade()
    assert scores(results) == {"ada": 4.5, "bo": None, "cy": 0}
    assert [result["status"] for result in results.values()] == ["graded", "pending", "missing"]
    assert "Clear, but <brief>." in (course.out / "feedback/ada.txt").read_text()
    assert "Clear, but &lt;brief&gt;." in (course.out / "feedback/ada.html").read_text()

    marks.write_text("id,essay\nada,2E+00\nbo,0\nTotal,2\n")
    printed = course.run("--marks", marks).stdout
    assert "ada: 4.5 -> 5: essay/marks 1.5 -> 2 (staff changed the mark)" in printed
    assert scores(course.report())["bo"] == 3


@pytest.mark.parametrize(
    "text, message",
    [
        ("id,mark\nada,1\nbo,2.5\n", ':3: the mark 2.5 is above the 2 points of "essay"'),
        ("id,mark\nzed,1\n", ':2: no student has the id "zed"'),
        ("id,mark\nada,good\n", ':2: the mark "good" is not a number'),
        ("id,mark\nada,1\nada,2\n", ':3: ada has a mark for "essay" on line 2 already'),
        ("id,mark\nada,1,5\n", ":2: there are more cells than headings"),
        ("id,task,mark\nada,pile,1\n", ':2: "pile" is not a manual task'),
    ],
)
def test_bad_marks_are_refused_with_their_line(marked_course, text, message):
    marks = write(marked_course, "marks.csv", text)
    assert "marks.csv" + message in marked_course.run("--marks", marks, status=2).stderr


def test_a_regrade_says_whose_score_changed_and_why(course):
    course.configure(SUITE)
    course.submit("ada.py", PERFECT)
    course.submit("bo.py", "not Python(")
    assert "changed" not in course.run().stdout

    course.submit("bo.py", PERFECT)
    printed = course.run("--only", "bo").stdout
    assert "1 score changed since the last run:\n  bo: 0 -> 100: the submission changed" in printed

    usage = course.report()["ada"]["suites"][0]["usage"]
    course.configure({**SUITE, "points": 50})
    assert "ada: 100 -> 50: pile/main 100 -> 50 (its points went from 100 to 50)" in course.run().stdout
    assert course.report()["ada"]["suites"][0]["usage"] == usage  # no game was played again

    (course.submissions / "bo.py").unlink()
    course.submit("cy.py", TAKES_ONE)
    printed = course.run().stdout
    assert "bo: 50 -> no score: the submission is gone" in printed and "a new submission" in printed


def test_days_are_calendar_days_of_the_named_zone(course):
    """The clocks went forward on 9 March 2025, so that day had 23 hours."""
    course.configure(SUITE)
    times = {
        "a": "2025-03-08 23:59:30 -05:00",
        "b": "2025-03-10 03:59:00 Z",
        "c": "2025-03-10 00:30:00 -04:00",
    }
    metadata = "".join(
        f"submission_{n}:\n  :submitters:\n  - {{':name': {id}, ':sid': {id}}}\n  :created_at: {time}\n"
        for n, (id, time) in enumerate(times.items())
    )
    download(
        course, {"submission_metadata.yml": metadata, **{f"submission_{n}/p.py": PERFECT for n in range(3)}}
    )
    policy = "late: {due: 2025-03-08 23:59, time_zone: America/New_York, per_day: 10%, cap: 50%}"
    assert scores(course.grade(*adjust(course, policy))) == {"a": 100, "b": 90, "c": 80}
    assert "America/New_Yrok" in course.run(*adjust(course, policy.replace("York", "Yrok")), status=2).stderr


def test_a_worksheet_in_any_language_gives_lateness_and_extensions_or_says_that_it_cannot(course):
    course.configure(SUITE)
    download(course, {f"Name_{id}_assignsubmission_file/p.py": PERFECT for id in (7, 8, 9)})
    late = "Sonntag, 12. Oktober 2025, 09:00"
    rows = [
        ("7", "Zur Bewertung abgegeben", late),
        ("8", "Zur Bewertung abgegeben - Verlängertes Abgabeende bis: Montag, 13. Oktober 2025, 23:59", late),
        ("9", "Zur Bewertung abgegeben", "12 Frobuary 2025, 09:00"),
    ]
    sheet = "ID;Name;Status;Bewertung;Bestwertung;Änderbar;"
    sheet += "Zuletzt geändert (Abgabe);Zuletzt geändert (Bewertung)\n"
    sheet += "".join(f"Teilnehmer/in{id};Name;{status};;100,00;Ja;{time};-\n" for id, status, time in rows)
    printed = course.run("--roster", write(course, "sheet.csv", sheet), *adjust(course, POLICY)).stdout
    assert scores(course.report()) == {"7": 80, "8": 100, "9": None}
    assert "days_late" in printed and "Frobuary" in printed


def test_a_bonus_adds_points(course):
    course.configure(SUITE)
    hand_in(course, {"ada": "11-12-00-00"})
    assert (
        course.grade(*adjust(course, POLICY + "students: {ada: {bonus: 15, reason: r}}"))["ada"]["score"]
        == 105
    )
    assert (
        '"bonus"' in course.run(*adjust(course, "students: {ada: {score: +5, reason: r}}"), status=2).stderr
    )


def test_a_mark_that_could_be_a_thousand_times_more_is_refused(course):
    course.write_config({"tasks": [{"name": "essay", "manual": True, "points": 2000}]})
    course.submit("ada/essay.pdf", "%PDF")
    said = course.run("--marks", write(course, "marks.csv", 'id,mark\nada,"1,250"\n'), status=2).stderr
    assert "marks.csv:2" in said and "1250" in said and "1.25" in said


def test_a_cut_off_date_is_no_extension_in_any_language(course):
    course.configure(SUITE)
    download(course, {"Eulen-Name_7_assignsubmission_file/p.py": PERFECT})
    columns = {
        "ID": "Teilnehmer/in7", "Vollständiger Name": "Name", "E-Mail-Adresse": "name@example.edu",
        "Status": "Zur Bewertung abgegeben", "Abgabebeginn": "Mittwoch, 1. Oktober 2025, 00:00",
        "Fälligkeitsdatum": "Freitag, 10. Oktober 2025, 23:59",
        "Letzte Abgabemöglichkeit": "Freitag, 17. Oktober 2025, 23:59", "Gruppe": "Eulen", "Bewertung": "",
        "Bestwertung": "100,00", "Änderbar": "Ja",
        "Zuletzt geändert (Abgabe)": "Sonntag, 12. Oktober 2025, 09:00", "Zuletzt geändert (Bewertung)": "-",
    }
    sheet = write(course, "sheet.csv", ";".join(columns) + "\n" + ";".join(columns.values()))
    assert scores(course.grade("--roster", sheet, *adjust(course, POLICY))) == {"7": 80}


def test_a_deadline_may_be_typed_as_people_do(course):
    """Each is the end of 13 October in Sofia, which is 3 hours ahead of UTC and 15 ahead of AoE."""
    course.configure(SUITE)
    hand_in(course, {"ada": "13-23-59-59", "bo": "14-00-00-00"})
    for due in [
        "13.10.2025 23:59", "13. 10. 2025", "13/10/2025 24:00", "10/13/2025 11:59 PM", "2025-10-13T24:00:00",
        "2025-10-13 8:59 AoE", "Oct 13, 2025 08:59 (Anywhere on Earth)", "13.10.2025 08:59 UTC-12",
        "2025-10-13 UTC+3", "2025-10-14 02:29 GMT+5:30", "13.10.2025 22:59 Europe/Berlin",
    ]:
        policy = f'late: {{due: "{due}", time_zone: Europe/Sofia, per_day: 10%, cap: 50%}}'
        assert scores(course.grade(*adjust(course, policy))) == {"ada": 100, "bo": 90}, due
