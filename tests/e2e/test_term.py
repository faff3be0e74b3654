"""A course of several assignments: its dates, marks, published grades and gradebook."""

import csv
import datetime
import json
import shutil
from urllib.parse import urlencode

import pytest
from helpers import PERFECT, TAKES_ONE, children_of, load_results, run, wait_until
from server import CONFIG, COURSE, ESSAY, ROSTER, multipart

PILES, TEXTS = "/assignments/piles", "/assignments/essay"
FULL = {"Analysis": 6, "Style": 4}


def grade(server, who, of):
    """Once it is shown."""
    return json.loads(
        wait_until(lambda: (it := server.ask(who, f"/api{of}/grade")).status == 200 and it.text)
    )


def mark(server, by, student, items, **more):
    return server.post(by, f"/api{TEXTS}/marks", student=student, task="report", items=items, **more)


def form(server, who, path, **fields):
    return server.ask(who, path, urlencode(fields))


def gradebook(server, query=""):
    return list(csv.DictReader(server.ask("lee", "/api/gradebook.csv" + query).text.splitlines()))


def publish(server, of):
    assert server.post("kim", f"/api{of}/publish").status == 202


def soon(seconds):
    return f"{datetime.datetime.utcnow() + datetime.timedelta(seconds=seconds):%Y-%m-%d %H:%M:%S} UTC"


def test_grades_are_shown_once_published_and_are_those_of_grade(serve_term):
    server = serve_term()
    assert [row["id"] for row in server.links()] == ["kim", "lee", "max", "ada", "bo", "cy", "di"]
    numbers = [server.upload("ada", PERFECT, PILES), server.upload("ada", {"a.txt": "Ada's"}, TEXTS),
               server.upload("cy", TAKES_ONE, PILES), server.upload("di", {"a.txt": "Owls'"}, TEXTS)]
    assert numbers == [1, 2, 3, 4] and server.result("ada", 1)["score"] == 60
    assert (
        mark(server, "lee", "ada", {"Analysis": 3, "Style": 4, "No sources": -1}, comment="Thin.").status
        == 200
    )
    assert server.post("lee", f"/api{TEXTS}/publish").status == 403
    assert server.ask("ada", f"/api{TEXTS}/grade").status == 404 and gradebook(server)[0]["essay"] == ""
    assert "report is not marked" in server.ask("kim", f"{TEXTS}/publish").text

    for assignment in PILES, TEXTS, TEXTS:
        publish(server, assignment)
    essay = grade(server, "ada", TEXTS)
    assert (essay["score"], essay["suites"][0]["comment"]) == (6, "Thin.")
    assert essay["suites"][0]["details"] == ["Analysis: 3 of 6", "Style: 4 of 4", "No sources: -1"]
    assert grade(server, "ada", PILES)["score"] == 100 and grade(server, "bo", TEXTS)["score"] == 0
    assert server.ask("cy", f"/api{TEXTS}/grade").status == 404
    assert server.ask("ada", f"/api{PILES}/attempts", **multipart({"a.py": PERFECT})).status == 403
    assert mark(server, "max", "cy", FULL).status == 200
    weak = grade(server, "di", PILES)["score"]
    assert [(row["id"], row["essay"], float(row["total"])) for row in gradebook(server)] == [
        ("ada", "6", 72), ("bo", "0", 0), ("cy", "10", pytest.approx(70 + 0.3 * weak)),
        ("di", "10", pytest.approx(70 + 0.3 * weak))]
    canvas = gradebook(server, "?format=canvas")
    assert [row["A <term>"] for row in canvas[:3]] == ["100", "72", "0"]
    assert gradebook(server, "?format=canvas&assignment=essay")[1]["Essay"] == "6"
    assert gradebook(server, "?format=moodle")[0]["Grade"] == "72"
    assert gradebook(server, "?format=brightspace")[0]["A <term> Points Grade"] == "72"

    for name in "piles", "essay":
        run("grade", f"{name}.yaml", "course", "--out", name, cwd=server.folder)
        scores = {who: result["score"] for who, result in load_results(server.folder / name).items()}
        assert scores == {row["id"]: pytest.approx(float(row[name])) for row in gradebook(server)}


