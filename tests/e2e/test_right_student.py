"""Generated classes with groups, namesakes, near names and colliding numbers, from each LMS."""

import csv
import io
import random
from dataclasses import dataclass

import pytest
from downloads import download, write
from helpers import Course, pile_player
from test_lms import export, feedback_names, table

FIRST = ["Ada", "Bo", "Cy", "José", "Li", "Sam"]
LAST = ["Sample", "Fake", "Müller", "Madeup", "Twin"]
WON = [4, 6, 7, 9, 10, 11, 12, 14, 15, 16, 17, 18]
SUITE = {"n": WON, "points": len(WON)}


@dataclass
class Student:
    first: str
    last: str
    number: int  # the LMS's
    sis: int  # the university's
    group: str
    work: int = 0  # the score of their hand-in or their group's, which no other has

    @property
    def name(self):
        return f"{self.first} {self.last}"

    @property
    def login(self):
        return f"u{self.number}"


def program(score):
    return pile_player(f"if start not in {WON[:score]}: take = 0")


def draw_class(chance, with_groups):
    """The students, and each hand-in as (uploader, the name on it, the number on it, its score)."""
    size = chance.randint(4, 10)
    numbers = chance.sample(range(1, 13), size)
    students = [
        Student(
            chance.choice(FIRST),
            chance.choice(LAST),
            number,
            sis,
            f"Team {chance.choice('KLMN')}" * with_groups,
        )
        for number, sis in zip(numbers, chance.sample(range(1, 13), size))
    ]
    teams = {}
    for student in students:
        teams.setdefault(student.group or student.login, []).append(student)
    handins = []
    for score, (members, group_number) in enumerate(
        zip(teams.values(), chance.sample(range(1, 13), len(teams))), 1
    ):
        if chance.random() < 0.8:
            for member in members:
                member.work = score
            one = chance.choice(members)
            name = one.name if chance.random() < 0.8 else f"{one.first} Ann {one.last}"
            handins.append((one, one.group or name, group_number if with_groups else one.number, score))
    return students, handins


def canvas(students, handins):
    files = {}
    for one, name, _, score in handins:
        written = name if one.group else "".join(reversed(name.split()))
        files[f"{written.lower().replace(' ', '')}_{one.number}_{9000 + score}_p.py"] = program(score)
    rows = [[f"{s.last}, {s.first}", s.number, s.sis, s.login, "A", s.group] for s in students]
    return files, [["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Group"], *rows]


def canvas_with_the_universitys_list(students, handins):
    rows = [[s.sis, s.name, s.group] for s in students]
    return canvas(students, handins)[0], [["Student ID", "Name", "Group"], *rows]


def moodle(students, handins):
    files = {
        f"{name}_{number}_assignsubmission_file/p.py": program(score) for _, name, number, score in handins
    }
    rows = [[f"Participant {s.number}", s.name, s.group, "", len(WON)] for s in students]
    return files, [["Identifier", "Full name", "Group", "Grade", "Maximum grade"], *rows]


def brightspace(students, handins):
    files = {
        f"{number}-77 - {name} - Oct 10, 2025 105 PM/p.py": program(score)
        for _, name, number, score in handins
    }
    rows = [[f"#{s.sis}", s.last, s.first, s.group, "#"] for s in students]
    return files, [["OrgDefinedId", "Last Name", "First Name", "Group", "End-of-Line Indicator"], *rows]


def blackboard(students, handins):
    files = {f"Hw_{one.login}_attempt_2025-10-10-22-05-00_p.py": program(score) for one, *_, score in handins}
    rows = [[s.last, s.first, s.login, s.sis, s.group] for s in students]
    return files, [["Last Name", "First Name", "Username", "Student ID", "Group"], *rows]


def gradescope(students, handins):
    files = {f"export/submission_{score}/p.py": program(score) for *_, score in handins}
    files["export/submission_metadata.yml"] = "".join(
        f"---\nsubmission_{score}:\n  :created_at: 2025-10-10 22:05:00.000000000 -07:00\n  :submitters:\n"
        + "".join(f"  - :name: {s.name}\n    :sid: '{s.sis}'\n" for s in students if s.work == score)
        + "...\n"
        for *_, score in handins
    )
    return files, [["SID", "Name"], *([s.sis, s.name] for s in students)]


