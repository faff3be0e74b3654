"""The staff's page and the students' pages, in a browser."""

import pytest
from helpers import PERFECT, ROOT, TAKES_ONE, Course, pile_player
from selenium.webdriver import ActionChains, Keys

MARKUP = "<img src=x onerror=window.hacked=1>{{title}}<!--stream rows-->\"'&amp;"
OUTPUT = "</script></pre><script>window.hacked=1</script>"
LONG = "w" * 120
NAMES = "#students tbody th"


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    course = Course(tmp_path_factory.mktemp("pages"))
    suites = [
        {"name": "main", "n": "4..23", "points": 100},
        {"name": OUTPUT.replace("/", ""), "n": 4, "points": 0},
    ]
    task = {"name": "pile", "game": "fibonacci-nim", "suites": suites}
    course.write_config({"title": OUTPUT, "tasks": [task]})
    course.submit("Zoë.py", PERFECT)
    course.submit("ada.py", pile_player("if chips == start == 20: take = 1"))
    course.submit("naive.py", TAKES_ONE)
    course.submit(f"{LONG}.py", f"def ({OUTPUT}")
    course.submit(f"{MARKUP}.py", pile_player(f"take = {OUTPUT!r}; print(take, 'y' * 300, file=sys.stderr)"))
    course.submit("unclear/a.py", PERFECT)
    course.submit("unclear/b.py", TAKES_ONE)
    course.run()
    return course.out


def test_the_table_sorts_by_number_and_keeps_the_unscored_last(browser, out):
    browser.open(out / "report" / "index.html")
    score = browser.all("#students thead button")[1]
    score.click()
    assert browser.texts(NAMES)[3:] == ["ada", "Zoë", "unclear"]
    score.click()
    names = browser.texts(NAMES)
    assert names[:2] == ["Zoë", "ada"] and names[-1] == "unclear"
    assert browser.texts(".map .names div") == names


def test_search_narrows_the_table_and_the_picture(browser, out):
    browser.open(out / "report" / "index.html")
    search = browser.one("#search")
    searches = {"ZOE": ["Zoë"], "outplayed": ["ada", "naive"], "nobody": [], "<img": [MARKUP]}
    for words, found in searches.items():
        search.send_keys(Keys.CONTROL, "a")
        search.send_keys(words)
        assert browser.texts(NAMES) == browser.texts(".map .names div") == found
    browser.one("#students tbody tr:not([hidden]) a").click()
    assert browser.texts("h1") == [f"Feedback for {MARKUP}"]


def test_the_picture_shows_each_verdict_where_it_fell(browser, out):
    browser.open(out / "report" / "index.html")
    browser.one("#search").send_keys("ada")
    canvas = browser.one("canvas")
    pixels = browser.evaluate("[...arguments[0].getContext('2d').getImageData(0, 0, 20, 1).data]", canvas)
    starts = {}
    for n in range(4, 24):
        starts.setdefault(tuple(pixels[4 * (n - 4):][:4]), []).append(n)
    assert sorted(starts.values(), key=len)[:2] == [[20], [5, 8, 13, 21]] and len(starts) == 3
    browser.evaluate("scrollTo(0, 0)")
    from_centre = canvas.size["width"] * 6.5 // 20
    ActionChains(browser.driver).move_to_element_with_offset(canvas, from_centre, 0).perform()
    assert browser.texts("#pointed") == ["ada: N = 20: outplayed"]


def test_the_class_is_summed_up(browser, out):
    browser.open(out / "report" / "index.html")
    counts = browser.texts(".histogram b")
    assert (counts[0], counts[9], counts[10]) == ("3", "1", "1")
    assert browser.texts("#mistakes td")[:2] == ["With 20 chips, took 1 in place of taking 2", "2"]
    assert browser.texts("#causes td")[:2] == ["Threw away a won position", "2"]
    mended, *problems = browser.texts("#problems summary")
    assert mended.startswith("<img src=x") and mended.endswith(" Mended")
    assert problems == ["unclear Needs a look by staff", f"{LONG} Does not build"]
    assert browser.texts("#run dt")[-3:] == ["Seed", "Sandbox", "Protections"]


def test_a_pile_is_replayed_by_keys_and_buttons(browser, out):
    browser.open(out / "feedback" / "ada.html")
    replay = browser.one(".replay")

    def state():
        return replay.get_attribute("data-move"), len(browser.all(".chips i:not(.taken, .gone)"))

    assert state() == ("1", 19)
    assert "You took 1. This is the losing move. Better: taking 2." in replay.text
    ActionChains(browser.driver).send_keys(Keys.LEFT, Keys.LEFT).perform()
    assert state() == ("0", 20) and "losing" not in replay.get_attribute("class")
    replay.send_keys(Keys.RIGHT, Keys.RIGHT)
    assert state() == ("2", 18) and "The opponent took 1" in replay.text
    replay.send_keys(Keys.END, Keys.RIGHT)
    assert state()[1] == 0 and "The opponent won." in replay.text
    browser.one("[aria-label='Losing move']").click()
    browser.one("[aria-label='Next move']").click()
    assert state() == ("2", 18)


