"""Programs in every language, laid out as students lay them out, on toolchains installed anywhere."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import PERFECT, ROOT, pile_player, run

SAMPLES = ROOT / "submissions" / "pile-game"
C = (SAMPLES / "perfect-c.c").read_text()
JAVA = (SAMPLES / "perfect-java" / "PilePlayer.java").read_text()
PASCAL = (SAMPLES / "perfect-pascal.pas").read_text()
SHELL = """#!/bin/sh
while read word chips most; do
    [ "$word" = turn ] && echo $((chips > most ? 1 : chips))
done
"""


def configure(course, languages=None, **task):
    course.configure({"n": 4}, **task)
    if languages:
        course.write_config({**json.loads(course.config.read_text()), "languages": languages})


def assert_full_marks(course, *flags, **options):
    results = course.grade(*flags, **options)
    assert len(results) == len(list(course.submissions.iterdir()))
    assert {name: result for name, result in results.items() if result["score"] != 100} == {}


def test_c_and_cpp_projects(course):
    helper, main = C.replace("static ", "").split("int main(void)")
    main = "#include <stdio.h>\nint main(void)" + main
    course.submit("folders/project/src/main.c", '#include "Strategy.h"\n' + main)
    course.submit("folders/project/src/ai/strategy.c", helper)
    course.submit("folders/project/include/strategy.h", "int choose(int, int);")
    course.submit("folders/project/a.out", Path("/bin/true").read_bytes())
    course.submit("mixed/main.cpp", 'extern "C" int choose(int, int);\n' + main)
    course.submit("mixed/strategy.c", helper + "int new;")
    course.submit("included/GAME.C", '#include "lib\\STRATEGY.C"\n' + main.replace("int main", "void main"))
    course.submit("included/lib/strategy.c", helper)
    course.submit("namesake/main.c", '#include <time.h>\n#include "Time.h"\nown_time started;\n' + C)
    course.submit("namesake/Time.h", "typedef struct tm own_time;")
    course.submit("-o odd {program} näme.c", C.encode("utf-16"))
    configure(course)
    assert_full_marks(course)


def test_loose_c_builds_with_any_gcc(course):
    loose = """implicit_int() { return abs(-1); }
    int no_value(void) { return; }
    void untyped(parameter);
    int *from_number = 8, number;
    long *from_other_type = &number;
    """
    course.submit("alone.c", loose + C)
    course.submit("mixed/main.cpp", 'extern "C" int no_value();\n' + C)
    course.submit("mixed/loose.c", loose)
    configure(course)
    assert_full_marks(course)


def test_java_pascal_and_python_projects(course):
    course.submit("misnamed.java", ("package a.b; // café\n" + JAVA).encode("cp1252"))
    course.submit("with a späce.PAS", PASCAL.encode("utf-8-sig"))
    course.submit("units/src/game.pas", PASCAL.replace("program Player;", "uses MyUnit; {$I extra.inc}"))
    course.submit("units/lib/Myunit.pas", "unit myUnit; interface implementation end.")
    course.submit("units/lib/EXTRA.INC", "const Extra = 1;")
    course.submit("random.py", pile_player("import random; random.random()"))
    declared = "# coding: latin-1\n" + pile_player("assert len('é') == 1")
    course.submit("declared.py", declared.encode("latin-1"))
    course.submit("package/work/main.py", "from ai import player\n")
    course.submit("package/work/ai/__init__.py", "")
    course.submit("package/work/ai/player.py", pile_player("assert open('book.txt').read() == 'data'"))
    course.submit("package/work/book.txt", "data")
    course.submit("package/work/notes.py", "print 'an old sketch'")
    configure(course)
    assert_full_marks(course)


def test_ready_executables(course):
    course.submit("shell.sh", SHELL.replace("\n", "\r\n"))
    course.submit("script", "#!/usr/bin/env python\n" + PERFECT)
    subprocess.run(["gcc", SAMPLES / "perfect-c.c", "-o", course.submissions / "binary"], check=True)
    (course.submissions / "binary").chmod(0o644)
    configure(course)
    assert_full_marks(course)


def test_a_build_error_has_the_compilers_words(course):
    places = {"c": "c.c:2", "cpp": "cpp.cpp:2", "java": "java.java:2", "pas": "pas.pas(2", "py": "line 2"}
    for extension in places:
        course.submit(f"{extension}.{extension}", "\nthis is ) no program\n")
    configure(course)
    for name, result in course.grade().items():
        assert (result["status"], result["score"]) == ("build_error", 0)
        assert places[name] in result["message"]


def test_a_missing_compiler_is_the_instructors_error(course):
    course.submit("ada.pas", PASCAL)
    configure(course, {"pascal": {"tool": "no-such-compiler"}})
    assert "fp-compiler" in course.run(status=2).stderr


def test_a_config_adds_a_language(course):
    course.submit("ada.dash", SHELL.partition("\n")[2])
    course.submit("bo.dash", "if then")
    commands = {"build": "{tool} -n {main}", "run": "{tool} {program}/{main}"}
    configure(course, {"dash": {"extensions": [".dash"], "tool": "dash", **commands}})
    results = course.grade()
    assert (results["ada"]["score"], results["bo"]["status"]) == (100, "build_error")


JAVASCRIPT = """require("readline").createInterface({input: process.stdin}).on("line", line => {
    const [word, chips, most] = line.split(" ");
    if (word === "turn") console.log(choose(+chips, +most));
});
"""
JAVASCRIPT_CHOICE = """function choose(chips, most) {
    let term = 1;
    for (let next = 2; next <= chips;) [term, next] = [next, term + next];
    const player = term === chips ? Math.min(chips, most) : choose(chips - term, most);
    return player;
}
"""
RUST = """fn main() {
    for line in std::io::BufRead::lines(std::io::stdin().lock()) {
        if let ["turn", chips, most] = line.unwrap().split(' ').collect::<Vec<_>>()[..] {
            println!("{}", choose(chips.parse().unwrap(), most.parse().unwrap()));
        }
    }
}
"""
RUST_CHOICE = """pub fn choose(chips: u64, most: u64) -> u64 {
    let (mut term, mut next) = (1, 2);
    while next <= chips { next += term; term = next - term; }
    if term == chips { chips.min(most) } else { choose(chips - term, most) }
}
"""
GO = """package main
import ("bufio"; "fmt"; "os")
func main() {
    for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
        var chips, most int
        if count, _ := fmt.Sscanf(lines.Text(), "turn %d %d", &chips, &most); count == 2 {
            fmt.Println(Choose(chips, most))
        }
    }
}
"""
GO_CHOICE = """func Choose(chips, most int) int {
    term := 1
    for next := 2; next <= chips; { term, next = next, term + next }
    if term == chips && chips <= most { return chips } else if term == chips { return 1 }
    return Choose(chips - term, most)
}
"""
OPTIONAL = {
    "node": {
        "alone.js": JAVASCRIPT + JAVASCRIPT_CHOICE,
        "parts/player.js": 'const choose = require("./my-ai");\n' + JAVASCRIPT,
        "parts/my-ai/index.js": JAVASCRIPT_CHOICE + "module.exports = choose;",
        "module/package.json": '{"type": "module"}',
        "module/src/player.js": 'import {choose} from "./ai.js"; import readline from "readline";\n'
        + JAVASCRIPT.replace('require("readline")', "readline"),
        "module/src/ai.js": "export " + JAVASCRIPT_CHOICE,
        "wrong.js": "\nthis is ) no program\n",
    },
    "rustc": {
        "parts/my player.rs": "mod ai; use ai::choose;\n" + RUST,
        "parts/ai/mod.rs": RUST_CHOICE,
        "cargo/nim/Cargo.toml": '[package]\nname = "nim-ai"\nedition = "2018"\n',
        "cargo/nim/src/main.rs": "use nim_ai::choose;\n" + RUST,
        "cargo/nim/src/lib.rs": RUST_CHOICE,
        "wrong.rs": "fn main() {\nthis is ) no program\n",
        "lacking.rs": "use rand::Rng;\n" + RUST + RUST_CHOICE,
    },
    "go": {
        "parts/player.go": GO,
        "parts/ai.go": "package main\n" + GO_CHOICE,
        "parts/ai_test.go": "package main\nimport \"testing\"\nfunc TestNothing(t *testing.T) {}\n",
        "module/go.mod": "module example.org/nim\ngo 1.19\n",
        "module/cmd/main.go": GO.replace('"os"', '"os"; . "example.org/nim/ai"'),
        "module/ai/ai.go": "package ai\n" + GO_CHOICE,
        "wrong.go": "package main\nfunc main() { this is ) no program\n",
        "lacking.go": GO.replace('"os"', '"os"; _ "example.org/solver"') + GO_CHOICE,
    },
}


@pytest.mark.parametrize("sandbox", ["namespaces", "landlock"])
@pytest.mark.parametrize("tool", OPTIONAL)
def test_javascript_rust_and_go_projects(course, tool, sandbox):
    if not shutil.which(tool):
        pytest.skip(f"{tool} is not installed")
    for name, text in OPTIONAL[tool].items():
        course.submit(name, text)
    course.configure({"n": "4..20"})
    results = course.grade("--sandbox", sandbox)
    wrong = results.pop("wrong")
    assert (wrong["status"], wrong["score"]) == ("build_error", 0) and ":2" in wrong["message"]
    if lacking := results.pop("lacking", None):
        assert lacking["score"] is None and "not installed" in lacking["message"], lacking
    assert len(results) > 1 and [result for result in results.values() if result["score"] != 100] == []


@pytest.mark.parametrize("tool", ["no-such-tool", "false"])
def test_an_optional_language_that_does_not_work_stops_nobody_else(course, tool):
    course.submit("ada.rs", RUST + RUST_CHOICE)
    course.submit("bo.py", PERFECT)
    configure(course, {"rust": {"tool": tool}})
    results = course.grade()
    assert (results["ada"]["status"], results["bo"]["score"]) == ("needs_review", 100)
    assert "apt-get install rustc" in results["ada"]["message"]
    said = run("doctor", "--config", course.config).stdout
    assert re.search(r"rust +(\w+)", said)[1] == ("FAILS" if tool == "false" else "absent")


def test_stray_files_of_optional_languages_change_nothing(course):
    course.submit("page/player.py", pile_player("assert 'draw' in open('board.js').read()"))
    course.submit("page/board.js", "function draw() {}")
    course.submit("shell/player.sh", SHELL)
    course.submit("shell/main.js", "document.title = 'Nim';")
    course.submit("sketch/player.py", PERFECT)
    course.submit("sketch/main.go", GO)
    configure(course, {"go": {"tool": "no-such-tool"}})
    assert_full_marks(course)


@pytest.fixture
def pinned(course):
    """Sets the config's libraries, among which `solver` has the version 1.24.2."""
    (course.folder / "solver.py").write_text("__version__ = '1.24.2'")
    course.submit("ada.py", PERFECT)
    return lambda libraries: course.write_config(
        f"""libraries: {{python: [{libraries}]}}
languages: {{python: {{environment: {{PYTHONPATH: "{course.folder}"}}}}}}
tasks: [{{game: fibonacci-nim, suites: [{{name: main, n: 4, points: 100}}]}}]"""
    )


