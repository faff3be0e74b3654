"""Projects run as their authors run them."""

import io
import json
import re
import subprocess
import zipfile

import pytest
from downloads import SUITE
from helpers import PERFECT, run

RULE, LOOP = PERFECT[:PERFECT.index("for line")], PERFECT[PERFECT.index("for line"):]
JAVA = """\
package bot;
public class Main {
    public static void main(String[] words) throws Exception {
        String text = new String(Main.class.getResourceAsStream("/terms.txt").readAllBytes());
        int[] terms = java.util.Arrays.stream(text.trim().split(" ")).mapToInt(Integer::parseInt).toArray();
        java.util.Scanner in = new java.util.Scanner(System.in);
        while (in.hasNext()) {
            if (in.next().equals("turn"))
                System.out.println(lib.Rule.take(in.nextInt(), in.nextInt(), terms));
        }
    }
}
"""
JAVA_RULE = """\
package lib;
public class Rule {
    public static int take(int chips, int most, int[] terms) {
        int rest = chips, last = 1;
        for (int term : terms) if (term <= rest) { rest -= term; last = term; }
        return chips <= most ? chips : last <= most ? last : 1;
    }
}
"""
C = """\
#include <stdio.h>
#include <string.h>
int main(void) {
    char line[99];
    int chips, most, terms[] = {TERMS};
    while (fgets(line, sizeof line, stdin)) {
        if (sscanf(line, "turn %d %d", &chips, &most) != 2) continue;
        int rest = chips, last = 1;
        for (int i = 0; i < 5; ++i) if (terms[i] <= rest) rest -= last = terms[i];
#ifdef PLAYS
        printf("%d\\n", chips <= most ? chips : last <= most ? last : 1);
        fflush(stdout);
#endif
    }
}
"""


def notebook(*cells):
    code = [{"cell_type": "code", "source": text.splitlines(keepends=True)} for text in cells]
    return json.dumps({"nbformat": 4, "cells": [{"cell_type": "markdown", "source": ["# Notes"]}, *code]})


def submit_all(course, projects):
    for id, files in projects.items():
        for name, text in files.items():
            course.submit(f"{id}/{name}", text)


def outcomes(course):
    return {id: result["score"] or result.get("message") for id, result in course.grade().items()}


def test_python_projects(course):
    course.configure(SUITE)
    main = "import sys\nfrom {} import smallest_zeckendorf_term\n" + LOOP
    projects = {
        "package": {
            "README.md": "python -m bot",
            "bot/__init__.py": "",
            "bot/__main__.py": main.format(".random"),
            "bot/random.py": "import random\nrandom.seed(1)\n" + RULE,
        },
        "src": {"pyproject.toml": "", "src/bot/cli.py": main.format("bot.rule"), "src/bot/rule.py": RULE},
        "lone-package": {"__init__.py": "", "play.py": main.format(".rule"), "rule.py": RULE},
        "notebook": {"Untitled.ipynb": notebook("%matplotlib inline\n!pip list\n" + RULE, "%%time\n" + LOOP)},
        "as-text": {"player.py.txt": PERFECT},
        "two-copies": {"player.py": PERFECT, "old/final.py": PERFECT},
    }
    submit_all(course, projects)
    assert outcomes(course) == dict.fromkeys(projects, 100)


def test_notebooks_run_as_in_ipython(course):
    course.configure(SUITE)
    firsts = {
        "shell": "here = !pwd\n!pip install numpy",
        "bare-pip": "pip install numpy",
        "bare-cd": "cd /content",
        "bracket": 'LEFT = "("\n%matplotlib inline',
        "help": "len?",
        "display": "display(5)",
        "captured": "%%capture\n!pip install numpy\nprint('not a move')",
        "timed": "%time one = 1\ntwo = %time one + 1\nassert two == 2",
        "text": "%%writefile notes.txt\nIt's a plan.",
        "bash": "%%bash\necho it\\'s $HOME",
    }
    future = "from __future__ import annotations\n"
    projects = {id: {"a.ipynb": notebook(first, future + RULE, LOOP)} for id, first in firsts.items()}
    uses_rule = "import sys\nfrom rule import *\n" + LOOP
    projects |= {
        "writes-module": {"a.ipynb": notebook("%%writefile rule.py\n" + RULE, uses_rule)},
        "writes-program": {"a.ipynb": notebook("%%writefile a.py\n" + RULE, "%%writefile -a a.py\n" + LOOP)},
        "reads-its-file": {
            "a.ipynb": notebook("%%file n.txt\n7", "assert int(open('n.txt').read()) == 7", PERFECT)
        },
        "python3": {
            "a.ipynb": notebook(PERFECT)[:-1] + ', "metadata": {"kernelspec": {"language": "python3"}}}'
        },
    }
    submit_all(course, projects | {"needs-shell": {"a.ipynb": notebook("at = !pwd\nat[0]", PERFECT)}})
    results = course.grade()
    assert results.pop("needs-shell")["status"] == "needs_review"
    assert {id: result["score"] for id, result in results.items()} == dict.fromkeys(projects, 100)


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return data.getvalue()