def test_a_board_marks_the_losing_and_the_better_cell(browser, course):
    course.configure({"seat": "second"}, game="tictactoe")
    course.submit("ada.py", """\
import sys
for line in sys.stdin:
    if line.startswith("turn"):
        print(line.split()[1].index(".") + 1, flush=True)
""")
    course.run()
    browser.open(course.out / "feedback" / "ada.html")
    assert browser.texts(".board span") == ["X", "O", "3", "4", "✓", "6", "7", "8", "9"]
    assert browser.texts(".losing .last.own") == ["O"]
    browser.one(".replay").send_keys(Keys.HOME)
    assert browser.texts(".board span") == list("123456789")


@pytest.mark.parametrize(
    "kind, start, step, shown",
    [
        ("heaps", [3, 4], ["took 3 from heap 2", 2, 1, -3], "Heap 1: 3 leftHeap 2: 1 left"),
        ("text", ["a", "b", "c"], ["moved", 2, 1, OUTPUT], f"a\n{OUTPUT}"),
    ],
)
def test_the_replay_draws_heaps_and_any_games_own_picture(browser, out, kind, start, step, shown):
    browser.open(out / "feedback" / "ada.html")
    replay = browser.one(".replay")
    data = {"kind": kind, "names": ["a", "b"], "start": start, "steps": [step], "moves": [0]}
    browser.evaluate("showReplay(...arguments)", replay, data)
    replay.send_keys(Keys.RIGHT)
    assert browser.texts(".stage") == [shown]


def test_names_and_output_stay_text_and_fit_a_phone(browser, out):
    pages = [out / "report" / "index.html", *(out / "feedback").glob("*.html")]
    assert len(pages) == 7
    for page in pages:
        browser.open(page, width=340)
        browser.evaluate("document.querySelectorAll('details').forEach(details => details.open = true)")
        assert OUTPUT in browser.driver.title and OUTPUT in browser.one("header").text
        assert browser.evaluate("[window.hacked, document.images.length]") == [None, 0]
        root = browser.one("html")
        assert root.get_property("scrollWidth") == root.get_property("clientWidth")
    browser.open(out / "feedback" / f"{MARKUP}.html")
    assert browser.texts("pre")[0].startswith(OUTPUT + " yyy")


def test_dark_mode_is_for_screens_and_print_has_no_controls(browser, out):
    def ink(**settings):
        browser.open(out / "feedback" / "ada.html", **settings)
        return browser.one("body").value_of_css_property("color")

    assert ink(scheme="dark") != ink() == ink(scheme="dark", media="print")
    assert browser.texts("button") == [] and "losing move" in browser.texts("figcaption")[0]


def test_back_restores_the_filter_and_the_order(browser, out):
    browser.open(out / "report" / "index.html")
    browser.all("#students thead button")[1].click()
    browser.one("#search").send_keys("outplayed")
    shown = browser.texts(NAMES)
    assert shown == ["naive", "ada"]
    [link for link in browser.all(f"{NAMES} a") if link.is_displayed()][0].click()
    browser.driver.back()
    assert browser.texts(NAMES) == shown
    browser.driver.refresh()
    assert browser.texts(NAMES) == shown


def test_a_compilers_words_scroll_on_a_phone(browser, out):
    browser.open(out / "feedback" / f"{LONG}.html", width=360)
    assert browser.evaluate(
        "[...document.querySelectorAll('pre')].map(e => e.scrollWidth > e.clientWidth)"
    ) == [True]
    assert browser.evaluate("document.documentElement.scrollWidth") <= 360


def test_a_board_is_drawn_among_the_mistakes_and_long_suite_names_leave_room_for_notes(browser, course):
    course.submit("ada.py", (ROOT / "submissions/tictactoe/naive.py").read_text())
    course.configure(*({"name": f"against-opponent-{n}", "seat": "both"} for n in range(4)), game="tictactoe")
    course.run()
    browser.open(course.out / "report" / "index.html", width=1100)
    assert all(len(board.strip().splitlines()) >= 3 for board in browser.texts("#mistakes pre"))
    assert browser.texts("#mistakes pre")
    assert browser.evaluate("students.offsetWidth <= students.parentElement.offsetWidth")
