"""Random histories of a served course, against a small model."""

import collections
import csv
import html
import itertools
import re
import shutil
import sqlite3
import tempfile
import time
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import pytest
from helpers import PERFECT, TAKES_ONE, load_results, run
from hypothesis import HealthCheck, Phase, assume, given, settings
from hypothesis import strategies as st
from server import Server

CONFIG = "teams: %s\ntasks: [{game: fibonacci-nim, suites: [{n: 7, points: 100}]}]\n"
PEOPLE = ["ada", "bo", "cy", "di"]
FAR = "2200-01-01 00:00:00"
someone = st.sampled_from(PEOPLE)
RULES = []


def rule(weight=1, **arguments):
    """Makes a method a step of histories, with arguments from these strategies."""

    def add(method):
        RULES.extend(st.tuples(st.just(method), st.fixed_dictionaries(arguments)) for _ in range(weight))
        return method

    return add


@dataclass
class Attempt:
    number: int
    members: set
    team: str
    source: str

    @property
    def score(self):
        return 100 if self.source.startswith(PERFECT) else 0


class Model:
    def __init__(self):
        self.teams = {"ada": "", "bo": "Owls", "cy": "Owls", "di": ""}  # of those on the roster
        self.ids = {who: who for who in PEOPLE}
        self.attempts = []
        self.choices = {}  # the attempt or None, and for whom it was made, and how many attempts there were
        self.on_time = None  # the last attempt before the deadline; None while that is far off
        self.excused = set()  # in the file
        self.extended = set()  # on the staff's page

    def team_of(self, who):
        return {other for other in self.teams if other == who or self.teams[other] == self.teams[who] != ""}

    def own(self, who):
        return [attempt for attempt in self.attempts if who in attempt.members]

    def has_time(self, members):
        return self.on_time is None or bool(members & (self.excused | self.extended))

    def is_late(self, attempt):
        return not self.has_time(attempt.members) and attempt.number > self.on_time

    def chosen(self, who):
        attempt, members, count = self.choices.get(who, (None, set(), 0))
        last = self.own(who)[-1]
        return attempt if last.number <= count or last.members <= members else None

    def counted(self, who):
        own = self.own(who)
        return (
            own
            and (self.chosen(who) or ([each for each in own if not self.is_late(each)] or own)[-1])
            or None
        )

    def score(self, who):
        if attempt := self.counted(who):
            return max(0, attempt.score - 10 * self.is_late(attempt))
        # Their team has handed in without them, so a 0 may be wrong.
        others = [self.own(other)[-1].team for other in PEOPLE if self.own(other)]
        return None if self.teams[who] and self.teams[who] in others else 0