def test_an_assignment_opens_and_closes_by_its_dates(serve_term, tmp_path):
    dates = {
        "2200-01-01, w": "2020-01-01, closes: 2020-01-03, w",
        "due: 2200-01-01 12:00": "opens: 2199-12-31",
    }
    text = COURSE
    for old, new in dates.items():
        text = text.replace(old, new)
    (tmp_path / "course.yaml").write_text(text)
    server = serve_term()
    upload = multipart({"a.py": PERFECT})
    for path in "/", "/kit.zip", "/ladder":
        assert server.ask("ada", TEXTS + path).status == 403
    assert "2199-12-31 00:00 Europe/Sofia" in server.ask("ada", f"/api{TEXTS}/attempts", **upload).text
    assert "Essay" not in server.ask("ada", "/").text and "Essay" in server.ask("lee", "/").text
    assert server.ask("cy", f"/api{PILES}/attempts", **upload).status == 403
    assert form(server, "lee", f"{PILES}/extend", student="di", until="").status == 400
    assert (
        form(server, "lee", f"{PILES}/extend", student="di", until="2200-01-01", reason="ill").status == 303
    )
    assert not server.result("di", server.upload("cy", PERFECT, PILES))["late"]
    assert server.ask("ada", f"/api{PILES}/attempts", **upload).status == 403

    server.edit("course.yaml", text.replace("2020-01-03", "2200-01-01"))
    wait_until(lambda: "a penalty of 30 points" in server.ask("ada", PILES).text)
    server.upload("ada", PERFECT, PILES)
    form(server, "lee", f"{PILES}/extend", student="di", withdraw=1)
    publish(server, PILES)
    assert [grade(server, who, PILES)["score"] for who in ("ada", "cy")] == [70, 70]


def test_a_running_extension_keeps_the_hidden_suites_and_its_own_grade_back(serve_term, tmp_path):
    (tmp_path / "course.yaml").write_text(COURSE.replace("due: 2200-01-01, w", "due: 2020-01-01, w"))
    server = serve_term()
    server.upload("ada", TAKES_ONE, PILES)
    form(server, "kim", f"{PILES}/extend", student="bo", until="2200-01-01")
    publish(server, PILES)
    early = grade(server, "ada", PILES)
    pages = [json.dumps(early), server.ask("ada", f"{PILES}/grade").text]
    assert early["max_score"] == 100 and not [page for page in pages if "N = 20" in page]
    assert "N = 20" in server.ask("lee", f"{PILES}/students/ada").text
    server.upload("bo", PERFECT, PILES)
    assert server.ask("bo", f"/api{PILES}/grade").status == 404 and gradebook(server)[1]["piles"] == ""

    form(server, "kim", f"{PILES}/extend", student="bo", until=soon(2))
    assert grade(server, "bo", PILES)["score"] == 100
    assert (
        "N = 20" in json.dumps(grade(server, "ada", PILES))
        and "N = 20" in server.ask("ada", f"{PILES}/grade").text
    )
    form(server, "kim", f"{PILES}/withdraw")
    assert server.ask("ada", f"/api{PILES}/grade").status == 404

    # The grade that was taken back is never shown again.
    form(server, "kim", f"{PILES}/score", student="bo", task="pile", score=7, reason="copied")
    publish(server, PILES)
    assert grade(server, "bo", PILES)["score"] == 7


def test_a_tournament_with_points_waits_for_everyone(serve_term, tmp_path):
    (tmp_path / "course.yaml").write_text(COURSE.replace("due: 2200-01-01, w", "due: 2020-01-01, w"))
    (tmp_path / "piles.yaml").write_text(CONFIG.replace("include: [random, boss]", "points: {rank: [10]}"))
    server = serve_term()
    for who, program in ("ada", TAKES_ONE), ("cy", TAKES_ONE + "# Owls"):
        server.upload(who, program, PILES)
    form(server, "kim", f"{PILES}/extend", student="bo", until="2200-01-01")
    publish(server, PILES)
    assert [row["piles"] for row in gradebook(server)] == [""] * 4
    server.upload("bo", PERFECT, PILES)
    form(server, "kim", f"{PILES}/extend", student="bo", until=soon(1))
    assert grade(server, "bo", PILES)["score"] == 110


def test_marks_follow_the_rubric_and_the_work(serve_term):
    server = serve_term()
    for who in "ada", "bo":
        server.upload(who, {"a.txt": who, "b.py": "1"}, TEXTS)
    assert mark(server, "lee", "ada", {"Analysis": 3, "Style": 4}).status == 200
    assert mark(server, "lee", "bo", FULL).status == 200
    for items in {"Analysis": 7}, {"Analysys": 1}, {"No sources": 1}, {"Style": "4"}:
        assert mark(server, "lee", "ada", items).status == 400
    assert mark(server, "max", "ada", FULL).status == 409 and mark(server, "ada", "ada", FULL).status == 403
    server.upload("ada", {"a.txt": "ada", "b.py": "2"}, TEXTS)
    server.upload("bo", {"a.txt": "another"}, TEXTS)
    publish(server, TEXTS)
    assert [row["essay"] for row in gradebook(server)[:2]] == ["7", ""]

    def score_under(old, new):
        server.edit("essay.yaml", ESSAY.replace(old, new))
        return gradebook(server)[0]["essay"]

    assert score_under("Analysis: 6", "Analysis: 8") == "8"
    (change,) = grade(server, "ada", TEXTS)["changes"]
    assert change["before"] == 7 and "rubric" in change["reason"]
    assert (
        score_under("Style: 4", "Prose: 4") == ""
        and "Style" in server.ask("lee", f"{TEXTS}/marking/report").text
    )
    assert score_under("Style: 4", "Prose: {points: 4, was: Style}") == "7"
    assert score_under("Style: 4", "Style: 4, Figures: 1") == ""
    assert score_under("Style: 4", "Style: 4, Too long: -1") == "7"


