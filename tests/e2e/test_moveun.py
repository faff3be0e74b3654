"""Programs written to the olympiad's statement, with its library, are graded unchanged."""

import json

import pytest
from helpers import PERFECT

# From a pile of 4, taking 1 and then the rest wins.
PLAY = "newgame(); move(n, 1, left, reply); move(left - reply, left - reply, left, reply);"
PLAY_C = PLAY.replace("left, reply)", "&left, &reply)")
PLAY_PASCAL = "newgame; move(n, 1, left, reply); move(left - reply, left - reply, left, reply);"
PATHS = [
    "game.in",
    "GAME.IN",
    r"c:\\day2\\problem1\\game.in",
    r"C:\DAY2\PROBLEM1\GAME.IN",
    r"c:\day2\problem1\game.in",
    "c:/day2/problem1/Game.in",
]


def c_program(body):
    return f'#include <stdio.h>\n#include "moveun.h"\nint main(void) {{ int left, reply; {body} }}\n'


def pascal_program(head="", number="Integer", read=r"Assign(f, 'c:\day2\problem1\game.in');"):
    return f"""{head}
var f: Text; n, left, reply: {number};
begin {read} Reset(f); ReadLn(f, n); Close(f); {PLAY_PASCAL} end.
"""


def suites(course, **suite):
    course.configure({"n": 4, **suite})
    return {name: result["suites"][0] for name, result in course.grade().items()}


def assert_all_pass(results):
    assert {name: suite for name, suite in results.items() if suite["verdicts"] != {"pass": 1}} == {}


def every_way_of_reading(stream=""):
    checks = "".join(
        f"""{{ int a = 0, b = 0; char c = 0;
        fscanf(fopen("{path}", "rt"), "%d", &a); freopen("{path}", "r", stdin); scanf("%d", &b);
        fread(&c, 1, 1, fdopen(open("{path}", O_RDONLY), "r")); {stream.replace("PATH", path)}
        if (a != 4 || b != 4 || c != '4') abort(); n = a; }}\n"""
        for path in PATHS
    )
    return f"int n, left, reply; {checks}"


def test_period_c_and_cpp(course):
    cpp = f"""#include <IOSTREAM.H>
#include <fstream.h>
#include <iomanip.h>
#include <conio.h>
#include <dos.h>
#include <fcntl.h>
#include "c:\\day2\\problem1\\MOVEUN.H"
int count, max, size;
twice(int number) {{ return 2 * number; }}
void main() {{
  clrscr(); while (!kbhit()); while (kbhit()) getch(); delay(60000);
  {every_way_of_reading('ifstream in("PATH", ios::in | ios::nocreate); b = 0; in >> b;')}
  cout << setw(3) << twice(n) << endl; if (system("pause")) return;
  {PLAY} getch(); return;
}}
"""
    course.submit("dos/GAME.CPP", cpp.replace("\n", "\r\n") + "\x1a")
    course.submit("dos/MOVEUN.CPP", "#error the student's own library")
    course.submit("dos/MOVEUN.H", "#error the student's own header")
    course.submit("dos/GAME.IN", "1000")
    course.submit("dos/GAME.EXE", "MZ")
    course.submit("dos/GAME.PRJ", b"\0\1\2")
    course.submit(
        "c/GAME.C",
        f"""#include <stdio.h>\n#include <stdlib.h>\n#include <fcntl.h>
        #include <conio.h>\n#include <moveun.h>
        void read() {{ abort(); }} void write() {{ abort(); }}
        void main(int count, char* words[]) {{ {every_way_of_reading()} {PLAY_C} }}""",
    )
    course.submit(
        "modern.cpp",
        f"""#include <algorithm>\n#include "moveun.cpp"\nusing namespace std;
        int main() {{ long n = 4, left = move(n), reply; {PLAY} }}""",
    )
    course.submit(
        "own-prototypes.cpp",
        f"""void newgame(void); void move(int, int, int&, int&);  // N is in game.in
        int main() {{ int n = 4, left, reply; {PLAY} }}""",
    )
    assert_all_pass(suites(course))


def test_borlands_own_words(course):
    borland = """#include <stdlib.h>\n#include <alloc.h>\n#include "moveun.h"
    long huge table[100]; char far* rows;
    int main() { int n = 4, left, reply, seen = 0, tries;
      char far *row = (char far *)farmalloc(9); farfree(row); randomize();
      for (tries = 0; tries < 200; ++tries) seen |= 1 << random(3);
      if (seen != 7 || random(0) != 0) return 1; PLAY }"""
    course.submit("cpp.cpp", borland.replace("PLAY", PLAY))
    course.submit("c.c", borland.replace("PLAY", PLAY_C))
    course.submit(
        "own-names.cpp",
        f"""#include <cstdlib>\n#include "moveun.h"\n#define randomize() n = 0
        int random(int bound) {{ return bound; }}
        int sum(int near, int far) {{ return far * near + random(far * 1); }}
        int main() {{ int n = 9, huge = 1, left, reply; randomize(); n += sum(huge, huge * 2); {PLAY} }}""",
    )
    course.submit(
        "own-types.cpp",
        f"""#include <random>\n#include "moveun.h"\ntypedef int huge[2];
        int first(const huge digits) {{ return digits[0]; }}
        int main() {{ std::mt19937 engine; std::uniform_int_distribution<int> random(4, 4);
        huge digits = {{random(engine)}}; int n = first(digits), left, reply; {PLAY} }}""",
    )
    course.submit("posix.c", "#include <stdlib.h>\n" + c_program(f"int n = 4; random(); {PLAY_C}"))
    assert_all_pass(suites(course))


