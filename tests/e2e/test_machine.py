"""What the machine does is never a grade, and no result outlives what it rested on."""

import errno
import json
import os
import resource
import shutil
import signal
import subprocess
from contextlib import suppress
from pathlib import Path

import pytest
from helpers import PATIENCE, PERFECT, children_of, is_sanitized, load_results, pile_player, run, wait_until

C_PLAYER = r"""
#include <stdio.h>
int main(void) {
    char line[99];
    int chips, most;
    FIRST;
    while (fgets(line, sizeof line, stdin))
        if (sscanf(line, "turn %d %d", &chips, &most) == 2) {
            printf("%d\n", chips <= most ? chips : 1);
            fflush(stdout);
        }
}
"""
ECHO = "import sys\nsys.stderr.write(sys.stdin.read())\n"


def descendants(pid, word):
    found = []
    for child in children_of(pid):
        with suppress(OSError):
            found += [child] if word in Path(f"/proc/{child}/cmdline").read_bytes() else []
        found += descendants(child, word)
    return found


def kill_each(process, word, number, most):
    """Sends the signal to the first `most` of the run's processes whose command holds the word."""
    killed = set()
    while process.poll() is None and len(killed) < most:
        for pid in set(descendants(process.pid, word)) - killed:
            with suppress(ProcessLookupError):
                os.kill(pid, number)
            killed.add(pid)
    return process.wait(PATIENCE)


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGTERM, signal.SIGSTOP])
def test_a_player_that_the_machine_kills_is_played_again(course, number):
    course.submit("ada.py", pile_player("time.sleep(0.6 if chips == start else 0)"))
    course.configure({"n": 4})
    assert kill_each(course.start(), b"-B\0/", number, 99) == 3
    ada = load_results(course.out)["ada"]
    assert (ada["status"], ada["score"]) == ("judge_error", None)
    assert "neither it nor Arbiter" in ada["message"]
    assert kill_each(course.start(), b"-B\0/", number, 1) == 0
    assert load_results(course.out)["ada"]["score"] == 100


def test_a_java_player_that_the_machine_ends_is_played_again(course):
    source = """public class Player { public static void main(String[] words) throws Exception {
        for (var in = new java.util.Scanner(System.in); in.hasNext();)
            if (in.next().equals("turn")) { Thread.sleep(900); System.out.println(in.nextInt() % 3); } } }"""
    course.submit("Player.java", source)
    course.configure({"n": 4}, limits={"time": "5s"})
    process = course.start()
    (java,) = wait_until(lambda: descendants(process.pid, b"-Xss"))
    wait_until(lambda: len(os.listdir(f"/proc/{java}/task")) > 8)  # by now it would have set its handlers
    os.kill(java, signal.SIGTERM)
    assert process.wait(PATIENCE) == 0 and load_results(course.out)["Player"]["score"] == 100


def test_a_game_that_is_broken_off_counts_only_if_it_repeats_its_moves(course):
    """It has thrown the game away when it is killed, and would now play well."""
    sign = course.folder / "thrown"
    throws = f"""\
        if chips == 9 and not os.path.exists({str(sign)!r}): take, thrown = 2, True
        if chips < 9 and "thrown" in dir():
            open({str(sign)!r}, "w").write(str(os.getpid()))
            time.sleep(0.9)"""
    course.submit("ada.py", pile_player(throws))
    course.configure({"n": 9})
    process = course.start("--sandbox", "none")
    os.kill(int(wait_until(lambda: sign.exists() and sign.read_text())), signal.SIGKILL)
    assert process.wait(PATIENCE) == 3
    ada = course.grade("--sandbox", "none", status=3)["ada"]
    assert ada["score"] is None and "did not repeat its moves" in ada["message"]


