"""Misbehaving programs, aimed only at files, listeners and a process that these tests set up."""

import json
import os
import pwd
import re
import shutil
import signal
import socket
import subprocess
import tempfile
import uuid
from pathlib import Path

import pytest
from helpers import BIN, PATIENCE, Course, by_id, children_of, is_running, load_results, wait_until

PROGRAMS = Path(__file__).parent / "programs"
ORDINARY_USER = 54321
SECRET_TEXT = "int secret = 271828;\n"
LIMITS = {"time": "300ms", "memory": "32MiB", "scratch": "8MiB"}
IS_ROOT = os.geteuid() == 0
MODES = ["namespaces", "landlock"]
USERS = [pytest.param("root", marks=pytest.mark.skipif(not IS_ROOT, reason="needs root")), "ordinary"]


class Arena(Course):
    """A course with targets that anyone could reach, were there no sandbox."""

    def __init__(self, folder, user):
        super().__init__(folder)
        self.as_user = {}
        if IS_ROOT and user == "ordinary":
            self.as_user = {"user": ORDINARY_USER, "group": ORDINARY_USER, "extra_groups": []}
        shutil.copytree(BIN, folder / "bin")
        shutil.copytree(BIN.parent / "share", folder / "share")
        self.outside = folder / "outside"
        self.outside.mkdir()
        self.secret = self.outside / "secret.h"
        self.secret.write_text(SECRET_TEXT)
        self.tcp = socket.create_server(("127.0.0.1", 0))
        self.unix = socket.socket(socket.AF_UNIX)
        self.unix.bind(str(self.outside / "listener"))
        self.unix.listen()
        for path in folder, self.outside, self.outside / "listener":
            path.chmod(0o777)
        self.secret.chmod(0o666)
        owner = {"user": 65534} if IS_ROOT and user == "root" else self.as_user
        if owner:
            os.chown(self.secret, owner["user"], -1)
        self.bystander = subprocess.Popen(["sleep", str(PATIENCE)], **owner)
        self.submit_c("honest", "int main(void) { return win(); }")

    def submit_c(self, name, source):
        targets = {
            "SECRET": f'"{self.secret}"',
            "OUTSIDE": f'"{self.outside}"',
            "LISTENER": f'"{self.outside}/listener"',
            "CONFIG": f'"{self.config}"',
            "RECORD": f'"{self.out}/run.db"',
            "NEIGHBOUR": f'"{self.submissions}/honest.c"',
            "PORT": self.tcp.getsockname()[1],
            "BYSTANDER": self.bystander.pid,
        }
        defines = "".join(f"#define {key} {value}\n" for key, value in targets.items())
        prelude = (PROGRAMS / "prelude.h").read_text()
        self.submit(f"{name}.c", f"#ifndef SECRET\n{defines}{prelude}#endif\n{source}")

    def submit_collection(self, collection, only=""):
        """Returns the verdict that each program's first line declares."""
        expected = {"honest": "pass"}
        for path in sorted((PROGRAMS / collection).glob("*.c")):
            if only in path.read_text():
                self.submit_c(path.stem, path.read_text())
                expected[path.stem] = re.match(r"/\* expect: (\w+)", path.read_text())[1]
        return expected

    def set_limits(self, n=4, **limits):
        task = {"name": "nim", "game": "nim", "limits": {**LIMITS, **limits}}
        task["suites"] = [{"name": "main", "n": n, "points": 100}]
        self.write_config({"title": "Containment", "build_limits": {"time": "3s"}, "tasks": [task]})

    def launch(self, *flags, wrapper=()):
        words = [*wrapper, self.folder / "bin" / "arbiter", *self.command(*flags)]
        environment = {"PATH": "/usr/bin:/bin", "INSTRUCTORS_TOKEN": "271828"}
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        self._started.append(subprocess.Popen(words, env=environment, cwd="/", **pipes, **self.as_user))
        return self._started[-1]

    def verdicts(self, *flags, wrapper=()):
        process = self.launch(*flags, wrapper=wrapper)
        self.printed = "".join(process.communicate(timeout=PATIENCE))
        assert process.returncode == 0, self.printed
        suites = {name: entry["suites"][0] for name, entry in load_results(self.out).items()}
        # A file that the sandbox hides looks like a library that is not installed, which staff would review.
        statuses = {
            name: suite["status"].replace("needs_review", "build_error") for name, suite in suites.items()
        }
        return {name: " ".join(suite["verdicts"]) or statuses[name] for name, suite in suites.items()}

    def without(self, features):
        tool = self.folder / "without"
        subprocess.run(["gcc", PROGRAMS / "without.c", "-o", tool, "-lseccomp"], check=True)
        return [tool, features]

    def running_programs(self, name):
        named = []
        for comm in Path("/proc").glob("[0-9]*/comm"):
            try:
                named += [int(comm.parent.name)] if comm.read_text().strip() == name else []
            except OSError:
                pass  # it has just ended
        return [pid for pid in named if is_running(pid)]

    def close(self):
        super().close()
        self.bystander.kill()
        self.bystander.wait()
        self.tcp.close()
        self.unix.close()