@pytest.mark.parametrize("pin", ["==1.24", "==1.24.*", ">=1.9,<2", " >= 1.24.2 , < 2", "~=1.20", "=other<=2"])
def test_the_kit_shows_the_versions_that_meet_the_pins(course, pinned, pin):
    pinned(f"solver{pin}, string")
    run("kit", course.config, course.out)
    shown = (course.out / "assignment.yaml").read_text()
    assert re.search(r"graded with python 3\.\d+\.\d+: solver 1\.24\.2, string$", shown)


@pytest.mark.parametrize("pin", ["==1.2", "==1.24.0", ">=1.20,<1.24", ">1.24.2", "!=1.24", "~=1.20.0"])
def test_a_pin_that_does_not_hold_is_refused_with_the_version_found(course, pinned, pin):
    pinned("solver" + pin)
    assert f"has solver 1.24.2, but the config asks for {pin}" in course.run(status=2).stderr


@pytest.mark.parametrize("library", ["solver=1.24", "solver==", "solver=>1", "solver>=one", "<2", "a b"])
def test_a_malformed_pin_is_refused(course, pinned, library):
    pinned(library)
    assert "numpy==1.24" in course.run(status=2).stderr


def test_python_is_left_buffered(course):
    course.submit("ada.py", PERFECT.replace(", flush=True", ""))
    configure(course)
    failure = course.grade(env={**os.environ, "PYTHONUNBUFFERED": "1"})["ada"]["suites"][0]["first_failure"]
    assert failure["verdict"] == "no_reply"
    assert "flush=True" in failure["message"]