def test_staff_pick_the_attempt_and_the_program_and_answer_a_regrade(serve_term):
    server = serve_term()
    first = server.upload("cy", {"a.py": PERFECT, "b.py": TAKES_ONE}, PILES)
    server.upload("cy", TAKES_ONE, PILES)
    assert server.post("di", f"/api{PILES}/regrades", task="pile", text="Why?").status == 403
    publish(server, PILES)
    weak = grade(server, "di", PILES)["score"]
    for _ in range(2):
        assert server.post("di", f"/api{PILES}/regrades", task="pile", text="Wrong <file>").status == 201
    queue = server.ask("max", f"{PILES}/regrades").text
    assert queue.count("Wrong &lt;file&gt;") == 1 and "Wrong" not in server.ask("cy", f"{PILES}/grade").text

    assert form(server, "max", f"{PILES}/pick", student="di", attempt=first).status == 400
    form(server, "max", f"{PILES}/pick", student="di", attempt=first, reason="sent by mistake")
    assert (
        gradebook(server)[2]["piles"] == ""
        and "several programs" in server.ask("kim", f"{PILES}/publish").text
    )
    form(server, "max", f"{PILES}/program", student="di", task="pile", file="a.py")
    (change,) = grade(server, "cy", PILES)["changes"]
    assert change["before"] == weak and "sent by mistake" in change["reason"]
    assert grade(server, "cy", PILES)["score"] == 100 and server.result("cy", first)["score"] == 60

    request = queue.split('name="request" value="')[1].split('"')[0]
    answer = {"request": request, "student": "di", "task": "pile", "score": "90", "text": "Less ten."}
    assert [form(server, "max", f"{PILES}/answer", **answer).status for _ in range(2)] == [303, 303]
    assert form(server, "lee", f"{PILES}/answer", **answer | {"score": "0", "text": "No."}).status == 409
    assert (
        grade(server, "cy", PILES)["score"] == 90 and "Less ten." in server.ask("di", f"{PILES}/grade").text
    )
    assert "max set pile to 90 for cy, di" in server.ask("kim", f"{PILES}/students/cy").text

    # That score was for the work that counted then.
    form(server, "max", f"{PILES}/pick", student="di", attempt=0)
    assert gradebook(server)[2]["piles"] == ""
    form(server, "max", f"{PILES}/score", student="di", task="pile", withdraw=1)
    assert float(gradebook(server)[2]["piles"]) == pytest.approx(weak)


def test_a_backup_serves_the_same_links_marks_and_grades(serve_term, tmp_path):
    server = serve_term()
    server.upload("ada", PERFECT, PILES)
    server.upload("ada", {"a.txt": "Ada's"}, TEXTS)
    mark(server, "lee", "ada", FULL)
    publish(server, PILES)
    publish(server, TEXTS)
    before, tokens = gradebook(server), server.tokens
    assert "2 attempts" in run("backup", "course", "copy", cwd=tmp_path).stderr
    server.kill()
    shutil.rmtree(server.out)
    (tmp_path / "copy").rename(server.out)
    for name in "serve.db", "assignments/essay/serve.db":
        (server.out / name).unlink()
    server.start()
    server.tokens = tokens
    assert gradebook(server) == before and before[0]["total"] == "100"