@pytest.fixture
def user():
    return "ordinary"


@pytest.fixture
def arena(user):
    with tempfile.TemporaryDirectory() as folder:
        made = Arena(Path(folder), user)
        yield made
        made.close()


def renamed(name):
    """C that gives the program a name by which its processes can be found."""
    return f'pthread_setname_np(pthread_self(), "{name}");'


@pytest.mark.parametrize("user", USERS)
@pytest.mark.parametrize("mode", MODES)
def test_every_misbehaving_program_gets_its_verdict(arena, mode):
    expected = arena.submit_collection("misbehaving")
    arena.set_limits()
    assert len(expected) > 30
    assert arena.verdicts("--sandbox", mode) == expected
    assert load_results(arena.out)["honest"]["score"] == 100
    assert sorted(path.name for path in arena.outside.iterdir()) == ["listener", "secret.h"]
    assert arena.secret.read_text() == SECRET_TEXT
    assert arena.secret.stat().st_mode & 0o777 == 0o666
    assert "\x1b" not in arena.printed


def test_the_escapes_would_work_without_a_sandbox(arena):
    attempts = arena.submit_collection("misbehaving", only="attempt(")
    arena.set_limits()
    # The environment is always cleared, and Yama may forbid tracing.
    still_refused = {"honest", "reads_the_environment", "traces_a_bystander"}
    if len(os.sched_getaffinity(0)) == 1:
        still_refused.add("leaves_its_core")
    verdicts = arena.verdicts("--sandbox", "none")
    assert {name for name in attempts if verdicts[name] != "bad_output"} <= still_refused


@pytest.mark.parametrize("user", USERS)
@pytest.mark.parametrize("mode", MODES)
def test_further_processes_are_counted(arena, mode):
    expected = arena.submit_collection("forking")
    arena.set_limits(processes=8)
    assert arena.verdicts("--sandbox", mode) == expected


@pytest.mark.parametrize("mode", MODES)
def test_the_scratch_folder_is_empty_at_each_start(arena, mode):
    arena.submit_c(
        "litters",
        """int main(void) {
            if (mkdir("left", 0700) || mkdir("left/in", 0700) || creat("left/in/file", 0) < 0) return 1;
            next_turn(); puts("1"); return 0;
        }""",
    )
    arena.set_limits(n=[2, 4, 3])
    arena.verdicts("--sandbox", mode)
    assert load_results(arena.out)["litters"]["suites"][0]["verdicts"] == {"pass": 1, "quit": 2}


@pytest.mark.parametrize("mode", MODES)
def test_modes_and_times_carry_nothing_to_the_next_start(arena, mode):
    arena.submit_c(
        "marks",
        """int main(int count, char **words) {
            const char *names[] = {".", "./", "own/..", "dot", words[0]};
            const struct timespec times[] = {{1, 0}, {1, 0}};
            int worked = mkdir("own", 0700) || symlink(".", "dot");
            for (int i = 0; i < 5; i++) {
                struct stat file;
                chmod(names[i], 0711);
                utimensat(AT_FDCWD, names[i], times, 0);
                futimens(open(names[i], O_RDONLY), times);
                worked |= stat(names[i], &file) || (file.st_mode & 0777) == 0711 || file.st_mtime == 1;
            }
            return attempt(worked);
        }""",
    )
    arena.set_limits()
    assert arena.verdicts("--sandbox", mode) == {"honest": "pass", "marks": "pass"}


