"""`report --format similarity` and `similarity-page`."""

import csv
import json
import re
import shutil
import sqlite3
from pathlib import Path

import pytest

from helpers import run

WRITTEN = Path(__file__).parent / "programs" / "independent"
KITS = Path(__file__).parents[2] / "harness" / "kits"
BITS, MAGIC, MINIMAX, OBJECTS, PLAYOUTS, RULES = (
    (WRITTEN / f"{name}.py").read_text() for name in "bits magic minimax objects playouts rules".split()
)
# Copied work is found whether or not it builds, and a failed build costs no game.
UNBUILT = {name: {"build": "/bin/false"} for name in ("python", "java", "cpp", "pascal")}


def grade(course, files, *flags, task=None, **config):
    for name, text in files.items():
        course.submit(name, text)
    task = {"name": "ttt", "game": "tictactoe", "suites": [{"points": 10}], **(task or {})}
    course.write_config({"title": "A test", "tasks": [task], "languages": UNBUILT, **config})
    return course.grade(*flags)


def rows_of(course):
    return list(csv.DictReader(run("report", course.out, "--format", "similarity").stdout.splitlines()))


def shares(course, least=0):
    found = {(row["one"], row["another"]): float(row["share"]) for row in rows_of(course)}
    return {pair: share for pair, share in found.items() if share >= least}


def open_page(course, browser, **options):
    page = course.folder / "alike.html"
    page.write_text(run("report", course.out, "--format", "similarity-page").stdout)
    browser.open(page, **options)


def shaded(browser, side):
    return [int(n) for n in browser.texts(f".alike[open] .passage > :nth-child({side}) .same i")]


@pytest.mark.parametrize("language", ["py", "java", "cpp"])
def test_other_names_comments_and_layout_hide_nothing(course, language):
    files = {path.name: path.read_text() for path in WRITTEN.glob(f"*.{language}")}
    copy = re.sub(r"\b(board|best|score|me|player|minimax|i)\b", r"my_\1", files[f"minimax.{language}"])
    files[f"zed.{language}"] = copy.replace("\n", "  # mine\n\n" if language == "py" else " /* mine */\n\n")
    grade(course, files)
    lines = run("report", course.out, "--format", "similarity").stdout.splitlines()
    assert lines[:2] == ["task,one,another,share", "ttt,minimax,zed,1"]
    rest = [float(line.split(",")[3]) for line in lines[2:]]
    assert rest == sorted(rest, reverse=True) and all(0.1 <= share < 0.5 for share in rest)


def test_pascal_is_compared_in_any_letter_case(course):
    text = (KITS / "starters/players/heaps/player.pas").read_text()
    grade(course, {"ada.pas": text, "bo.pas": text.upper()})
    assert shares(course) == {("ada", "bo"): 1}


def test_padding_and_moved_functions_hide_little(course):
    moved = "\n\n".join(reversed(RULES.split("\n\n")))
    grade(course, {"ada.py": RULES, "bo.py": OBJECTS + moved + PLAYOUTS, "cy.py": BITS})
    assert list(shares(course, 0.8)) == [("ada", "bo")]


def test_it_changes_no_score_and_students_see_none_of_it(course):
    before = grade(course, {"ada.py": RULES, "bo.py": RULES + "# mine\n"}, languages={})
    files = {path: path.read_bytes() for path in course.out.glob("feedback/*")}
    assert shares(course) == {("ada", "bo"): 1}
    assert course.report() == before and before["bo"]["score"] == 10
    assert files and files == {path: path.read_bytes() for path in course.out.glob("feedback/*")}


EDITED = RULES.replace("    urgent =", "    cells = list(cells)\n    urgent =").replace("spot", "place")
FROM_RULES = {"ada.py": EDITED + BITS, "bo.py": RULES + MAGIC, "cy.py": RULES + BITS}


@pytest.mark.parametrize("key", ["starters", "support", "adapter"])
def test_given_code_is_left_out_even_when_edited_and_the_config_is_gone(course, key):
    grade(course, FROM_RULES)
    assert ("ada", "bo") in shares(course, 0.3)
    (course.folder / "given.py").write_text(RULES)
    grade(course, {}, **({key: "given.py"} if key == "starters" else {"task": {key: "given.py"}}))
    (course.folder / "given.py").unlink()
    course.config.unlink()
    assert list(shares(course)) == list(shares(course, 0.9)) == [("ada", "cy")]


def test_a_shipped_stand_in_is_left_out(course):
    games = (KITS / "interfaces/aima/games.py").read_text()
    files = {"ada.py": games + BITS, "bo.py": games + MAGIC}
    grade(course, files, task={"interface": "protocol"})
    assert shares(course, 0.5)
    grade(course, files, task={"interface": "aima"})
    assert shares(course) == {}


