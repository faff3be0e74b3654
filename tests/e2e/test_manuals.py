"""Help, the man page, completion and the config's schema."""

import json
import os
import re
import subprocess

import jsonschema
import pytest
import yaml
from helpers import BIN, PERFECT, ROOT, run

COMMANDS = (
    "grade tournament report rate check verify replay play solve init kit gradescope serve backup doctor"
).split()
SCHEMA = json.loads((BIN.parent / "share" / "arbiter" / "arbiter.schema.json").read_text())


def complete(*words):
    script = 'source "$0"; COMP_WORDS=(arbiter "$@"); COMP_CWORD=$#; _arbiter; echo "${COMPREPLY[@]}"'
    return subprocess.check_output(
        ["bash", "-c", script, BIN.parent / "arbiter.bash", *words], text=True
    ).split()


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_an_example_and_its_flags_complete(command):
    printed = run(command, "--help").stdout
    assert f"arbiter {command}" in printed.partition("Example:")[2]
    assert set(re.findall(r"^  (--[a-z-]+)", printed, re.MULTILINE)) - {"--help"} == set(
        complete(command, "--")
    ) - {"--help"}


def test_commands_and_values_complete():
    assert complete("")[:-2] == COMMANDS
    assert complete("init", "fib") == ["fibonacci-nim"]
    assert complete("report", "out", "--format", "j") == ["json", "junit"]


def test_the_man_page_is_sound_and_names_every_command():
    page = subprocess.run(
        ["groff", "-man", "-Tascii", "-P-cbou", "-ww", BIN.parent / "arbiter.1"],
        capture_output=True,
        text=True,
    )
    assert page.stderr == ""
    assert all(f"arbiter {command}" in page.stdout for command in COMMANDS)


def test_no_color_leaves_a_terminal_without_colours(course):
    course.submit("ada.py", PERFECT)
    course.configure({"n": "4..9"})
    ours, theirs = os.openpty()
    words = [BIN / "arbiter", *course.command()]
    subprocess.run(
        words, stdout=theirs, stderr=theirs, env={**os.environ, "NO_COLOR": "1", "TERM": "xterm"}, check=True
    )
    shown = os.read(ours, 65536)
    assert b"ada" in shown and not re.search(rb"\x1b\[[0-9;]*m", shown)


@pytest.mark.parametrize("config", sorted(ROOT.glob("configs/*.yaml")), ids=lambda path: path.stem)
def test_the_schema_accepts_every_shipped_config(config):
    jsonschema.validate(yaml.safe_load(config.read_text()), SCHEMA)


@pytest.mark.parametrize(
    "suite",
    [{"pionts": 1}, {"scoring": "x"}, {"limits": {"time": 1}}, {"limits": {"memory": "1s"}}, {"repeat": 0}],
)
def test_the_schema_refuses_what_arbiter_refuses(course, suite):
    course.submit("ada.py", PERFECT)
    course.configure({"n": 4, **suite})
    course.run(status=2)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(json.loads(course.config.read_text()), SCHEMA)


def keys_that_the_reader_knows(course, config):
    """The config has the key ????????, so the reader's error lists those that it takes in that place."""
    course.config.write_text(config)
    error = run("doctor", "--config", course.config, status=2).stderr
    return set(error.partition("expected one of ")[2].strip().split(", "))


def test_the_schema_knows_every_key_that_the_reader_knows(course):
    odd = '{"????????": 1}'
    judge = "judge: {program: a, convention: kattis}"
    tasks = [
        odd,
        *(f"{{game: nim, {key}: {odd}}}" for key in ("limits", "tournament")),
        *(f"{{game: nim, tournament: {{{key}: {odd}}}}}" for key in ("sprt", "points")),
        f"{{game: own, rules_program: {odd}}}",
        f"{{judge: {odd}}}",
        *(
            f"{{{kind}, suites: [{odd}]}}"
            for kind in ("game: nim", "puzzle: zebra", "puzzle: course-schedule", judge)
        ),
    ]
    known = set()
    for config in [odd, f"languages: {{c: {odd}}}", *(f"tasks: [{task}]" for task in tasks)]:
        known |= keys_that_the_reader_knows(course, config)
    assert len(known) > 30
    assert {key for key in known if f'"{key}":' not in json.dumps(SCHEMA)} == set()


PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *ROOT.glob("docs/**/*.md")]


def links_in(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#\s]*)#?([^)\s]*)\)", page.read_text()):
        yield (page.parent / path).resolve() if path else page, anchor


def test_every_link_in_the_manual_leads_somewhere_and_the_contents_have_every_page():
    for page in PAGES:
        for target, anchor in links_in(page):
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.M) if anchor else [""]
            anchors = [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
            assert target.exists() and anchor in anchors, (page, target, anchor)
    assert {target for target, _ in links_in(ROOT / "docs/README.md")} == set(ROOT.glob("docs/*/*.md"))


def test_every_flag_that_the_manual_gives_a_command_is_one_of_its_own():
    flags = {command: complete(command, "--") + ["--help"] for command in COMMANDS}
    for page in PAGES:
        for command, rest in re.findall(rf"\barbiter ({'|'.join(COMMANDS)})\b([^`\n|]*)", page.read_text()):
            assert set(re.findall(r" (--[a-z-]+)", rest)) <= set(flags[command]), (page, rest)