@pytest.mark.parametrize("sandbox", ["namespaces", "landlock", "none"])
def test_a_player_that_kills_itself_has_crashed(course, sandbox):
    course.submit("kills.py", pile_player("os.kill(os.getpid(), 9)"))
    course.submit("raises.py", pile_player("import signal; signal.raise_signal(15)"))
    timer = "timer_t t; timer_create(0, &(struct sigevent){.sigev_signo = 9}, &t);"
    timer += "timer_settime(t, 0, &(struct itimerspec){.it_value.tv_nsec = 1}, 0); pause()"
    course.submit("timer.c", "#include <signal.h>\n#include <time.h>\n" + C_PLAYER.replace("FIRST", timer))
    course.configure({"n": 4})
    for result in course.grade("--sandbox", sandbox).values():
        assert result["suites"][0]["verdicts"] == {"crash": 1}


def test_a_killed_compiler_is_a_judge_error_and_is_not_remembered(course):
    course.submit("ada.cpp", "#include <regex>\n" + C_PLAYER.replace("FIRST", 'std::regex slow("a")'))
    course.configure({"n": 4})
    assert kill_each(course.start(), b"/cc1plus\0", signal.SIGKILL, 99) == 3
    ada = load_results(course.out)["ada"]
    assert (ada["status"], ada["score"]) == ("judge_error", None)
    course.submit("forger.c", '#error gcc: fatal error: Killed signal terminated program cc1\n')
    results = course.grade()
    assert (results["ada"]["score"], results["forger"]["status"]) == (100, "build_error")


@pytest.mark.parametrize(
    "name, source, limit, value, flag",
    [
        ("ada.cpp", C_PLAYER.replace("FIRST", ""), resource.RLIMIT_FSIZE, 500_000, "-Hf"),
        ("ada.py", "table = bytearray(200 << 20)\n" + PERFECT, resource.RLIMIT_AS, 200 << 20, "-Hv"),
    ],
    ids=["linker", "player"],
)
def test_a_ulimit_is_named_and_gives_no_grade(course, name, source, limit, value, flag):
    if limit == resource.RLIMIT_AS and is_sanitized():
        pytest.skip("the sanitizers themselves need more address space")
    course.submit(name, source)
    course.configure({"n": 4})
    course.run(status=3, preexec_fn=lambda: resource.setrlimit(limit, (value, value)))
    ada = load_results(course.out)["ada"]
    assert (ada["status"], ada["score"]) == ("judge_error", None) and f"ulimit {flag}" in ada["message"]
    assert course.grade()["ada"]["score"] == 100


def test_words_about_the_machine_do_not_excuse_a_crash(course):
    words = f"{os.strerror(errno.ENOSPC)}; out of memory; file too large"
    course.submit("ada.py", f"raise SystemExit({words!r})")
    course.configure({"n": 4})
    assert course.grade("--sandbox", "landlock")["ada"]["suites"][0]["verdicts"] == {"crash": 1}


def configure_python(course, **python):
    task = {"game": "fibonacci-nim", "suites": [{"n": 4, "points": 100}]}
    course.write_config({"languages": {"python": python}, "tasks": [task]})


def test_installing_a_library_mends_the_zeros(course):
    subprocess.run(["/usr/bin/python3", "-m", "venv", "--without-pip", course.folder / "env"], check=True)
    configure_python(course, tool="env/bin/python3")
    course.submit("ada.py", "import course_library\n" + PERFECT)
    assert course.grade()["ada"]["score"] != 100
    assert "Playing" not in course.run().stderr
    (next(course.folder.glob("env/lib/*/site-packages")) / "course_library.py").write_text("")
    assert course.grade()["ada"]["score"] == 100


