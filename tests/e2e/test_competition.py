"""What a tournament tells its entrants and staff, its final, and its pages."""

import csv
import json
import re
import signal
import subprocess

import pytest
from helpers import BIN, PERFECT, ROOT, TAKES_ONE, Course, load_results, pile_player, run, shell, wait_until
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.ui import Select

CRASHES = pile_player("if chips < start: raise ValueError('my bug')")
FIRST_LEGAL = (ROOT / "harness/kits/starters/players/legal/player.py").read_text()
ROSTER = (
    "ID,Name\nada,Ada Sample\nbo,Bo <b>Sample\ncy,Cy Sample\ndi,Di Sample\ned,Ed Sample\nflo,Flo Absent\n"
)


def configure(course, task=None, **tournament):
    task = {"name": "pile", "game": "fibonacci-nim", **(task or {})}
    course.write_config({"title": "Cup", "tasks": [{**task, "tournament": tournament}]})


def play(course, *flags, **options):
    return run("tournament", course.config, course.submissions, "--out", course.out, *flags, **options)


def ranks(course, name="standings"):
    return {
        row["id"]: row["rank"] for row in json.loads((course.out / f"{name}.json").read_text())["standings"]
    }


def feedback(course, name):
    return (course.out / f"feedback/{name}.txt").read_text()


@pytest.fixture(scope="module")
def cup(tmp_path_factory):
    course = Course(tmp_path_factory.mktemp("cup"))
    configure(
        course,
        {"limits": {"time": "200ms"}},
        n="9..11",
        include="random",
        final=3,
        points={"rank": [3, 2, 1]},
    )
    programs = {"ada": PERFECT, "bo": TAKES_ONE, "cy": CRASHES, "di": "def (", "ed": "while True: pass"}
    for name, program in programs.items():
        course.submit(f"{name}.py", program)
    (course.folder / "roster.csv").write_text(ROSTER)
    play(course, "--roster", course.folder / "roster.csv")
    return course


def test_an_entrant_learns_its_place_its_faults_and_its_losing_moves(cup):
    text = feedback(cup, "bo")
    assert re.search(r"The tournament: Place \d of 6", text) and "The final: Place" in text
    assert re.search(r"A loss against [a-z]+-[a-z]+-.*\n.*which loses\. Taking \d wins", text)
    assert ": won 0, drew 0, lost 6" in text and "my bug" not in text and "Ada" not in text
    assert "in the warm-up, and so forfeited" in feedback(cup, "ed") and "SyntaxError" in feedback(cup, "di")
    assert not (cup.out / "feedback/flo.html").exists()


def test_a_crash_comes_with_the_command_that_repeats_it(cup):
    text = feedback(cup, "cy")
    assert re.search(r"\[crash\]: \d+ games of the tournament", text) and "ValueError: my bug" in text
    (cup.folder / "cy.py").write_text(CRASHES)
    assert "ValueError: my bug" in shell(re.search("To repeat it: (.*)", text)[1], cup.folder).stdout


def test_check_plays_a_tournaments_reference_players(cup):
    assert "practice against random" in run("check", cup.config, cup.submissions / "bo.py").stdout
    assert "my bug" in run("check", cup.config, cup.submissions / "cy.py", status=1).stdout


def test_the_final_is_seeded_from_the_league_and_decides_the_points(cup):
    assert ranks(cup)["di"] == 6 and ranks(cup, "standings-final") == {"ada": 1, "bo": 2, "cy": 3}
    assert [load_results(cup.out)[name]["score"] for name in ("ada", "bo", "cy", "di")] == [3, 2, 1, 0]
    game = next(csv.DictReader((cup.out / "games-final.csv").open()))["game"]
    assert "The verdict is the same" in run("replay", cup.out, game, "--rerun").stdout


def test_the_staff_page_counts_faults_and_links_to_each_stage(browser, cup):
    browser.open(cup.out / "report/index.html")
    assert any("in the tournament" in cause for cause in browser.texts("#causes td"))
    assert browser.texts(".eyebrow a") == ["The tournament", "The final"]
    browser.all(".eyebrow a")[1].click()
    assert "Bo <b>Sample" in browser.texts("#leaderboard th bdi")


def test_any_two_can_be_found_and_watched_with_the_keys(browser, cup):
    browser.open(cup.out / "report/tournament.html", width=360)
    browser.one("#search").send_keys("cy")
    assert browser.texts("#leaderboard tbody th") == browser.texts("#cross tbody bdi") == ["Cy Sample"]
    Select(browser.one("#first")).select_by_visible_text("Bo <b>Sample")
    Select(browser.one("#second")).select_by_visible_text("ref:random")
    wait_until(lambda: re.match("Bo <b>Sample .* ref:random", browser.one("#match h2").text))
    assert len(browser.all("select.game option")) == 6 and "Keys:" in browser.one("#match figure").text
    ActionChains(browser.driver).send_keys(Keys.RIGHT, Keys.RIGHT).perform()
    assert browser.one("#match figure").get_attribute("data-move") == "2"
    assert (
        browser.evaluate("getComputedStyle(document.querySelector('#cross thead th')).position") == "sticky"
    )
    assert browser.evaluate("document.documentElement.scrollWidth") <= 360