class History:
    def __init__(self):
        self.model, self.folder, self.due = Model(), Path(tempfile.mkdtemp()), FAR
        self.copies = itertools.count()
        for name, text in self.files().items():
            (self.folder / name).write_text(text)
        self.server = Server(self.folder, "--adjustments", "late.yaml", "--attempts-an-hour", "99")
        self.tokens = dict(self.server.tokens)  # the first links go on working, whatever happens
        self.back_up()

    def teardown(self):
        self.server.kill()
        shutil.rmtree(self.folder)

    def files(self):
        model = self.model
        rows = "".join(f"{model.ids[who]},{who} Sample,{team}\n" for who, team in model.teams.items())
        return {
            "assignment.yaml": CONFIG % "Team",
            "roster.csv": "ID,Name,Team\nzed,Zed Sample,\n" + rows,
            "late.yaml": self.adjustments(
                self.due, {who: "extension: 2 days" for who in sorted(model.excused)}
            ),
        }

    @staticmethod
    def adjustments(due, entries):
        students = ", ".join(f"{who}: {{{entry}, reason: made up}}" for who, entry in entries.items())
        return f"late: {{due: {due}, time_zone: UTC, per_day: 10%, cap: 30%}}\nstudents: {{{students}}}\n"

    def edit(self, while_down):
        if while_down:
            self.server.kill()
        for name, text in self.files().items():
            (self.folder / name).write_text(text) if while_down else self.server.edit(name, text)
        if while_down:
            self.check_grades()
            self.server.start()

    @rule(4, who=someone, is_good=st.booleans())
    def upload(self, who, is_good):
        model = self.model
        if who not in model.teams:
            assert self.server.ask(self.tokens[who], "/").status == 401
            return
        number = len(model.attempts) + 1
        source = f"{PERFECT if is_good else TAKES_ONE}# {number}"
        assert self.server.upload(self.tokens[who], source) == number
        model.attempts.append(Attempt(number, model.team_of(who), model.teams[who], source))

    @rule(2, who=someone, place=st.integers(0, 3))
    def choose(self, who, place):
        model = self.model
        if who not in model.teams or not model.own(who):
            return
        options = [*model.own(who), None]
        attempt, team = options[place % len(options)], model.team_of(who)
        time.sleep(1 - time.time() % 1)  # times are kept to the second
        answer = self.server.ask(self.tokens[who], "/choose", f"attempt={attempt.number if attempt else 0}")
        assert answer.status == (303 if model.has_time(team) else 403)
        members = team & attempt.members if attempt else team
        for member in members if model.has_time(team) else ():
            model.choices[member] = attempt, members, len(model.attempts)

    @rule(2, who=someone, team=st.sampled_from(["", "Owls", "Bats", None]), while_down=st.booleans())
    def move_or_leave(self, who, team, while_down):
        self.model.teams.pop(who, None)
        self.model.teams |= {} if team is None else {who: team}
        self.edit(while_down)

    @rule(who=someone)
    def change_id(self, who):
        if who in self.model.teams:
            self.model.ids[who] = self.model.ids[who].swapcase()
            self.edit(False)

    @rule(3, has_passed=st.sampled_from([True, True, True, False]), while_down=st.booleans())
    def move_deadline(self, has_passed, while_down):
        self.due = time.strftime("%F %T", time.gmtime()) if has_passed else FAR
        self.model.on_time = len(self.model.attempts) if has_passed else None
        time.sleep(1.01 - time.time() % 1)
        self.edit(while_down)

    @rule(who=someone, while_down=st.booleans())
    def excuse(self, who, while_down):
        self.model.excused ^= {who}
        self.edit(while_down)

    @rule(who=someone)
    def extend(self, who):
        if who in self.model.teams:
            self.model.extended ^= {who}
            change = f"until={FAR}" if who in self.model.extended else "withdraw=1"
            form = f"student={self.model.ids[who]}&{change}"
            assert self.server.ask(self.tokens["staff"], "/extend", form).status == 303

    @rule()
    def back_up(self):
        run("backup", "course", "backup", cwd=self.folder)
        (self.folder / "copy.db").unlink(missing_ok=True)
        with closing(sqlite3.connect(self.server.out / "serve.db")) as live:
            live.execute("VACUUM INTO ?", [str(self.folder / "copy.db")])

    @rule(2, what=st.sampled_from(["nothing", "old rows", "no rows", "old backup on top", "new backup"]))
    def kill_and_restore(self, what):
        out = self.server.out
        if what == "new backup":
            self.back_up()
        self.server.kill()
        for path in out.glob("serve.db*") if what != "nothing" else ():
            path.unlink()
        if what == "old rows":
            shutil.copy(self.folder / "copy.db", out / "serve.db")
        if what == "new backup":
            out.rename(self.folder / f"lost-{next(self.copies)}")
        if what.endswith(("backup", "on top")):
            for path in out.glob("work/run.db-*"):
                path.unlink()
            shutil.copytree(self.folder / "backup", out, dirs_exist_ok=True)
        if what != "no rows":
            self.check_grades()
        self.server.start()

    def check_grades(self):
        model, results = self.model, self.server.grade()
        assert {who: result["score"] for who, result in results.items()} == {"zed": 0} | {
            model.ids[who]: model.score(who) for who in model.teams
        }
        graded = {
            path.parent.name: path.read_text() for path in self.folder.glob("results/sources/*/player.py")
        }
        assert graded == self.counted_sources()

    def counted_sources(self):
        model = self.model
        return {model.ids[who]: model.counted(who).source for who in model.teams if model.counted(who)}

    def all_agree(self):
        model, server = self.model, self.server
        self.check_grades()
        assert server.exported() == self.counted_sources()
        for attempt in model.attempts:
            assert server.result(self.tokens["staff"], attempt.number)["score"] == attempt.score
        staffs = server.ask(self.tokens["staff"], "/").text.partition('id="students"')[2]
        for who in model.teams:
            page, counted = html.unescape(server.ask(self.tokens[who], "/").text), model.counted(who)
            rows = re.findall(r'<li><div><p><a href="/attempts/(\d+)">(.*?)</li>', page, re.S)
            assert [(int(number), ">counts<" in row, ">late<" in row) for number, row in reversed(rows)] == [
                (attempt.number, attempt is counted, model.is_late(attempt)) for attempt in model.own(who)
            ]
            row = re.search(f'/students/{model.ids[who]}".*?</tr>', staffs, re.S)[0]
            assert re.findall(r"/attempts/(\d+)", row) == ([str(counted.number)] if counted else [])
            for text in (page.partition('id="attempts"')[2], row) if counted else ():
                assert f"{counted.score} of 100" in text and ("penalty of 10" in text) == model.is_late(
                    counted
                )
            for attempt in model.attempts:
                status = server.ask(self.tokens[who], f"/api/attempts/{attempt.number}").status
                assert status == (200 if who in attempt.members else 404)
        if model.attempts:
            self.check_download()

    def check_published(self):
        model, staff = self.model, self.tokens["staff"]
        assert self.server.post(staff, "/api/publish").status == 202
        rows = csv.DictReader(self.server.ask(staff, "/api/gradebook.csv").text.splitlines())
        totals = {row["id"]: row["total"] for row in rows}
        for who in model.teams:
            is_open = model.on_time is not None and model.has_time(model.team_of(who))
            shown = self.server.json(self.tokens[who], "/api/grade").get("score")
            if model.on_time is not None or not model.team_of(who) & model.excused:
                assert shown == (None if is_open else model.score(who))
            assert totals[model.ids[who]] == ("" if shown is None else f"{shown:g}")

    def check_download(self):
        """Gradescope's export has the members and the time of each upload. A choice becomes a pick."""
        model, folder = self.model, self.folder / "download"
        shutil.rmtree(folder, ignore_errors=True)
        listing = ""
        for attempt in model.attempts:
            (folder / f"submission_{attempt.number}").mkdir(parents=True)
            (folder / f"submission_{attempt.number}/player.py").write_text(attempt.source)
            people = ", ".join(f"{{sid: {model.ids[who]}}}" for who in sorted(attempt.members))
            listing += f"submission_{attempt.number}: {{submitters: [{people}], "
            listing += f"created_at: '2025-10-10 10:{attempt.number:02}:00 +00:00'}}\n"
        (folder / "submission_metadata.yml").write_text(listing)
        senders = [who for who in PEOPLE if model.own(who)]
        entries = {who: ["extension: 2 days"] * (who in model.excused | model.extended) for who in senders}
        picks = [model.chosen(who) for who in senders]
        for who in senders:
            if any(attempt in picks for attempt in model.own(who)):
                entries[who].append(f"attempt: {model.own(who).index(model.counted(who)) + 1}")
        due = FAR if model.on_time is None else f"2025-10-10 10:{model.on_time:02}"
        (self.folder / "lms-late.yaml").write_text(
            self.adjustments(due, {who: ", ".join(entry) for who, entry in entries.items() if entry})
        )
        (self.folder / "lms.yaml").write_text(CONFIG % "none")
        run("grade", "lms.yaml", folder, "--adjustments", "lms-late.yaml", "--out", "lms", cwd=self.folder)
        results = load_results(self.folder / "lms")
        for who in set(senders) & set(model.teams):
            assert results[model.ids[who]]["score"] == model.score(who)
            assert (self.folder / "lms/sources" / model.ids[who] / "player.py").read_text() == model.counted(
                who
            ).source


def situations_in(model):
    for who in filter(model.own, model.teams):
        counted = model.counted(who)
        yield from ["late"] * model.is_late(counted) + ["chosen"] * (counted is model.chosen(who))
        yield from ["not the last"] * (counted is not model.own(who)[-1])
        yield from ["of another team"] * (counted.members != model.team_of(who))


@pytest.mark.parametrize("histories", [4, pytest.param(16, marks=pytest.mark.slow)])
def test_pages_grades_and_exports_always_agree(histories):
    met = collections.Counter()

    @settings(
        max_examples=histories,
        derandomize=True,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(st.tuples(*[st.sampled_from(RULES).flatmap(lambda step: step)] * 25))
    def follow(steps):
        assume(len({method for method, _ in steps}) >= 7)
        history = History()
        try:
            for method, arguments in steps:
                method(history, **arguments)
                history.all_agree()
                met.update([method.__name__, *situations_in(history.model)])
            history.check_published()
        finally:
            history.teardown()

    follow()
    print(met)
    assert met.keys() >= {"late", "chosen", "not the last", "of another team", "kill_and_restore"}
