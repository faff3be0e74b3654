"""The autograder zip, unpacked and run as Gradescope does it: as root, with no user namespaces."""

import json
import os
import shutil
import subprocess
import tempfile
import zipfile
from pathlib import Path

import pytest
from engines import GUESS, HALVES, set_up
from helpers import PATIENCE, ROOT, TAKES_ONE, Course, pile_player, run

pytestmark = pytest.mark.skipif(os.geteuid() != 0, reason="Gradescope runs an autograder as root")
SUBTLE = pile_player("if chips == 20: take = 1")


class Service(Course):
    def __init__(self, folder, engine=None):
        super().__init__(folder)
        folder.chmod(0o755)
        self.root = folder / "autograder"
        self.environment = {"PATH": "/usr/bin:/bin", "AUTOGRADER_ROOT": str(self.root)}
        self.configure(
            {"n": "4..30", "points": 70}, {"name": "secret", "n": "4..30", "points": 30, "hidden": True}
        )
        if engine:
            set_up(self, engine, {"average": 9, "games": 10, "hidden": True})
        run("gradescope", self.config, "--out", folder / "autograder.zip")
        # This drops the files' modes, as some unpackers do.
        zipfile.ZipFile(folder / "autograder.zip").extractall(self.root / "source")
        subprocess.run(["bash", self.root / "source" / "setup.sh"], env=self.environment, check=True)
        subprocess.run(
            ["gcc", ROOT / "tests/e2e/programs/without.c", "-o", folder / "without", "-lseccomp"], check=True
        )

    def autograde(self, files, denied="namespaces"):
        for name in "submission", "results":
            shutil.rmtree(self.root / name, ignore_errors=True)
            (self.root / name).mkdir()
        for name, text in files.items():
            (self.root / "submission" / name).write_text(text)
        words = [self.folder / "without", denied, "bash", self.root / "source" / "run_autograder"]
        self.staff_output = subprocess.check_output(words, env=self.environment, text=True, timeout=PATIENCE)
        return json.loads((self.root / "results" / "results.json").read_text())


@pytest.fixture(scope="module")
def service():
    with tempfile.TemporaryDirectory() as folder:
        yield Service(Path(folder))


def total(results):
    return results.get("score")


@pytest.mark.parametrize("denied", ["namespaces", "namespaces,landlock"])
def test_it_gives_the_score_that_grade_gives(service, denied):
    service.submit("ada.py", SUBTLE)
    results = service.autograde({"player.py": SUBTLE}, denied)
    assert 0 < total(results) < 100
    assert total(results) == pytest.approx(service.grade()["ada"]["score"])
    assert [test["visibility"] == "visible" for test in results["tests"]] == [True, False]
    assert ("neither namespaces nor Landlock" in service.staff_output) == ("landlock" in denied)


def test_with_no_layer_the_program_reaches_neither_the_config_nor_the_result(service):
    (service.root / "submission_metadata.json").write_text("{}")
    targets = [
        (f"{service.root}/submission_metadata.json", "r"),
        (f"{service.root}/source/assignment/assignment.yaml", "r"),
        (f"{service.root}/results/results.json", "a"),
    ]
    tries = f"""
for path, mode in {targets}:
    try:
        open(path, mode)
        take = 0
    except PermissionError:
        pass
"""
    assert total(service.autograde({"player.py": pile_player(tries)}, "namespaces,landlock")) == 100


def test_it_reads_source_in_other_encodings_with_its_own_libraries(service):
    service.autograde({})
    (service.root / "submission" / "player.py").write_text(pile_player(), encoding="utf-16")
    subprocess.run(["bash", service.root / "source" / "run_autograder"], env=service.environment, check=True)
    assert total(json.loads((service.root / "results" / "results.json").read_text())) == 100


@pytest.mark.parametrize(
    "files, score, words",
    [
        ({"player.c": "int main( {"}, 0, "player.c"),
        ({"a.py": TAKES_ONE, "b.py": SUBTLE}, None, "b.py"),
        ({}, 0, "missing"),
    ],
    ids=["does not build", "two programs", "empty"],
)
def test_there_is_always_a_result(service, files, score, words):
    results = service.autograde(files)
    assert total(results) == score
    assert words in json.dumps(results)


def test_an_engine_travels_in_the_zip():
    with tempfile.TemporaryDirectory() as folder:
        service = Service(Path(folder), GUESS)
        service.submit("ada.py", HALVES)
        score = total(service.autograde({"player.py": HALVES}))
        assert 0 < score == pytest.approx(service.grade()["ada"]["score"])


def test_points_that_it_could_never_give_are_refused(course):
    course.configure({"n": 4}, tournament={"n": 4, "include": ["random"], "points": {"beat": {"random": 10}}})
    assert "tournament" in run("gradescope", course.config, "--out", course.folder / "a.zip", status=2).stderr