def test_the_lecture_reveals_the_champion_last(browser, cup):
    browser.open(cup.out / "report/lecture-final.html")
    assert browser.texts("#rounds h3") == ["Round 1"] and not any(browser.texts("#rounds .number"))
    browser.one("#next").click()
    wait_until(lambda: int(browser.one("#board").get_attribute("data-move") or 0) > 0)
    for _ in range(4):
        assert "champion" not in browser.one("#banner").text
        ActionChains(browser.driver).send_keys(Keys.SPACE).perform()
    assert browser.one("#banner").text == "The champion: Ada Sample"


def test_a_match_and_a_game_have_addresses_and_a_forfeit_its_reason(browser, cup):
    def choose(second):
        Select(browser.one("#first")).select_by_visible_text("Ada Sample")
        Select(browser.one("#second")).select_by_visible_text(second)
        wait_until(lambda: browser.one("#match h2").text.endswith(second))

    browser.open(cup.out / "report/tournament.html")
    choose("Cy Sample")
    Select(browser.one("select.game")).select_by_index(3)
    shown, address = browser.one("#match").text, browser.one("#match a").get_attribute("href")
    assert re.search(r"Cy Sample forfeited \d games? by crash", shown)
    choose("Di Sample")
    assert browser.one("#why").text == "Di Sample forfeited 6 games unplayed, as it did not build."
    browser.driver.back()
    wait_until(lambda: browser.one("#match").text == shown)
    browser.click(".eyebrow a")
    assert browser.texts(".eyebrow a") == ["The league"]
    browser.open(address)
    wait_until(lambda: browser.one("#match").text == shown)


@pytest.fixture(scope="module")
def long_names(tmp_path_factory):
    course = Course(tmp_path_factory.mktemp("long"))
    configure(
        course, {"game": "othello", "tell": "legal"}, format="swiss", openings=1, include="random", final=4
    )
    for number, name in enumerate(["Łukasz", "Wolfeschlegelstein" * 6, "cy", "di"]):
        course.submit(f"{name}.py", FIRST_LEGAL + f"# {number}")
    play(course)
    return course


@pytest.mark.parametrize("page", ["tournament", "tournament-final", "index"])
def test_a_long_name_fits_a_phone_and_a_search_needs_no_strokes(browser, long_names, page):
    browser.open(long_names.out / f"report/{page}.html", width=360)
    wait_until(lambda: page == "index" or browser.all("#match .board"))
    assert browser.evaluate("document.documentElement.scrollWidth") <= 360
    browser.one("#search").send_keys("lukasz")
    assert browser.texts(":is(#leaderboard, #students) tbody th") == ["Łukasz"]


def test_swiss_feedback_has_the_points_and_the_byes(long_names):
    rows = json.loads((long_names.out / "standings.json").read_text())["standings"]
    rows = [row for row in rows if row["id"] != "ref:random"]
    assert {row["byes"] for row in rows} == {0, 1}
    for row in rows:
        said = re.search(r"for ([\d.]+) points?( with 1 bye)?", feedback(long_names, row["id"]))
        assert (float(said[1]), bool(said[2])) == (row["points"], row["byes"])


def test_the_lecture_fits_a_projector_and_keeps_its_place(browser, long_names):
    def press(key, times):
        ActionChains(browser.driver).send_keys(key * times).perform()
        wait_until(lambda: browser.texts("#board figcaption"))
        return browser.texts("#banner, #board .stage, #board figcaption")

    browser.open(long_names.out / "report/lecture-final.html", width=1280, height=720)
    first_result = press(Keys.SPACE, 2)
    assert (
        browser.evaluate("document.querySelector('#board').getBoundingClientRect().bottom + scrollY") <= 720
    )
    assert press(Keys.SPACE, 2) != first_result == press(Keys.BACKSPACE, 2)
    browser.leave_by(browser.driver.refresh)
    wait_until(lambda: browser.texts("#banner, #board .stage, #board figcaption") == first_result)


def test_the_staff_page_leads_to_those_who_need_review(browser, course):
    course.submit("ada.py", PERFECT)
    course.submit("bo.py", "import a_missing_library\n" + PERFECT)
    (course.submissions / "cy").mkdir()
    course.submit("cy/one.py", PERFECT)
    course.submit("cy/another.py", TAKES_ONE)
    course.configure({"name": "proof", "n": "4..20", "prove": True})
    waiting = [who for who, result in course.grade().items() if result["status"] == "needs_review"]
    browser.open(course.out / "report/index.html")
    assert browser.texts("#review a") == waiting and "cy" in waiting
    browser.all("#review a")[-1].click()
    assert "another.py" in browser.one(":target").text
    assert browser.texts("#students td.quiet")[0] == "[proof: proved]"


