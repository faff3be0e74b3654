"""The installed product, used by an ordinary user who can see neither the checkout nor the build."""

import json
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest
from helpers import BIN, PATIENCE, ROOT, load_results

BUILD = BIN.parent
pytestmark = pytest.mark.skipif(os.geteuid() != 0, reason="hiding the checkout and changing user need root")

SESSION = """
mount -t tmpfs none "$CHECKOUT" && cd "$HOME" &&
exec setpriv --reuid 54321 --regid 54321 --clear-groups sh -ec '
    arbiter init nim work
    mkdir class
    cp work/students/starters/*.c work/students/starters/*.py class
    mv class/*.c class/ada.c
    mv class/*.py class/bob.py
    arbiter grade work/assignment.yaml class --out graded
    arbiter tournament contest.yaml class --out contest
    printf "ID\\nada\\n" > roster.csv
    arbiter serve work/assignment.yaml --roster roster.csv --out course --listen 127.0.0.1:0 2> log &
    trap "kill $!" EXIT
    until grep -q "Serving at" log; do sleep 0.1; kill -0 $!; done
    api=$(grep -om1 "http://[0-9.:]*" log)/api/attempts
    token="Authorization: Bearer $(sed -n "s|^ada,.*/link/||p" course/links.csv | tr -d "\\r")"
    curl -fsS -H "$token" -F file=@work/samples/perfect.py "$api"
    until grep -qs done attempt.json; do sleep 0.1; curl -fsS -H "$token" "$api/1" > attempt.json; done'
"""


def call(*words, timeout=PATIENCE, **options):
    done = subprocess.run(list(map(str, words)), capture_output=True, text=True, timeout=timeout, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done


@pytest.fixture
def folder():
    with tempfile.TemporaryDirectory() as made:
        os.chmod(made, 0o755)
        yield Path(made)


def install_and_move(folder):
    call("cmake", "--install", BUILD, "--prefix", folder / "first")
    return Path(shutil.move(folder / "first", folder / "moved here"))


def unpack_package(folder):
    call("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", folder / "packed")
    (package,) = (folder / "packed").glob("arbiter_*.deb")
    depends = call("dpkg-deb", "--field", package, "Depends").stdout
    needed = ["libc6", "libseccomp2", "libsqlite3", "libyaml-cpp", "libarchive", "libmicrohttpd"]
    assert all(name in depends for name in needed)
    call("dpkg-deb", "--extract", package, folder / "root")
    return folder / "root" / "usr"


def build_a_clone(folder):
    clone = folder / "clone"
    call("git", "clone", ROOT.as_uri(), clone)
    call("cmake", "-S", clone, "-B", clone / "build", "-DARBITER_TESTS=OFF")
    call("cmake", "--build", clone / "build", "--parallel", len(os.sched_getaffinity(0)), timeout=None)
    call("cmake", "--install", clone / "build", "--prefix", folder / "prefix")
    shutil.rmtree(clone)
    return folder / "prefix"


@pytest.mark.parametrize(
    "install", [install_and_move, unpack_package, pytest.param(build_a_clone, marks=pytest.mark.slow)]
)
def test_an_ordinary_user_needs_only_the_installation(folder, install):
    prefix = install(folder)
    home = folder / "home"
    home.mkdir()
    home.chmod(0o777)
    (home / "contest.yaml").write_text("tasks: [{game: nim, tournament: {n: 5..8, include: [optimal]}}]\n")
    environment = {"PATH": f"{prefix}/bin:/usr/bin:/bin", "HOME": str(home), "CHECKOUT": str(ROOT)}
    call("unshare", "--mount", "sh", "-c", SESSION, env=environment)
    assert {entry["status"] for entry in load_results(home / "graded").values()} == {"graded"}
    assert (home / "graded" / "report" / "index.html").exists()
    standings = json.loads((home / "contest" / "standings.json").read_text())["standings"]
    assert standings[0]["id"] == "ref:optimal"
    assert json.loads((home / "attempt.json").read_text())["result"]["score"] == 70
    for path in "man/man1/arbiter.1", "bash-completion/completions/arbiter", "arbiter/arbiter.schema.json":
        assert (prefix / "share" / path).stat().st_size > 0
