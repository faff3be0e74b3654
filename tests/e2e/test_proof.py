"""Proof suites, on real programs."""

import pytest
from helpers import PERFECT, pile_player, run

TICTACTOE = """\
import functools, sys
LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]

@functools.cache
def values(cells, mark):
    found = {}
    for cell in [cell for cell in range(9) if cells[cell] == "."]:
        after = cells[:cell] + mark + cells[cell + 1:]
        won = any(all(after[at] == mark for at in line) for line in LINES)
        found[cell] = 1 if won else -max(values(after, "XO"[mark == "X"]).values(), default=0)
    return found

for line in sys.stdin:
    if line.startswith("turn"):
        options = values(*line.split()[1:])
        print(1 + CHOICE, flush=True)
"""

MOVEUN = """\
#include <stdio.h>
#include "moveun.h"
int main(void) {
    int chips, most, left, reply;
    if (fscanf(fopen("game.in", "r"), "%d", &chips) != 1) return 1;
    newgame();
    for (most = chips - 1; chips > 0; chips = left - reply, most = 2 * reply) {
        int rest = chips, take = 1;
        while (rest > 0) {
            int next = 2;
            for (take = 1; next <= rest;) { int sum = take + next; take = next; next = sum; }
            rest -= take;
        }
        take = chips <= most ? chips : take <= most ? take : 1;
        if (FLAW) take = 1;
        move(chips, take, &left, &reply);
    }
    return 0;
}
"""


def proof_of(course, source, name="ada.py", game="fibonacci-nim", **suite):
    course.submit(name, source)
    course.configure({"prove": True, **suite}, game=game)
    return course.grade()["ada"]["suites"][0]


def statement(course):
    return run("report", course.out).stdout


def test_a_perfect_player_is_proved_on_every_n(course):
    suite = proof_of(course, PERFECT, n="4..2000")
    assert (suite["verdicts"], suite["score"]) == ({"pass": 1984, "excused": 13}, 100)
    assert (suite["proof"]["outcome"], suite["proof"]["positions"]) == ("proved", 10852)


@pytest.mark.parametrize(
    "name, source",
    [
        ("ada.py", pile_player("if (chips, most) == (9, 8): take = 2")),
        ("ada.c", MOVEUN.replace("if (FLAW) take = 1", "if (chips == 9 && most == 8) take = 2")),
    ],
    ids=["protocol", "moveun"],
)
def test_a_flaw_that_play_never_meets_is_found(course, name, source):
    course.submit(name, source)
    course.configure({"name": "played", "n": "10..30"}, {"n": "10..30", "prove": True})
    played, proof = course.grade()["ada"]["suites"]
    assert played["score"] == 100
    assert proof["first_failure"]["message"] == (
        "N = 15, move 3: with 9 chips you took 2, which loses. Taking 1 wins."
    )


def test_a_moveun_program_is_proved_by_playing_into_each_position(course):
    suite = proof_of(course, MOVEUN.replace("FLAW", "0"), name="ada.c", n="4..60")
    assert (suite["proof"]["outcome"], suite["score"]) == ("proved", 100)


def test_a_program_that_varies_is_never_called_proved(course):
    choice = "__import__('random').choice([c for c in options if options[c] == max(options.values())])"
    suite = proof_of(course, TICTACTOE.replace("CHOICE", choice), game="tictactoe", seat="both")
    assert (suite["proof"]["outcome"], suite["score"]) == ("no_mistake_found", 100)
    assert suite["proof"]["statement"].startswith("no mistake found in ")
    assert "proved" not in statement(course)


@pytest.mark.parametrize("strict, verdicts", [(False, {"pass": 2}), (True, {"outplayed": 2})])
def test_a_missed_win_fails_only_a_strict_proof(course, strict, verdicts):
    timid = "max(options, key=lambda cell: [1, 0.5, -1][options[cell]])"
    suite = proof_of(course, TICTACTOE.replace("CHOICE", timid), game="tictactoe", seat="both", strict=strict)
    assert suite["verdicts"] == verdicts
    assert bool(suite["proof"]["remarks"]) != strict


def test_nim_is_proved_from_both_seats(course):
    source = "import sys\nfor line in sys.stdin:\n if line[0] == 't':\n"
    source += "  print((int(line.split()[1]) - 1) % 4 or 1, flush=True)"
    suite = proof_of(course, source, game="nim", n="2..21", seat="both")
    assert (suite["verdicts"], suite["proof"]["outcome"]) == ({"pass": 20, "excused": 20}, "proved")


def test_a_program_that_needs_its_games_history_is_not_failed_for_it(course):
    needs_opening = pile_player("if chips == start and most != chips - 1: take = 1")
    assert proof_of(course, needs_opening, n="4..30")["score"] == 100


def test_a_crash_off_the_main_line_fails_the_starts_that_lead_to_it(course):
    suite = proof_of(course, pile_player("assert (chips, most) != (9, 8)"), n="10..15")
    assert suite["verdicts"] == {"pass": 4, "excused": 1, "crash": 1}
    assert suite["first_failure"]["message"] == "N = 15, move 3: exited with status 1"


def test_quick_answers_that_add_up_to_too_much_fail(course):
    slow = pile_player("until = time.process_time() + 0.1\nwhile time.process_time() < until: pass")
    suite = proof_of(course, slow, n=[4, 14], limits={"time": "300ms"})
    assert suite["verdicts"] == {"pass": 1, "time_limit": 1}


def test_a_hung_program_is_skipped(course):
    suite = proof_of(course, PERFECT.replace(", flush=True", ""), n="4..2000")
    assert (suite["verdicts"], suite["score"]) == ({"no_reply": 15, "skipped": 1982}, 0)