def test_the_lecture_crowns_nobody_before_the_final_is_over(browser, course):
    configure(course, n=9, format="knockout", seeds=["ada", "bo", "cy", "di"])
    for name in "ada", "bo":
        course.submit(f"{name}.py", pile_player("time.sleep(0.3)"))
    for name in "cy", "di":
        course.submit(f"{name}.py", TAKES_ONE)
    words = [BIN / "arbiter", "tournament", *course.command("--jobs", "1")[1:]]
    with subprocess.Popen(words, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        wait_until(lambda: re.search(r"ada +2 ", run("report", course.out, status=None).stdout))
        process.send_signal(signal.SIGINT)
    browser.open(course.out / "report/lecture.html")
    for _ in range(6):
        ActionChains(browser.driver).send_keys(Keys.SPACE).perform()
    assert browser.one("#banner").text == "The rest is still to be played"


def test_a_level_match_goes_to_further_openings_and_has_no_side_in_bold(browser, course):
    configure(course, {"game": "kalah", "tell": "legal"}, format="knockout", openings=1)
    course.submit("ada.py", FIRST_LEGAL)
    course.submit("bo.py", FIRST_LEGAL + "# the same play")
    course.submit("cy.py", "def (")
    course.submit("di.py", "def ((")
    play(course)
    assert len({game["start"] for game in csv.DictReader((course.out / "games.csv").open())}) == 5
    assert (ranks(course)["cy"], ranks(course)["di"]) == (3, 3)
    browser.open(course.out / "report/tournament.html")
    assert len(browser.all("#rounds button")) == 1 and not browser.all("#rounds b")
    wait_until(lambda: browser.one("#why").text.endswith("goes through as the better seed."))
    assert all(re.fullmatch(r"\w+ moves first and \w+: start \d", label) for label in browser.evaluate(
        "[...document.querySelector('select.game').options].map(option => option.text)"))


def test_pseudonyms_are_remembered_and_a_rerun_says_who_moved(course):
    def published():
        return "".join(path.read_text() for path in course.out.glob("report/[tm]*/*")) + (
            course.out / "report/tournament.html").read_text()

    configure(course, n="9..11")
    course.submit("lovelace.py", TAKES_ONE)
    course.submit("babbage.py", CRASHES)
    play(course)
    assert "lovelace" in published()
    play(course, "--pseudonyms")
    course.submit("babbage.py", PERFECT)
    assert "  babbage: 2 -> 1\n  lovelace: 1 -> 2" in play(course).stdout
    assert "lovelace" not in published() + feedback(course, "babbage")
    play(course, "--forget", "pseudonyms")
    assert "lovelace" in published()


def test_a_protest_is_played_with_more_time(course):
    configure(course, {"limits": {"time": "50ms"}}, n=9, include="random", sprt={"candidate": "ada"})
    course.submit("ada.py", pile_player("while time.process_time() < 0.4: pass"))
    play(course)
    printed = run("replay", course.out, "ada/pile/vs/ref:random/1", "--rerun", "--time", "5s").stdout
    assert "it was time_limit, and is now pass" in printed
    assert "time_limit" in run("replay", course.out, "ada/pile/vs/ref:random/1").stdout


def test_beating_a_submission_is_refused_with_advice_that_works(course):
    course.submit("ada.py", PERFECT)
    configure(course, n=9, format="gauntlet", challengers="ada", points={"beat": {"ada": 1}})
    assert 'name it under "players"' in play(course, status=2).stderr


def test_the_commands_of_the_guide_to_a_competition(tmp_path):
    page = (ROOT / "docs/guides/competition.md").read_text()
    config, final = re.findall(r"```yaml\n(.*?)```", page, re.DOTALL)
    *nightly, last = re.findall(r"```sh\n(.*?)```", page, re.DOTALL)
    subprocess.run(["cp", "-r", ROOT / "submissions/kalah", tmp_path / "submissions"], check=True)
    (tmp_path / "roster.csv").write_text("ID\none-more-turn\nfullest-pit\ncounts-from-zero\n")
    for text, command in [*((config, each) for each in nightly), (config + final, last)]:
        (tmp_path / "cup.yaml").write_text(text)
        done = shell(command, tmp_path)
        assert done.returncode == 0, done.stderr
    assert shell(nightly[0].splitlines()[-1], tmp_path).returncode == 0
    public = tmp_path / "public"
    links = {
        link for page in public.glob("*.html") for link in re.findall(r'<a href="(.*?)"', page.read_text())
    }
    assert links == {page.name for page in public.glob("*.html")} and len(links) == 3
    assert list(public.glob("matches/*.js")) and list(public.glob("matches-final/*.js"))