def test_files_open_where_the_toolchain_cannot_link_statically(course):
    course.submit(
        "ada.cpp",
        f"""#include <fstream>\n#include "moveun.h"
        int main() {{ int n = 0, left, reply; std::ifstream("{PATHS[2]}") >> n; {PLAY} }}""",
    )
    course.configure({"n": 4})
    config = json.loads(course.config.read_text())
    course.write_config({**config, "languages": {"cpp": {"static_libraries": ["libnowhere.a"]}}})
    assert course.grade()["ada"]["score"] == 100


def test_pascal_in_every_dialect(course):
    turbo = """{$M 1024,0,655360}{$S+,R+,N+}
    Program Game; Uses Crt, MoveUn;
    { an unclosed { in a comment }
    procedure Pause; var big: array[1..20000] of Char;
    begin ClrScr; TextColor(Yellow); Delay(60000); repeat until KeyPressed; big[1] := ReadKey; ReadLn;
      Move(big[1], big[2], 1) end;"""
    course.submit("turbo/GAME.PAS", pascal_program(turbo, read="Pause; Assign(f, 'GAME.IN');") + "\x1a")
    course.submit("turbo/MOVEUN.PAS", "unit moveun; this is the student's own")
    course.submit("turbo/MOVEUN.TPU", b"\0")
    course.submit("longint.pas", pascal_program("uses moveun;", "LongInt"))
    course.submit("moveun.pas", pascal_program("uses moveun;", "Word"))
    course.submit(
        "objfpc.pas",
        pascal_program(
            "{$mode objfpc}{$H+} uses SysUtils, moveun;", read=r"AssignFile(f, 'C:\DAY2\' + 'GAME.IN');"
        ),
    )
    needs_objfpc = "uses moveun; function One: Integer; begin Result := 1 end;"
    course.submit("undeclared.pas", pascal_program(needs_objfpc))
    course.submit(
        "typed-files.pas",
        pascal_program(
            "uses moveun; var g: file of Char; h: file;",
            read="Assign(g, 'GAME.IN'); Reset(g); Assign(h, 'GAME.IN'); Reset(h); Assign(f, 'c:/game.in');",
        ),
    )
    course.submit("unit/game.pas", pascal_program("uses moveun, Files;", read="Open(f);"))
    course.submit(
        "unit/lib/FileS.pas",
        r"""unit Files; interface procedure Open(var f: Text);
        implementation procedure Open(var f: Text); begin Assign(f, 'c:\day2\problem1\game.in') end; end.""",
    )
    assert_all_pass(suites(course))


def test_a_pascal_error_is_the_students_own_and_not_the_dialects(course):
    course.submit("ada.pas", "uses moveun;\nfunction One: Integer; begin Result := 1 end;\nbegin Oops end.\n")
    suite = suites(course)["ada"]
    assert suite["status"] == "build_error"
    assert "Oops" in suite["message"] and "Result" not in suite["message"]


def test_the_referee_checks_every_call(course):
    cheats = {
        "false-pile": ("newgame(); move(1, 1, &left, &reply);", "illegal_move", "N1 = 1"),
        "no-newgame": ("move(10, 2, &left, &reply);", "illegal_move", "before newgame"),
        "starts-again": ("newgame(); move(10, 1, &left, &reply); newgame();", "illegal_move", "second time"),
        "whole-pile": ("newgame(); move(10, 10, &left, &reply);", "illegal_move", "took 10"),
        "negative": ("newgame(); move(10, -2147483647 - 1, &left, &reply);", "illegal_move", "-2147483648"),
        "boasts": ('newgame(); puts("You won");', "quit", "N = 10"),
        "imitates": ('puts("newgame"); puts("move 10 2");', "quit", "N = 10"),
    }
    for name, (body, _, _) in cheats.items():
        course.submit(f"{name}.c", c_program(body))
    results = suites(course, n=10)
    for name, (_, verdict, words) in cheats.items():
        score = None if name == "imitates" else 0  # it never asks for a game
        assert (results[name]["verdicts"], results[name]["score"]) == ({verdict: 1}, score), name
        assert words in results[name]["first_failure"]["message"]


def test_the_statements_example_replays_move_for_move(course):
    turns = [(10, 2, 8, 1), (7, 2, 5, 1), (4, 1, 3, 1)]
    body = "".join(
        f"move({pile}, {take}, &left, &reply); if (left != {left} || reply != {reply}) return 1;"
        for pile, take, left, reply in turns
    )
    course.submit("ada.c", c_program(f"newgame(); {body} move(2, 2, &left, &reply);"))
    assert_all_pass(suites(course, n=10))


def test_moving_second_is_unsupported(course):
    course.submit("ada.c", c_program("newgame();"))
    suite = suites(course, n=5, seat="second")["ada"]
    assert (suite["status"], suite["verdicts"]) == ("needs_review", {"unsupported": 1})


@pytest.mark.parametrize("interface, status", [("moveun", "needs_review"), ("protocol", "graded")])
def test_a_task_may_insist_on_an_interface(course, interface, status):
    course.submit("ada.py", PERFECT)
    course.configure({"n": 4}, interface=interface)
    assert course.grade()["ada"]["status"] == status
