"""Suites with rules of their own."""

import re

from helpers import ROOT, run

# Perfect at nim under any rules, unless `slip` changes `take`.
NIM = """\
import sys
for line in sys.stdin:
    kind, *words = line.split()
    if kind == "game": rules = dict(word.split("=") for word in words[2:])
    if kind == "turn":
        most = int(rules["max_take"])
        take = (int(words[0]) - (rules["last_coin"] == "loses")) % (most + 1) or 1
        {slip}
        print(take, flush=True)
"""


def scores(results):
    return {name: [suite["score"] for suite in result["suites"]] for name, result in results.items()}


def test_they_replace_the_tasks_key_by_key_and_refute_nothing_under_others(course):
    course.submit("ada.py", NIM.format(slip=""))
    course.submit("bo.py", NIM.format(slip="if most == 5: take = 1"))
    course.submit("cy.py", NIM.format(slip="if rules['last_coin'] != 'wins': take = 9"))
    plain = {"name": "proof", "n": 9, "prove": True}
    task = {"game": "nim", "rules": {"last_coin": "wins"}}
    course.configure(plain, **task)
    course.grade()
    wide = {"name": "wide", "n": 9, "rules": {"max_take": 5}}
    course.configure(plain, wide, {**wide, "name": "wide-proof", "prove": True}, **task)
    assert "Keeping 3 suite results" in course.run().stderr
    assert scores(course.report()) == {"ada": [100] * 3, "bo": [100, 0, 0], "cy": [100] * 3}
    feedback = (course.out / "feedback/bo.txt").read_text()
    assert "rules of its own: max_take=5" in feedback and "Taking 3 wins" in feedback
    assert "took 3" in run("replay", course.out, "ada/pile/wide/1", "--rerun").stdout
    run("kit", course.config, course.folder / "kit")
    for name, status in ("ada", 0), ("bo", 1):
        run("check", course.folder / "kit/assignment.yaml", course.submissions / f"{name}.py", status=status)
    course.configure(plain, {**wide, "rules": {"max_take": 4}}, **task)
    assert scores(course.grade())["bo"] == [100, 100]


def test_a_rules_program_is_solved_under_each(course):
    course.submit("ada.py", "for line in open(0):\n    if line[0] == 't': print('1-2', flush=True)\n")
    suites = [{"name": rule, "n": 2, "rules": {"last_pin": rule}} for rule in ("wins", "loses")]
    course.configure(*suites, game="kayles", rules_program=str(ROOT / "configs/kayles/rules.py"))
    assert scores(course.grade()) == {"ada": [100, 0]}


def test_an_interface_is_held_to_the_suites_rules(course):
    course.submit("ada/tictactoe.py", "def initial_state(): pass\ndef minimax(board): return (0, 0)\n")
    suites = [{"name": "usual", "rules": {"rows": 3}}, {"name": "tall"}]
    course.configure(*suites, game="tictactoe", rules={"rows": 4}, interface="cs50")
    verdicts = [suite["verdicts"] for suite in course.grade()["ada"]["suites"]]
    assert verdicts == [{"illegal_move": 1}, {"unsupported": 1}]
    course.configure({"n": 8, "rules": {"max_take": 4}}, game="nim", interface="csc421")
    assert "built for its task's max_take" in course.run(status=2).stderr


def test_a_bad_rule_is_refused_at_its_line(course):
    course.write_config("tasks:\n- game: nim\n  suites:\n  - n: 8\n    rules:\n      max_tak: 4\n")
    assert re.search(r'yaml:6: unknown rule "max_tak"', course.run(status=2).stderr)
    course.write_config("tasks:\n- puzzle: zebra\n  suites:\n  - rules: {a: 1}\n")
    assert re.search(r'yaml:4: unknown key "rules"', course.run(status=2).stderr)