def test_a_record_without_its_starters_says_so(course):
    (course.folder / "given").mkdir()
    (course.folder / "given/player.ipynb").write_text(notebook(RULES))
    grade(course, FROM_RULES, starters="given")
    assert list(shares(course)) == [("ada", "cy")]
    assert run("report", course.out, "--format", "similarity").stderr.count("starters") == 0
    with sqlite3.connect(course.out / "run.db") as record:
        record.execute("DELETE FROM run WHERE name = 'starters'")
    record.close()
    done = run("report", course.out, "--format", "similarity")
    assert "does not hold the starters" in done.stderr and "ttt,ada,bo," in done.stdout


def test_a_team_appears_once(course):
    roster = course.folder / "roster.csv"
    roster.write_text("id,name,Group\nada,Ada A,Owls\nbo,Bo B,Owls\ncy,Cy C,Larks\n")
    grade(course, {"ada.py": RULES, "bo.py": RULES, "cy.py": RULES}, "--roster", roster, teams="Group")
    assert list(shares(course)) == [("ada", "cy")]


def test_what_most_share_counts_for_little_and_the_list_is_bounded(course):
    files = {f"same{number}.py": RULES for number in range(60)}
    grade(course, {**files, "ada.py": RULES + BITS, "bo.py": RULES + BITS, "cy.py": RULES + MAGIC})
    assert list(shares(course)) == [("ada", "bo")]
    grade(course, {f"other{number}.py": f"print({number})" for number in range(400)})
    found = shares(course)
    assert list(found)[0] == ("ada", "bo") and 60 < len(found) <= 10 * 63
    assert {name for pair in found for name in pair} >= {name[:-3] for name in files}


def notebook(code):
    cells = [{"cell_type": "markdown", "source": "# Notes"}]
    cells += [{"cell_type": "code", "source": part} for part in code.split("\n\n")]
    return json.dumps({"cells": cells})


def test_notebooks_scripts_and_work_that_needs_review_count(course):
    files = {"ada.py": RULES, "bo.ipynb": notebook(RULES), "cy/one.py": RULES, "cy/two.py": BITS}
    results = grade(course, {**files, "di/player": "#!/usr/bin/python3\n" + RULES})
    assert results["cy"]["status"] == "needs_review"
    assert len(shares(course, 0.9)) == 6


def test_each_task_has_its_own_files(course):
    for name, text in {"ada/a": RULES, "ada/b": BITS, "bo/a": MAGIC, "bo/b": BITS}.items():
        course.submit(name + ".py", text)
    tasks = [{"name": name, "game": "tictactoe", "files": f"{name}.py", "suites": [{}]} for name in "ab"]
    grade(course, {}, tasks=tasks)
    assert rows_of(course) == [{"task": "b", "one": "ada", "another": "bo", "share": "1"}]


def test_an_id_is_no_formula(course):
    grade(course, {"=1+1.py": RULES, "bo.py": RULES})
    assert list(shares(course)) == [("'=1+1", "bo")]


@pytest.mark.parametrize("form", ["similarity", "similarity-page"])
def test_missing_copies_are_an_error_with_a_remedy_that_works(course, form):
    grade(course, {"ada.py": RULES, "bo.py": RULES})
    shutil.rmtree(course.out / "sources")
    done = run("report", course.out, "--format", form, status=2)
    assert done.stdout == "" and "sources/ada/ada.py is missing" in done.stderr
    course.grade()
    assert shares(course) == {("ada", "bo"): 1}


def test_the_page_shades_the_copied_lines_and_escapes_them(course, browser):
    own = "".join(MINIMAX.splitlines(True)[4:24])
    markup = "  # <img src=x><!--stream x-->{{>head}}"
    copy = BITS + own.replace("    return None", "    return None" + markup)
    (course.folder / "given.py").write_text(RULES)
    files = {"ada.py": RULES + own, "bo<b>.ipynb": notebook(RULES + copy.replace("\n\n", "\n \n"))}
    grade(course, files, starters="given.py")
    open_page(course, browser)
    first = RULES.count("\n") + 1
    assert set(range(first + 2, first + 19)) <= set(shaded(browser, 1)) <= set(range(first, first + 20))
    assert len(shaded(browser, 2)) in range(17, 21)
    assert "    return None" + markup in browser.texts(".passage > :nth-child(2) .same code")
    assert "bo<b>" in browser.texts("summary")[0] and not browser.all("img")
    left, right = browser.all(".passage > div")[:2]
    assert left.location["y"] == right.location["y"] and left.location["x"] < right.location["x"]


def test_a_long_copy_is_cut_short(course, browser):
    text = "".join(f"x = {'é' * 400} {'+-*/%'[n % 5]} y {'+-*/%&|'[n % 7]} x\n" for n in range(3000))
    grade(course, {"ada.py": text, "bo.py": text})
    open_page(course, browser, width=400)
    assert len(shaded(browser, 1)) == 400 and browser.texts(".same code")[0].endswith("é…")
    assert "More lines match" in browser.one(".alike").text
    assert browser.evaluate("document.documentElement.scrollWidth") <= 400