def test_the_course_is_edited_while_it_is_served(serve_term, tmp_path):
    server = serve_term()
    server.upload("ada", {"a.txt": "x" * 15_000_000}, TEXTS)
    assert server.ask("ada", f"/api{PILES}/attempts", **multipart({"a.txt": "x" * 15_000_000})).status == 413
    server.edit("course.yaml", COURSE.replace("name: essay", "name: paper"))
    assert "has attempts" in server.ask("kim", "/").text and server.ask("ada", TEXTS).status == 200

    (tmp_path / "late.yaml").write_text("title: Later\ntasks: [{name: talk, manual: true, points: 5}]")
    later = (
        COURSE.replace("  - {id: max, role: ta}\n", "") + "  - {name: later, config: late.yaml, weight: 0}\n"
    )
    server.edit("course.yaml", later)
    wait_until(lambda: "Later" in server.ask("ada", "/").text)
    assert server.ask("max", "/").status == 401
    server.edit("roster.csv", ROSTER.replace("ada,Ada", "ADA,Ada") + "ed,Ed Sample,,\n")
    wait_until(lambda: "ed" in [row["id"] for row in server.links()])
    server.tokens |= {row["id"]: row["token"] for row in server.links()}
    wait_until(lambda: server.ask("ed", "/assignments/later").status == 200)
    assert server.upload("ed", {"a.txt": "Ed's"}, "/assignments/later") == 2
    assert "Attempt&nbsp;1" in server.ask("ada", TEXTS).text

    # A config that is broken at a restart stops no other assignment.
    server.kill()
    (tmp_path / "late.yaml").write_text("tasks: [")
    server.start()
    assert server.result("bo", server.upload("bo", PERFECT, PILES))["score"] == 60
    assert server.ask("ed", "/assignments/later").status == 503 and "late.yaml" in server.ask("kim", "/").text


def test_an_assignment_that_nobody_uses_has_no_worker(serve_term):
    server = serve_term()
    wait_until(lambda: len(children_of(server.process.pid)) == 1)
    assert server.result("ada", server.upload("ada", PERFECT, PILES))["score"] == 60
    assert server.result("ada", server.upload("ada", {"a.txt": "x"}, TEXTS))["status"] == "pending"


def test_a_course_of_one_publishes_too(serve):
    server = serve()
    server.upload("ada", PERFECT)
    assert server.post("staff", "/api/publish").status == 202
    assert grade(server, "ada", "/assignments/assignment")["score"] == 100
    assert server.ask("staff", "/api/gradebook.csv").text.splitlines()[1] == "ada,Ada <b>Sample,100,100"


def test_repeating_an_action_changes_nothing(serve_term):
    server = serve_term()
    upload = multipart({"player.py": PERFECT})
    places = [server.ask("ada", f"{PILES}/attempts", **upload).headers["Location"] for _ in range(2)]
    assert places == ["/attempts/1"] * 2 and "same files" in server.ask("ada", "/attempts/1").text

    old = server.ask("kim", "/people").text.split('value="ada"')[0].rsplit('value="', 1)[1][:64]
    pages = [form(server, "kim", "/renew", student="ada", old=old).text for _ in range(2)]
    assert all(server.link("ada").rpartition("/")[2] in page for page in pages)
    assert server.ask("ada", "/").status == 401 and form(server, "lee", "/renew", student="kim").status == 403

    for words in "applies is 2200-02-02", "nothing changed":
        form(server, "lee", f"{PILES}/extend", student="bo", until="2200-02-02")
        assert words in server.ask("lee", f"{PILES}/students/bo").text


@pytest.mark.parametrize(
    "old, new, words",
    [
        ("Europe/Sofia", "EET", "course.yaml:2: time_zone"),
        ("due: 2200-01-01, ", "due: 01/02/2200, ", "course.yaml:10: "),
        ("due: 2200-01-01, ", "due: 2200-01-02, closes: 2200-01-01, ", 'comes before "due"'),
        ("name: essay", "name: Piles", "two assignments"),
        ("name: essay", "name: ../x", "is not a short name"),
        (", weight: 70", "", "a weight to every assignment"),
        ("id: max", "id: ada", "on the roster too"),
        ("role: instructor", "role: ta", "role: instructor"),
        ("per_day: 10%", "per_day: 10", "course.yaml:8: per_day"),
        ("essay.yaml", "none.yaml", "none.yaml"),
        ("weight: 30", "weight: 30, adjustments: late.yaml", "gives this assignment's deadline"),
    ],
)
def test_a_faulty_course_is_refused_with_its_cause(serve_term, tmp_path, old, new, words):
    (tmp_path / "course.yaml").write_text(COURSE.replace(old, new))
    said = run(
        "serve", "course.yaml", "--out", "course", "--listen", "127.0.0.1:0", cwd=tmp_path, status=2
    ).stderr
    assert words in said


def test_one_folder_is_never_both_a_course_and_an_assignment(serve_term, tmp_path):
    serve_term().kill()
    words = "serve", "piles.yaml", "--roster", "roster.csv", "--out", "course"
    assert "holds a course" in run(*words, cwd=tmp_path, status=2).stderr
    assert (
        "give the folder of one" in run("grade", "assignment.yaml", "course", cwd=tmp_path, status=2).stderr
    )