def test_a_change_to_the_tool_or_to_what_it_may_read_plays_again(course):
    data = course.folder / "data"
    data.mkdir()
    (data / "take").write_text("2")
    course.submit("ada.py", pile_player(f"take = int(open('{data}/take').read()) if chips == 4 else take"))
    configure_python(course)
    assert course.grade()["ada"]["suites"][0]["verdicts"] == {"crash": 1}
    configure_python(course, readable=["data"])
    assert course.grade()["ada"]["suites"][0]["verdicts"] == {"outplayed": 1}
    (data / "take").write_text("1")
    assert course.grade()["ada"]["score"] == 100

    tool = course.folder / "cc"
    course.submit("ada.py", "").unlink()
    course.submit("bob.c", C_PLAYER.replace("FIRST", "if (FLAG) return 1"))
    config = json.loads(course.config.read_text())
    course.write_config({**config, "languages": {"c": {"tool": "./cc"}}})
    for flag, score in (1, None), (0, 100):
        tool.write_text(f'#!/bin/sh\nexec {shutil.which("gcc")} -DFLAG={flag} "$@"\n')
        tool.chmod(0o755)
        assert course.grade()["bob"]["score"] == score


def test_force_plays_again_what_the_record_has(course):
    course.submit("ada.py", PERFECT)
    course.submit("bob.py", PERFECT + "# Bob's\n")
    course.configure({"n": "4..6"}, tournament={"n": 4, "include": ["optimal"]})
    tournament = ["tournament", *course.command()[1:]]
    course.run()
    run(*tournament)
    assert "Playing" not in course.run().stderr + run(*tournament).stderr
    assert "Playing 3 games" in course.run("--force", "--only", "bob").stderr
    assert "Playing 6 games" in course.run("--force").stderr
    assert "Playing 4 games" in run(*tournament, "--force", "--only", "bob").stderr
    assert "Playing 6 games" in run(*tournament, "--force").stderr
    assert [result["score"] for result in load_results(course.out).values()] == [100, 100]


def test_every_suite_draws_from_the_secret(course):
    course.submit("ada.py", ECHO)

    def instances(**secret):
        suites = [{"name": "shown", "variants": 1}, {"name": "kept", "variants": 1, "hidden": True}]
        course.write_config({**secret, "tasks": [{"puzzle": "zebra", "suites": suites}]})
        shutil.rmtree(course.out, ignore_errors=True)
        course.run()
        replays = (run("replay", course.out, f"ada/zebra/{name}/1").stdout for name in ("shown", "kept"))
        return [replay.partition("stderr:")[2] for replay in replays]

    runs = [instances(), instances(secret="one phrase"), instances(secret="another")]
    assert len({instance for drawn in runs for instance in drawn}) == 6
    assert instances(secret="one phrase") == runs[1]


def test_hidden_openings_and_opponents_differ_from_the_visible_ones(course):
    course.submit("ada.py", "exit(1)")
    suite = {"openings": {"count": 1, "moves": 8}, "opponent": "greedy", "expect": "win"}
    course.configure(suite, {**suite, "name": "kept", "hidden": True}, game="connect-four")
    shown, kept = (suite["first_failure"]["message"] for suite in course.grade()["ada"]["suites"])
    assert shown != kept


def test_init_draws_a_secret_and_keeps_it_from_students(tmp_path):
    secrets = set()
    for name in "ab":
        run("init", "nim", tmp_path / name)
        secret = (tmp_path / name / "assignment.yaml").read_text().partition('secret: "')[2][:32]
        assert not any(secret in path.read_text() for path in (tmp_path / name).glob("students/**/*.*"))
        secrets.add(secret)
    assert len(secrets) == 2