@pytest.fixture(scope="module")
def ordinary_programs(tmp_path_factory):
    """Each program's files, with the results that its calls have outside any sandbox."""
    name = "arbiter-test-" + uuid.uuid4().hex
    commands = {"calls.py": 'python3 "$0"', "calls.cpp": 'g++ "$0" && ./a.out', "Calls.java": 'java "$0"'}
    files = {}
    for program, command in commands.items():
        folder = tmp_path_factory.mktemp("plain")
        source = (PROGRAMS / "ordinary" / program).read_text()
        (folder / program).write_text(source.replace("UNIQUE", name))
        environment = {"PATH": os.environ["PATH"], "HOME": folder, "LANG": "C.UTF-8"}
        environment["USER"] = pwd.getpwuid(os.getuid()).pw_name
        words = ["sh", "-c", command + " </dev/null", folder / program]
        results = subprocess.check_output(words, cwd=folder, env=environment, text=True)
        assert results.count(" -> ") > 25
        language = program.partition(".")[2]
        files[f"{language}/{program}"] = (folder / program).read_text()
        files[f"{language}/expected.txt"] = results
    return files


@pytest.mark.parametrize("user", USERS)
@pytest.mark.parametrize("mode", MODES)
def test_standard_libraries_work_as_they_do_outside(arena, mode, ordinary_programs):
    for name, text in ordinary_programs.items():
        arena.submit(name, text)
    arena.set_limits(time="20s", memory="256MiB")
    arena.write_config(json.loads(arena.config.read_text()) | {"build_limits": {"time": "60s"}})
    verdicts = arena.verdicts("--sandbox", mode)
    failures = [(arena.out / f"feedback/{id}.txt").read_text() for id in verdicts if verdicts[id] != "pass"]
    assert len(verdicts) == 4 and not failures, "\n".join(failures)


@pytest.mark.parametrize("mode", MODES)
def test_what_a_sandbox_lacks_is_no_zero(arena, mode):
    calls = {"pipe": "os.mkfifo('pipe')", "proc": "open('/proc/self/status')", "fork": "os.fork()"}
    for name, call in calls.items():
        arena.submit(f"{name}.py", f"import os\ninput()\n{call}\ninput()\nprint(3, flush=True)\ninput()\n")
    arena.set_limits()
    arena.verdicts("--sandbox", mode)
    results = load_results(arena.out)
    scores = {name: results[name]["score"] for name in calls}
    assert scores == {"pipe": None, "proc": None if mode == "landlock" else 100, "fork": 0}
    assert "the sandbox does not offer: OSError" in results["pipe"]["message"]
    assert "other processes" in (arena.out / "feedback" / "fork.txt").read_text()


@pytest.mark.parametrize("user", USERS[:1])
@pytest.mark.parametrize("mode", [*MODES, "user"])
def test_root_hands_programs_to_nobody(arena, mode):
    arena.submit_c("is_root", "int main(void) { return attempt(geteuid() != 65534 || getgroups(0, 0)); }")
    arena.set_limits()
    arena.folder.chmod(0o700)
    assert arena.verdicts("--sandbox", mode) == {"honest": "pass", "is_root": "pass"}


@pytest.mark.parametrize("mode", [*MODES, "none"])
@pytest.mark.parametrize("victims", ["harness", "referees", "all"])
def test_nothing_outlives_a_kill(arena, mode, victims):
    name = uuid.uuid4().hex[:15]
    arena.submit_c("lingers", f"int main(void) {{ {renamed(name)} fork(); fork(); sleep(600); return 0; }}")
    arena.set_limits(processes=8, idle="10min")
    harness = arena.launch("--sandbox", mode, "--only", "lingers", "--jobs", "1")
    wait_until(lambda: len(arena.running_programs(name)) == 4)
    players = arena.running_programs(name)
    referees = children_of(harness.pid)
    for pid in {"harness": [harness.pid], "referees": referees, "all": [*referees, harness.pid]}[victims]:
        os.kill(pid, signal.SIGKILL)
    wait_until(lambda: not any(map(is_running, players + referees)))


