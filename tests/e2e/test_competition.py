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
    page = (ROOT / "docs/competition.md").read_text()
    config, final = re.findall(r"```yaml\n(.*?)```", page, re.DOTALL)
    *nightly, last = re.findall(r"```sh\n(.*?)```", page, re.DOTALL)
    subprocess.run(["cp", "-r", ROOT / "submissions/kalah", tmp_path / "submissions"], check=True)
    (tmp_path / "roster.csv").write_text("ID\none-more-turn\nfullest-pit\ncounts-from-zero\n")
    for text, command in [*((config, each) for each in nightly), (config + final, last)]:
        (tmp_path / "cup.yaml").write_text(text)
        done = shell(command, tmp_path)
        assert done.returncode == 0, done.stderr
    assert (tmp_path / "results/report/lecture-final.html").exists() and list(
        tmp_path.glob("public/matches/*.js")
    )