def test_a_proof_beyond_its_budget_is_no_pass(course):
    suite = proof_of(course, PERFECT, n="4..2000", budget="1ms")
    assert (suite["status"], suite["score"]) == ("needs_review", None)
    assert "incomplete" in suite["message"] and "budget" in suite["message"]


@pytest.mark.parametrize("keys", [{"prove": True, "opponent": "random"}, {"strict": True}])
def test_keys_that_would_be_ignored_are_refused(course, keys):
    course.submit("ada.py", PERFECT)
    course.configure({"n": 10, **keys})
    assert "proof" in course.run(status=2).stderr.replace("prove", "proof")


def test_a_program_with_memory_is_refuted_where_the_lines_are_few(course):
    remembers = pile_player("if (start, chips, most) == (15, 9, 8): take = 2")
    suite = proof_of(course, remembers, n="4..20")
    assert (suite["proof"]["outcome"], suite["verdicts"]["outplayed"]) == ("refuted", 1)
    assert suite["first_failure"]["message"].startswith("N = 15, move 3: with 9 chips you took 2")


def test_the_statement_says_what_was_assumed(course):
    assert "each was played" in proof_of(course, PERFECT, n="4..20")["proof"]["statement"]
    assert "assuming that a move depends on" in proof_of(course, PERFECT, n="4..200")["proof"]["statement"]


def test_a_program_that_remembers_other_games_is_proved_in_new_processes(course):
    source = "games = 0\n" + pile_player("games += chips == start\ntake = take if games == 1 else 1")
    suite = proof_of(course, source, n="4..12")
    assert (suite["proof"]["outcome"], suite["score"], suite["process_per_game"]) == ("proved", 100, True)


# It errs only after an opponent that takes 1 eight times running, which no sample of random replies does.
WEARIES = pile_player(
    """
    ones = 0 if chips == start or most != 2 else ones + 1
    take = take % 2 + 1 if start in (90, 99) and ones == 8 else take
    """
)


def test_a_lost_game_in_the_record_refutes_even_an_earlier_proof(course):
    proof = {"name": "proof", "n": "80..100", "prove": True}
    course.submit("ada.py", WEARIES)
    course.configure(proof)
    assert course.grade()["ada"]["suites"][0]["proof"]["outcome"] == "proved"
    course.configure(proof, {"n": "80..95"})
    proved, played = course.grade()["ada"]["suites"]
    assert proved["proof"]["statement"] == "refuted: it fails from 1 of 21 starts"
    assert proved["first_failure"]["message"] == played["first_failure"]["message"]

    course.configure(proof, tournament={"n": 99, "include": ["optimal"]})
    run("tournament", *course.command()[1:])
    assert (
        course.report()["ada"]["suites"][0]["proof"]["statement"] == "refuted: it fails from 2 of 21 starts"
    )


def test_a_time_out_under_a_tighter_limit_refutes_nothing(course):
    course.submit("ada.py", pile_player("while time.process_time() < 0.3: pass"))
    course.configure({"n": 4, "prove": True}, {"name": "speed", "n": 4, "limits": {"time": "10ms"}})
    assert "correct, but slow" in course.run().stdout
    assert course.report()["ada"]["suites"][0]["proof"]["outcome"] == "proved"


def test_a_refuted_program_is_not_called_correct(course):
    flaws = "while time.process_time() < 0.3: pass\nif (chips, most) == (9, 8): take = 2"
    course.submit("ada.py", pile_player(flaws))
    speed = {"name": "speed", "n": 15, "limits": {"time": "10ms"}}
    course.configure({"n": 15}, speed, {"name": "proof", "n": 15, "prove": True})
    table = course.run().stdout
    assert "refuted" in table and "correct" not in table + (course.out / "feedback" / "ada.txt").read_text()


@pytest.mark.slow
def test_the_score_of_a_program_that_slips_by_chance_is_steady(course):
    slips = "(getrandom(&rest, sizeof rest, 0), rest % 300 == 0)"
    course.submit("ada.c", "#include <sys/random.h>\n" + MOVEUN.replace("FLAW", slips))
    protocol = "import random\n" + pile_player("take = 1 if random.random() < 0.003 else take")
    course.submit("bob.py", protocol)
    course.configure({"prove": True, "n": "100..200"})
    for _ in range(2):
        for result in course.grade("--force").values():
            assert result["suites"][0]["proof"]["outcome"] in ("refuted", "no_mistake_found")
            assert result["score"] > 60


def test_a_mistake_that_comes_back_fails_every_start_that_leads_to_it(course):
    coin = "import random\n" + pile_player("if (chips, most) == (4, 2) and random.random() < 0.7: take = 2")
    course.submit("bob.py", pile_player("if (chips, most) == (4, 2): take = 2"))
    varies = proof_of(course, coin, n="4..25")
    assert varies["verdicts"] == course.report()["bob"]["suites"][0]["verdicts"]
    assert varies["verdicts"]["outplayed"] > 10


def test_positions_that_cannot_be_reached_leave_a_proof_incomplete(course):
    """It picks among its winning moves by chance, so it seldom follows a line again."""
    any_win = """
        for (int other = 1; other < chips && other <= most; ++other) {
            int term = 0;
            for (rest = chips - other; rest > 0; rest -= term) {
                int next = 2;
                for (term = 1; next <= rest;) { int sum = term + next; term = next; next = sum; }
            }
            if (term > 2 * other && (getrandom(&rest, sizeof rest, 0), rest % 2)) take = other;
        }
    """
    source = "#include <sys/random.h>\n" + MOVEUN.replace("if (FLAW) take = 1;", any_win)
    suite = proof_of(course, source, name="ada.c", n="4..150")
    assert (suite["status"], suite["proof"]["outcome"]) == ("needs_review", "incomplete")
    assert "could not be led to" in suite["message"]