@pytest.mark.parametrize("sandbox", ["namespaces", "landlock"])
def test_honest_habits_earn_the_same_in_both_sandboxes(course, sandbox):
    name = f"/tmp/{course.folder.name}-{os.getpid()}"
    habits = {
        "pool": "import multiprocessing\nwith multiprocessing.Pool(2) as pool: pool.map(abs, [1])",
        "threads": "from multiprocessing.pool import ThreadPool\nThreadPool(2).map(abs, [1])",
        "tempfile": "import tempfile\ntempfile.NamedTemporaryFile()",
        "tmp": f"import os\nos.makedirs('{name}/a')\nopen('{name}/a/b', 'w').write('x')\n"
        f"os.rename('{name}/a/b', '{name}/c')\nassert open('{name}/c').read() == 'x'",
        "beside": "open(__file__ + '.cache', 'w')",
        "prompt": "print('Your move:', flush=True)",
    }
    for habit, code in habits.items():
        course.submit(f"{habit}.py", f"{code}\n{PERFECT}")
    course.submit("reads-all.py", PERFECT.replace("in sys.stdin", "in sys.stdin.readlines()"))
    course.submit("static.c", C_PLAYER.replace("FIRST", f'if (!tmpfile() || !fopen("{name}", "w")) return 1'))
    course.configure({"n": 4}, limits={"processes": 8, "time": "5s"})
    scores = {habit: result["score"] for habit, result in course.grade("--sandbox", sandbox).items()}
    advice = {"beside": "own folder is read-only", "prompt": "to stderr", "reads-all": "does not end until"}
    failures = {"beside": None, "prompt": 0, "reads-all": 0}  # the first ends before it reads a position
    assert scores == dict.fromkeys([*habits, "static"], 100) | failures
    for habit, words in advice.items():
        assert words in (course.out / "feedback" / f"{habit}.txt").read_text()
    assert not os.path.lexists(name)


def start_a_slow_run(course):
    course.submit("ada.py", pile_player("time.sleep(0.05 if chips == start else 0)"))
    course.configure({"n": "4..60"}, fresh_process=True)
    process = course.start()
    wait_until(lambda: descendants(process.pid, b"-B\0/"))
    return process


@pytest.mark.parametrize("vanish", ["rm -r out", "mv out elsewhere"])
def test_an_output_folder_that_vanishes_stops_the_run(course, vanish):
    process = start_a_slow_run(course)
    subprocess.run(vanish.split(), cwd=course.folder)
    assert "was removed or moved during the run" in process.communicate(timeout=PATIENCE)[1]
    assert process.returncode == 3 and not (course.out / "grades.csv").exists()


def remove_programs(course):
    shutil.rmtree(course.out / "programs")


def remove_programs_files(course):
    for path in (course.out / "programs").glob("*/**/*.py"):
        path.unlink()


@pytest.mark.parametrize("remove", [remove_programs, remove_programs_files])
def test_a_program_whose_files_vanish_gets_no_grade(course, remove):
    process = start_a_slow_run(course)
    remove(course)
    process.communicate(timeout=PATIENCE)
    assert (process.returncode, load_results(course.out)["ada"]["score"]) == (3, None)
    assert course.grade()["ada"]["score"] == 100


def test_a_build_that_leaves_no_file_is_not_made_for_ever(course):
    course.submit("ada/main.c", "int main(void) { return missing(); }")
    course.submit("ada/Makefile", "all:\n\tfind . -mindepth 1 -delete\n")
    course.configure({"n": 4})
    assert not course.grade()["ada"]["score"]


def test_a_program_that_lost_files_between_runs_is_built_again(course):
    course.submit("ada.py", PERFECT)
    course.configure({"n": 4})
    course.grade()
    remove_programs_files(course)
    course.configure({"n": 6})
    assert course.grade()["ada"]["score"] == 100


@pytest.mark.parametrize("kept", [10, 5000, 20_000])
def test_a_damaged_record_is_refused_with_a_remedy(course, kept):
    course.submit("ada.py", PERFECT)
    course.configure({"n": 4})
    course.grade()
    record = course.out / "run.db"
    damaged = record.read_bytes()[:kept].ljust(record.stat().st_size, b"?")
    record.write_bytes(damaged)
    for refusal in course.run(status=2), run("report", course.out, status=2):
        assert "run.db is damaged" in refusal.stderr and "move it aside" in refusal.stderr
    assert record.read_bytes() == damaged
    record.rename(course.folder / "aside.db")
    assert course.grade()["ada"]["score"] == 100