def test_nothing_that_a_program_uses_is_dropped_or_unpacked(course):
    course.configure(SUITE)
    projects = {
        re.sub(r"\W", "", name): {"player.py": f"open({name!r}).read()\n" + PERFECT, name: "7"}
        for name in [".weights", ".cache/table", "book.png", "notes.md", "table.bak", "model.obj"]
    }
    projects |= {
        "model": {
            "player.py": "import zipfile\nzipfile.ZipFile('model' + '.zip').read('data')\n" + PERFECT,
            "model.zip": zipped({"data": "7"}),
        },
        "zipped-folder": {
            "player.py": "import os\nopen(os.path.join('data', 'n'))\n" + PERFECT,
            "data.zip": zipped({"data/n": "7"}),
        },
        "venv": {
            "project/player.py": PERFECT,
            "project/pyvenv.cfg": "home = /usr/bin",
            "project/bin/activate_this.py": "input()",
            "project/lib/python3.11/site-packages/pip/__main__.py": "input()",
        },
        "modules": {"main.py": PERFECT} | {f"m{n}.py": f"N = {n}" for n in range(60)},
    }
    submit_all(course, projects)
    assert outcomes(course) == dict.fromkeys(projects, 100)


def test_java_resources_and_jars(course):
    course.configure(SUITE)
    (course.folder / "Rule.java").write_text(JAVA_RULE)
    subprocess.run("javac -d . Rule.java && jar cf rule.jar lib", shell=True, cwd=course.folder, check=True)
    jar, terms = (course.folder / "rule.jar").read_bytes(), "8 5 3 2 1"
    source = {"src/main/java/bot/Main.java": JAVA, "src/main/resources/terms.txt": terms}
    projects = {
        "plain": {"bot/Main.java": JAVA, "terms.txt": terms, "lib/rule.jar": jar},
        "maven": {"pom.xml": "<project/>", **source, "src/main/java/lib/Rule.java": JAVA_RULE},
        "gradle": {"build.gradle": "", **source, "libs/rule.jar": jar},
    }
    submit_all(course, projects)
    assert outcomes(course) == dict.fromkeys(projects, 100)


def test_a_makefile_is_used_where_the_plain_build_fails_or_never_moves(course):
    course.configure(SUITE, limits={"idle": "200ms"})
    makefile = "bot: bot.c\n\tgcc -DPLAYS -DTERMS=8,5,3,2,1 -o bot bot.c\n"
    projects = {
        "fails": {"bot.c": C, "Makefile": makefile},
        "never-moves": {"bot.c": C.replace("{TERMS}", "{8, 5, 3, 2, 1}"), "makefile": makefile},
        "needs-none": {
            "bot.c": "#define PLAYS\n#define TERMS 8,5,3,2,1\n" + C,
            "Makefile": "all:\n\tfalse\n",
        },
    }
    submit_all(course, projects)
    assert outcomes(course) == dict.fromkeys(projects, 100)
    assert "Keeping 3 suite results" in course.run().stderr


@pytest.mark.parametrize("library, status", [("decimal", 0), ("no_such_solver", 2)])
def test_libraries_are_checked_before_anything_is_graded(course, library, status):
    task = {"game": "fibonacci-nim", "suites": [SUITE]}
    course.write_config({"libraries": {"python": [library]}, "tasks": [task]})
    course.submit("ada.py", PERFECT)
    said = run(*course.command(), status=status).stderr
    assert (library in said, course.out.exists()) == (status == 2, status == 0)