def test_java_has_its_whole_limit_and_a_deep_stack(course):
    extra = """static int depth(int left) { return left == 0 ? 0 : 1 + depth(left - 1); }
    static byte[] table;
    public static void main(String[] arguments) throws IOException {
        depth(200000); table = new byte[SIZE << 20];"""
    source = JAVA.replace("public static void main(String[] arguments) throws IOException {", extra)
    course.submit("fits.java", source.replace("SIZE", "200"))
    course.submit("greedy.java", source.replace("SIZE", "300"))
    configure(course, limits={"time": "10s", "memory": "256MiB"})
    verdicts = {name: result["suites"][0]["verdicts"] for name, result in course.grade().items()}
    assert verdicts == {"fits": {"pass": 1}, "greedy": {"memory_limit": 1}}


def behind_a_shim(folder, tool):
    """An environment in which the tool's name runs a script, as under pyenv or jenv."""
    shim = folder / "shims" / tool.name
    shim.parent.mkdir()
    shim.write_text(f'#!/bin/sh\n"{tool}" "$@"\n')
    shim.chmod(0o755)
    return {**os.environ, "PATH": f"{shim.parent}:{os.environ['PATH']}"}


def test_a_virtual_environment_behind_a_shim(course):
    home = course.folder / "home"
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", home], check=True)
    (next(home.glob("lib/*/site-packages")) / "course_library.py").write_text("")
    (home / "exam.txt").write_text("the instructor's own")
    course.submit("ada.py", pile_player("import course_library"))
    course.submit("bo.py", pile_player(f"open('{home}/exam.txt')"))
    configure(course)
    results = course.grade(env=behind_a_shim(course.folder, home / "bin" / "python3"))
    assert results["ada"]["score"] == 100
    assert results["bo"]["suites"][0]["verdicts"] == {"crash": 1}


