"""Java game classes in the csc421 framework, in the many shapes that students give them."""

import re

import pytest
from helpers import ROOT, run

KIT = ROOT / "harness/kits/csc421"
WON_PILES = [2, 3, 4, 6, 7, 8, 10, 11, 12]
SUPPLIED = "supplied the framework's Game.java, State.java and Search.java, which the submission lacks"

# A dialogue, as in every real program. It is never run.
MAIN = """public static void main(String[] words) {
    Scanner in = new Scanner(System.in);
    while (true) { System.out.print("Your turn> "); in.nextInt(); new Search(null).bestSuccessorState(7); }
}"""


def nim(field="int coins = 13;", read="s.coins", write="s.coins = left;", end=0, over=None, lowest=None,
        takes="1, 2, 3", winner=None, maker="public GameNim() { currentState = new StateNim(); }", head="",
        on_eval="", on_successors=""):
    """A perfect GameNim and its StateNim, in one file, unless the arguments spoil it."""
    return f"""{head} import java.util.*;
class StateNim extends State {{ {field} }}
public class GameNim extends Game {{
    {maker}
    static int pile(State state) {{ StateNim s = (StateNim) state; return {read}; }}
    public boolean isWinState(State s) {{ return pile(s) {over or f"== {end}"}; }}
    public boolean isStuckState(State s) {{ return false; }}
    public Set<State> getSuccessors(State from) {{
        {on_successors}
        if (isWinState(from)) return null;
        Set<State> all = new LinkedHashSet<>();
        for (int take : new int[] {{{takes}}}) {{
            int left = pile(from) - take;
            if (left < {end if lowest is None else lowest}) continue;
            StateNim s = new StateNim();
            {write}
            s.player = 1 - from.player;
            all.add(s);
        }}
        return all;
    }}
    public double eval(State s) {{
        {on_eval}
        return !isWinState(s) ? 0 : s.player == {end if winner is None else winner} ? 10 : -10;
    }}
    {MAIN}
}}
"""


def tictactoe(field="char[] board = new char[10];", cell="board[i + 1]", cells=9, won="-10 : 10"):
    return f"""import java.util.*;
class StateTicTacToe extends State {{ {field} }}
public class GameTicTacToe extends Game {{
    GameTicTacToe() {{ currentState = new StateTicTacToe(); }}
    static int at(State s, int i) {{ return ((StateTicTacToe) s).{cell}; }}
    static void put(StateTicTacToe s, int i, int mark) {{ s.{cell} = (char) mark; }}
    static int[] lines = {{0, 1, 3, 1, 6, 1, 0, 3, 1, 3, 2, 3, 0, 4, 2, 2}};
    public boolean isWinState(State s) {{
        for (int n = 0; n < 16; n += 2) {{
            int a = lines[n], step = lines[n + 1];
            if (at(s, a) != 0 && at(s, a) == at(s, a + step) && at(s, a) == at(s, a + 2 * step)) return true;
        }}
        return false;
    }}
    public boolean isStuckState(State s) {{
        for (int i = 0; i < 9; i++) if (at(s, i) == 0) return false;
        return !isWinState(s);
    }}
    public Set<State> getSuccessors(State s) {{
        if (isWinState(s) || isStuckState(s)) return null;
        Set<State> all = new LinkedHashSet<>();
        for (int i = 0; i < {cells}; i++) {{
            if (at(s, i) != 0) continue;
            StateTicTacToe next = new StateTicTacToe();
            for (int j = 0; j < 9; j++) put(next, j, j != i ? at(s, j) : s.player == 1 ? 'X' : 'O');
            next.player = 1 - s.player;
            all.add(next);
        }}
        return all;
    }}
    public double eval(State s) {{ return !isWinState(s) ? 0 : s.player == 0 ? {won}; }}
    {MAIN}
}}
"""


def submit_framework(course, folder, half="games", head=""):
    for file in (KIT / half).iterdir():
        course.submit(f"{folder}/{file.name}", head + file.read_text())


def grade_nim(course, programs, *suites, **task):
    for name, text in programs.items():
        course.submit(f"{name}/GameNim.java", text)
    suites = suites or [{"n": "1..13", "seat": "both"}]
    course.configure(*suites, game="nim", **{"limits": {"time": "20s"}, **task})
    return course.grade()


def notes(result):
    return "\n".join(note for program in result["programs"] for note in program["notes"])


def verdicts(result):
    return result["suites"][0].get("verdicts")