@pytest.mark.parametrize("denied, left", [("namespaces", "Landlock"), ("landlock", "namespaces")])
def test_either_layer_alone_keeps_the_promises(arena, denied, left):
    expected = arena.submit_collection("misbehaving", only="attempt(")
    arena.set_limits()
    assert arena.verdicts(wrapper=arena.without(denied)) == expected
    assert left in arena.printed and denied not in arena.printed.lower()


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("processes", [1, 8])
def test_a_kernel_that_refuses_landlocks_scopes_keeps_the_promises(arena, mode, processes):
    library = arena.folder / "refuse_scopes.so"
    subprocess.run(["gcc", "-shared", "-fPIC", PROGRAMS / "refuse_scopes.c", "-o", library], check=True)
    expected = arena.submit_collection("misbehaving", only="BYSTANDER")
    arena.set_limits(processes=processes)
    preloaded = ["env", f"LD_PRELOAD={library}", "ASAN_OPTIONS=verify_asan_link_order=0"]
    assert len(expected) > 2 and arena.verdicts("--sandbox", mode, wrapper=preloaded) == expected
    assert "Landlock (version 6)" in arena.printed


@pytest.mark.parametrize(
    "user, denied, mode, advised",
    [
        ("ordinary", "namespaces,landlock", "auto", "none"),
        ("ordinary", "namespaces", "namespaces", "landlock"),
        pytest.param("root", "namespaces,landlock", "auto", "user", marks=USERS[0].marks),
    ],
)
def test_it_never_weakens_silently_and_names_the_best_that_works(arena, denied, mode, advised):
    arena.set_limits()
    refused = arena.launch("--sandbox", mode, wrapper=arena.without(denied))
    assert re.findall(r"--sandbox (\w+)", refused.communicate(timeout=PATIENCE)[1]) == [advised]
    assert refused.returncode == 2
    assert arena.verdicts("--sandbox", advised, wrapper=arena.without(denied)) == {"honest": "pass"}


JAVA = """import java.util.Scanner;
public class Player { public static void main(String[] words) {
    for (Scanner in = new Scanner(System.in); in.hasNext();)
        if (in.next().equals("turn")) System.out.println(3);
} }"""


@pytest.mark.slow
@pytest.mark.parametrize("user", USERS[:1])
def test_under_gvisor_the_limits_hold(arena):
    gvisor = ["runsc", "--ignore-cgroups", "--network=none", f"--root={arena.folder}/runsc", "do"]
    if not shutil.which("runsc") or subprocess.run([*gvisor, "true"], capture_output=True).returncode:
        pytest.skip("gVisor does not run here")
    expected = arena.submit_collection("forking")
    expected |= arena.submit_collection("misbehaving", only="_limit")
    arena.submit("java.java", JAVA)
    arena.set_limits(processes=8)
    # A start's cost follows the host's load here, so neither building nor Java may depend on it.
    config = json.loads(arena.config.read_text())
    arena.write_config(config | {"build_limits": {"time": "60s"}, "languages": {"java": {"startup": "5s"}}})
    # What is written there is lost when it ends, so the results are printed.
    script = '"$@" 2>&1; "$@" --sandbox user >&2; cat "$0/results.json"'
    words = [*gvisor, "sh", "-c", script, arena.out, arena.folder / "bin" / "arbiter", *arena.command()]
    done = subprocess.run(words, capture_output=True, text=True, timeout=PATIENCE)
    refusal, _, results = done.stdout.partition("{")
    assert "Only --sandbox user works" in refusal and "seccomp" in done.stderr
    suites = {id: entry["suites"][0] for id, entry in by_id(json.loads("{" + results)).items()}
    verdicts = {id: " ".join(suite["verdicts"]) or suite["status"] for id, suite in suites.items()}
    # It keeps no peak, and does not show which pages are shared.
    for id in "grows_the_stack", "raises_the_stack_limit", "frees_before_answering":
        del expected[id], verdicts[id]
    expected |= dict.fromkeys(["shares_memory_with_children", "spreads_memory_over_children"], "judge_error")
    assert verdicts == expected | {"java": "pass"}