def test_a_jdk_in_a_home_folder_behind_a_shim(course):
    jlink = Path(shutil.which("javac")).resolve().with_name("jlink")
    home = course.folder / "home" / "jdk"
    if subprocess.run([jlink, "--add-modules", "jdk.compiler,jdk.zipfs", "--output", home]).returncode != 0:
        pytest.skip("this JDK cannot make a copy of itself")
    check = f'if (!System.getProperty("java.home").equals("{home}")) return;\nBufferedReader input ='
    course.submit("ada.java", JAVA.replace("BufferedReader input =", check))
    configure(course, limits={"time": "10s"})
    assert_full_marks(course, env=behind_a_shim(course.folder, home / "bin" / "javac"))


def test_a_class_that_includes_the_whole_library_builds_alike(course):
    player = "int main() { for (string s; cin >> s;) if (s[0] == 't') cout << 3 << endl; }"
    header = "#include <bits/stdc++.h>\n"
    for name, text in {"a": "", "b": " ", "c": "  ", "twice": header, "wrong": "int x = nothing;"}.items():
        course.submit(f"{name}.cpp", f"{header}{text}\nusing namespace std;\n{player}")
    course.configure({"n": 4}, game="nim")
    results = course.grade()
    assert [entry["score"] for entry in results.values()] == [100, 100, 100, 100, 0]
    assert "nothing" in results["wrong"]["message"]
    assert not list(course.out.rglob("*.gch"))