def replay(course, result):
    return run("replay", course.out, result["suites"][0]["first_failure"]["game"]).stdout


PERFECT_MODELS = {
    "ends-at-one": nim(
        "private int lastTake, matches = 13, most = 3; int get() { return matches; }"
        "void set(int left) { lastTake = 13 - left; matches = left; }", "s.get()", "s.set(left);", end=1,
        maker="private GameNim() { currentState = new StateNim(); }"),
    "array-and-int-constructor": nim(
        'char[] row = "OOOOOOOOOOOOO   ".toCharArray();', "new String(s.row).trim().length()",
        "Arrays.fill(s.row, left, 13, ' ');",
        maker="GameNim(int n) { if (n == 13) currentState = new StateNim(); }"),
    "list-in-a-package": nim(
        'List<String> pile = new ArrayList<>(Collections.nCopies(13, "coin"));', "s.pile.size()",
        "s.pile = s.pile.subList(0, left);", head="package ai.nim;",
        maker="GameNim(StateNim start) { currentState = start; }"),
    "counts-coins-gone-and-prints": nim(
        "int[] gone = {0};", "13 - s.gone[0]", "s.gone[0] = 13 - left;",
        maker="""GameNim() { currentState = new StateNim(); System.out.println(3);
            var raw = new java.io.FileOutputStream(java.io.FileDescriptor.out);
            new java.io.PrintStream(raw).println(2); }""",
        on_eval="System.out.println(1);"),
}


def test_any_perfect_model_is_perfect_from_every_pile_and_seat(course):
    submit_framework(course, "ends-at-one")
    results = grade_nim(course, PERFECT_MODELS, {"n": "1..13", "seat": "both"},
                        {"name": "proof", "n": "2..13", "seat": "both", "prove": True, "line_budget": "1s"},
                        {"name": "too-many", "n": [12, 14]})
    assert results.keys() == PERFECT_MODELS.keys()
    for name, result in results.items():
        played, proof, too_many = result["suites"]
        assert played["verdicts"] == {"pass": 13, "excused": 13}, result
        assert proof["score"] == 100, result
        assert too_many["verdicts"] == {"pass": 1, "unsupported": 1}
        assert too_many["status"] == "needs_review"
        graded, *others = notes(result).splitlines()
        assert "GameNim was graded, not main" in graded and "bestSuccessorState(13)" in graded
        assert others == ([] if name == "ends-at-one" else [SUPPLIED])


def test_a_faulty_model_is_reported_with_the_position(course):
    results = grade_nim(course, {
        "harmless-negatives": nim(end=1, lowest=-99),
        "plays-negatives": nim(over="<= 0", lowest=-99, takes="3, 2, 1", winner=1),
        "never-takes-one": nim(takes="2, 3", end=1),
    }, {"n": WON_PILES}, depth=6)
    assert verdicts(results["harmless-negatives"]) == {"pass": 9}
    assert "bestSuccessorState(6)" in notes(results["harmless-negatives"])
    assert re.search("illegal successor: with 2 coins and the .* to move, getSuccessors offers -1 coins",
                     notes(results["harmless-negatives"]))
    assert "illegal_move" in verdicts(results["plays-negatives"])
    assert ("eval favours the loser: it gives -10.0 with 0 coins and the program to move, "
            "which the program has won" in notes(results["plays-negatives"]))
    assert ("missing successor: with 13 coins and the human to move, getSuccessors leaves out taking 1"
            in notes(results["never-takes-one"]))
    assert "outplayed" in verdicts(results["never-takes-one"])
    assert "crash" not in verdicts(results["never-takes-one"])


def test_the_depth_and_the_students_own_search_are_used(course):
    submit_framework(course, "own-search")
    course.submit("own-search/Search.java", """class Search { Game game; Search(Game g) { game = g; }
        State bestSuccessorState(int depth) { throw new IllegalStateException("depth " + depth); } }""")
    results = grade_nim(course, {"own-search": nim()}, {"n": 12}, depth=7)
    assert verdicts(results["own-search"]) == {"crash": 1}
    shown = replay(course, results["own-search"])
    assert "IllegalStateException: depth 7" in shown and "Search.bestSuccessorState(Search.java:2)" in shown
    assert "arbiter_kit" not in shown and "reflect" not in shown