def as_csv(rows):
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


@pytest.fixture(scope="module")
def one_course(tmp_path_factory):
    """Shared, so that each program is built once."""
    course = Course(tmp_path_factory.mktemp("classes"))
    course.configure(SUITE)
    return course


@pytest.mark.parametrize(
    "lms", [canvas, canvas_with_the_universitys_list, moodle, brightspace, blackboard, gradescope]
)
def test_nobody_gets_anothers_score_or_a_zero_for_work_handed_in(one_course, lms):
    course = one_course
    scored = handed_in = 0
    for seed in range(12):
        students, handins = draw_class(random.Random(seed), with_groups=seed % 2)
        if not handins:
            continue
        files, roster = lms(students, handins)
        # The export has a row for each student, and the marker in it says whose it is.
        roster = [
            [*row, mark]
            for row, mark in zip(roster, ["Email", *(f"{s.login}@example.edu" for s in students)])
        ]
        download(course, files)
        course.run("--roster", write(course, "roster.csv", as_csv(roster)))
        rows = table(export(course, "moodle", "--all-columns")[0].decode())
        grade, mark = rows[0].index("Grade"), next(
            at for at, text in enumerate(rows[0]) if text.startswith("Email")
        )
        grades = {row[mark].partition("@")[0]: row[grade] for row in rows[1:]}
        for student in students:
            assert grades[student.login] in ("", str(student.work)), (seed, student, list(files), roster)
            handed_in += student.work > 0
            scored += student.work > 0 and grades[student.login] != ""
    assert scored > (0.4 if lms in (brightspace, canvas_with_the_universitys_list) else 0.9) * handed_in


def test_every_member_of_a_moodle_group_gets_the_feedback(course):
    course.configure(SUITE)
    students = [Student("Ada", "Sample", 5, 0, "Owls"), Student("Bo", "Fake", 6, 0, "Owls")]
    files, roster = moodle([*students, Student("Cy", "Madeup", 7, 0, "Bats")], [(students[0], "Owls", 7, 3)])
    download(course, files)
    results = course.grade("--roster", write(course, "roster.csv", as_csv(roster)))
    assert {id: (each["score"], each["group"]) for id, each in results.items()} == {
        "5": (3, "Owls"),
        "6": (3, "Owls"),
        "7": (0, ""),
    }
    export(course, "moodle")
    assert feedback_names(course) == ["Owls_7_assignsubmission_file_/feedback.html"]


def test_a_groups_name_may_be_typed_in_several_ways(course):
    course.configure(SUITE)
    course.submit("ada.py", program(3))
    roster = "ID,Group\nada,Owls 1.1\nbo,OWLS 1.1\ncy,owls  1.1.\ndi,Owls 11\n"
    results = course.grade("--roster", write(course, "roster.csv", roster))
    assert {id: each["score"] for id, each in results.items()} == {"ada": 3, "bo": 3, "cy": 3, "di": 0}


def test_canvas_groups_come_from_its_export_of_them(course):
    course.configure(SUITE)
    download(course, {"owls_51_901_p.py": program(3)})
    roster = "name,canvas_user_id,user_id,login_id,sections,group_name\n"
    roster += "Ada Sample,51,,as,A,Owls\nBo Fake,52,,bf,A,Owls\n"
    course.run("--roster", write(course, "groups.csv", roster))
    assert [(row[1], row[-1]) for row in table(export(course, "canvas")[0].decode())[2:]] == [
        ("51", "3"),
        ("52", "3"),
    ]


def test_one_id_under_two_names_is_joined_with_a_notice(course):
    course.configure(SUITE)
    download(course, {"sampleada_51_901_p.py": program(3), "明李_52_902_p.py": program(4)})
    roster = 'Student,ID,SIS User ID,SIS Login ID,Section\n"Sample, Ada",51,,as,A\n"Li, Ming",52,,ml,A\n'
    printed = course.run("--roster", write(course, "roster.csv", roster)).stdout
    assert "Joined by id, though the names differ" in printed and course.report()["52"]["score"] == 4