def test_a_fault_during_the_check_is_the_students_fault_in_play(course):
    programs = {
        "throws": nim(on_successors="int[] none = {}; none[4]++;"),
        "exits": nim(on_successors="System.exit(3);"),
        "loops": nim(on_successors="while (from != null) { }"),
    }
    results = grade_nim(course, programs, {"n": 12}, limits={"time": "1s"})
    assert {name: verdicts(result) for name, result in results.items()} == {
        "throws": {"crash": 1}, "exits": {"crash": 1}, "loops": {"time_limit": 1}}
    assert "ArrayIndexOutOfBoundsException" in notes(results["throws"])
    assert "GameNim.getSuccessors(GameNim.java:9)" in replay(course, results["throws"])
    assert "did not finish" in notes(results["loops"])


def test_what_cannot_be_adapted_needs_review_and_says_what_was_looked_for(course):
    course.submit("only-the-example/GameTicTacToe.java", tictactoe())
    course.submit("two-answers/old/GameNim.java", nim(end=1))
    programs = {
        "other-pile": nim("int coins = 21;"),
        "asks-a-person": nim(maker="GameNim() { new Scanner(System.in).nextInt(); }"),
        "swaps-the-players": nim(winner=1, maker="GameNim() { (currentState = new StateNim()).player = 0; }"),
        "two-answers": nim(),
    }
    expected = {
        "only-the-example": "looked for a Java class for nim that extends Game, but found only GameTicTacToe",
        "other-pile": "that is 13 at the opening and less in its successors. The opening holds {coins=[21]}",
        "asks-a-person": "GameNim reads System.in at GameNim.<init>(GameNim.java:4)",
        "swaps-the-players": "the two may be swapped",
        "two-answers": "GameNim in GameNim.java and GameNim in old/GameNim.java",
    }
    for results in grade_nim(course, programs), course.grade():  # the second comes from the cache
        for name, message in expected.items():
            assert (results[name]["status"], results[name]["score"]) == ("needs_review", None)
            assert message in results[name]["message"]


def test_tictactoe_from_both_seats(course):
    course.submit("flat/GameTicTacToe.java", tictactoe())
    course.submit("flat/GameNim.java", "public class GameNim extends Game { not Java }")
    course.submit("grid/GameTicTacToe.java", tictactoe("int[][] grid = new int[3][3];", "grid[i / 3][i % 3]"))
    course.submit("faulty/GameTicTacToe.java", tictactoe(cells=8, won="10 : -10"))
    proof = {"seat": "both", "prove": True, "line_budget": "2s"}
    course.configure(proof, game="tictactoe", limits={"time": "20s"})
    results = course.grade()
    for name in "flat", "grid":
        assert verdicts(results[name]) == {"pass": 2}, results[name]
        assert "successor" not in notes(results[name]) and "eval" not in notes(results[name])
    assert verdicts(results["faulty"]) == {"outplayed": 2}
    assert "the board .../.../... and the human to move, getSuccessors leaves out marking cell 9" in notes(
        results["faulty"])
    assert "eval favours the loser" in notes(results["faulty"])


@pytest.mark.parametrize("files", [None, ["*Nim*"]])
def test_nim_is_found_among_a_whole_assignment(course, files):
    submit_framework(course, "folders/games")
    submit_framework(course, "folders/csp", "csp")
    course.submit("folders/games/GameNim.java", nim())
    course.submit("folders/games/GameTicTacToe.java", tictactoe())
    submit_framework(course, "packages/src/games", head="package games;")
    submit_framework(course, "packages/src/csp", "csp", head="package csp;")
    course.submit("packages/src/answers/GameNim.java", nim(head="package answers; import games.*;"))
    # In one folder, the constraint solver's Search has replaced the game's.
    submit_framework(course, "flat")
    submit_framework(course, "flat", "csp")
    task = {"files": files} if files else {}
    results = grade_nim(course, {"flat": nim()}, {"n": 13, "seat": "second"}, **task)
    assert {name: result["score"] for name, result in results.items()} == dict.fromkeys(results, 100)
    assert [name for name, result in results.items() if "supplied" in notes(result)] == ["flat"]


def test_a_program_that_speaks_the_protocol_is_not_adapted(course):
    course.submit("ada/Player.java", """public class Player { public static void main(String[] words) {
        for (java.util.Scanner in = new java.util.Scanner(System.in); in.hasNext();)
            if (in.next().equals("turn")) System.out.println(1); } }""")
    results = grade_nim(course, {"ada": nim().replace(MAIN, "")}, {"n": 14})
    assert verdicts(results["ada"]) == {"outplayed": 1}
