"""Unusual and bad downloads, seen through --dry-run."""

import re
import subprocess
import tarfile
import time
import zipfile
import zlib

import pytest
from downloads import SUITE, as_rar, download, tarred, zipped
from helpers import PERFECT, TAKES_ONE


@pytest.fixture
def look(course):
    """Returns what a dry run says about each id."""
    course.configure(SUITE)

    def look(*flags):
        students = course.run("--dry-run", *flags).stdout.partition("\n\n")[0]
        return {re.split(r" \(|\n", part)[0]: part for part in re.split(r"\n(?! )", students)}

    return look


def test_dry_run_shows_the_class_and_runs_nothing(course, look):
    course.submit("ada/main.py", PERFECT)
    course.submit("ada/.git/HEAD", "ref: refs/heads/main")
    course.submit("bo.tar.gz", tarred({"hw/mine.py": PERFECT.replace("\n", "\r\n")}))
    course.submit("cy.py", TAKES_ONE)
    assert "pile: python, protocol interface, from mine.py" in look()["bo"]
    assert "Identical source (2): ada; bo." in course.run("--dry-run").stdout
    assert (course.out / "sources/bo/mine.py").read_text() == PERFECT
    assert sorted(path.name for path in course.out.iterdir()) == [".arbiter-files", "run.lock", "sources"]

    results = course.grade()
    assert [results[id]["identical_to"] for id in results] == [["bo"], ["ada"], []]
    assert "ada" not in (course.out / "feedback/bo.txt").read_text().split()
    course.submit("cy.py", PERFECT)
    look()
    assert (course.out / "sources/cy/cy.py").read_text() == TAKES_ONE
    assert course.report() == results


@pytest.mark.parametrize(
    "names",
    [
        ["ada_2025_10_final.py", "bo_2025_10_final.py"],
        ["hw_101_500_ada.py", "hw_101_500_bo.py"],
        ["team_1_2_final.py", "group_2_1_final.py"],
        ["ada_007_500_final.py", "bo_008_501_final.py"],
        ["ada_101_500_final.py", "bo.py"],
        ["submission_1/a.py", "submission_2/a.py"],
        ["ada_attempt_2.py", "1-2 - notes - old/a.py"],
    ],
)
def test_plain_names_are_not_taken_for_an_lms(course, look, names):
    for name in names:
        course.submit(name, PERFECT)
    assert sorted(look()) == sorted(name.split("/")[0].removesuffix(".py") for name in names)


def test_every_kind_of_archive_gives_the_same_source(course, look):
    source = course.submit("p.py", PERFECT)
    for name, kind in ("a.7z", "--format=7zip"), ("b.tar.zst", "--zstd"):
        subprocess.run(["cmake", "-E", "tar", "cf", name, kind, "p.py"], cwd=source.parent, check=True)
    course.submit("c.rar", as_rar("p.py", PERFECT))
    course.submit("d.tar.bz2", tarred({"./p.py": PERFECT}, "bz2"))
    course.submit("e.zip", tarred({"p.py": PERFECT}, ""))
    assert list(look()) == list("abcdep")
    assert [path.read_text() for path in course.out.glob("sources/*/p.py")] == [PERFECT] * 6


def test_layout_can_be_named(course, look):
    course.submit("ada_101_500_p.py", PERFECT)
    assert list(look()) == ["101"]
    assert list(look("--layout", "plain")) == ["ada_101_500_p"]
    assert "canvas, moodle" in course.run("--layout", "sakai", status=2).stderr


def test_canvas_numbers_are_dropped_only_where_they_are_canvass(course, look):
    course.configure(SUITE, files=["main*.py", "util.py", "part-*.py"])
    download(
        course,
        {
            "ada_101_900_main-2.py": "import util\n" + PERFECT,
            "ada_101_901_util-1.py": "",
            "LATE_anon_aB3x9_902_part-1.py": PERFECT,
            "cy_103_903_main-1.py": PERFECT,
            "cy_103_904_main-2.py": TAKES_ONE,
            "di_104_text.html": "<p>see my email</p>",
            "latecomer.py": PERFECT,
        },
    )
    found = look()
    assert "files: main.py, util.py" in found["101"]
    assert "files: part-1.py" in found["aB3x9"] and "late" in found["aB3x9"]
    assert "several programs could be meant: main-1.py and main-2.py" in found["103"]
    assert sorted(found) == ["101", "103", "104", "aB3x9", "latecomer"]


def test_folders_that_the_program_or_the_config_names_stay(course, look):
    course.configure(SUITE, files=["q1/*.py"])
    course.submit("ada/q1.zip", zipped({"p.py": PERFECT}))
    course.submit("bo/hw/q1/p.py", PERFECT)
    assert all("from q1/p.py" in text for text in look().values())


def test_blackboard_users_may_have_underscores_and_a_last_attempt_without_files(course, look):
    download(
        course,
        {
            "Hw_1_a_sample_attempt_2025-10-09-10-00-00_p.py": PERFECT,
            "Hw_1_a_sample_attempt_2025-10-10-10-00-00.txt": "Name: Ada Sample (a_sample)\n",
            "Hw_1_b_sample_attempt_2025-10-09-10-00-00_p.py": PERFECT,
        },
    )
    found = look()
    assert list(found) == ["a_sample", "b_sample"]
    assert "from p.py" in found["a_sample"] and "2025-10-10 10:00:00, which has no files" in found["a_sample"]


def test_attempts_whose_dates_cannot_be_read_need_review(course, look):
    download(course, {f"1-7 - Ada Sample - {day} okt 2025 1022/p.py": PERFECT for day in (9, 10)})
    assert "cannot tell which attempt is the latest" in look()["1"]


def test_gradescope_partners_each_get_the_submission_and_are_not_flagged(course, look):
    metadata = "submission_5:\n  :submitters:\n  - :sid: '007'\n  - :sid:\n    :email: b@example.edu\n"
    download(course, {"submission_5/p.py": PERFECT, "submission_metadata.yml": metadata})
    assert list(look()) == ["007", "b@example.edu"]
    assert "Identical" not in course.run("--dry-run").stdout


def test_links_devices_and_paths_that_lead_outside_are_never_written(course, look):
    outside = course.folder / "escaped.py"
    entries = {
        "../../../escaped.py": "x",
        str(outside): "x",
        "up": {"type": tarfile.SYMTYPE, "linkname": str(course.folder)},
        "hard.py": {"type": tarfile.LNKTYPE, "linkname": str(course.config)},
        "device": {"type": tarfile.CHRTYPE},
        "pipe": {"type": tarfile.FIFOTYPE},
    }
    files = {"ada.tgz": tarred({**entries, "p.py": PERFECT}), "bo.tgz": tarred(entries), "cy/p.py": PERFECT}
    download(course, {**files, "../escaped.py": "x", "cy/../ada/p.py": "x", "cy\\..\\..\\escaped.py": "x"})
    found = look()
    assert found["ada"].count("left out, as it is") == len(entries)
    assert "needs_review" in found["bo"]
    written = sorted(str(path.relative_to(course.out)) for path in course.out.glob("sources/*/**/*"))
    assert written == ["sources/ada/p.py", "sources/cy/p.py"]
    assert not list(course.folder.glob("**/escaped.py"))
    assert (course.out / "sources/ada/p.py").read_text() == PERFECT


def with_stated_size(archive, size):
    """The zip file of one entry, stating another size in both of its headers."""
    patched = bytearray(archive)
    for place in 22, archive.rindex(b"PK\1\2") + 24:
        patched[place:place + 4] = size.to_bytes(4, "little")
    return bytes(patched)


def test_each_bad_archive_costs_only_its_student(course, look):
    nested = PERFECT
    for name in ["p.py"] + ["inner.zip"] * 5:
        nested = zipped({name: nested})
    stored = zipped({"p.py": PERFECT}, zipfile.ZIP_STORED)
    locked = bytearray(stored)
    locked[6] = locked[stored.rindex(b"PK\1\2") + 8] = 1
    causes = {
        "deep": (nested, "nested 5 deep"),
        "empty": (b"", "the file is empty"),
        "flipped": (stored.replace(b"chips", b"chops", 1), "damaged"),
        "folders": (zipped({"d/" * 40 + "p.py": PERFECT}), "more than 32 deep"),
        "huge": (with_stated_size(stored, 300 << 20), "256 MiB"),
        "locked": (bytes(locked), "password"),
        "lying": (with_stated_size(zipped({"p.py": b" " * (1 << 20)}), 10), "damaged"),
        "many": (zipped({f"{number}.txt": "" for number in range(5001)}), "5,000 files"),
    }
    for id, (content, _) in causes.items():
        course.submit(f"{id}.zip", content)
    course.submit("good.zip", zipped({"hw\\" + "n" * 300 + ".py": PERFECT}))
    found = look()
    assert "pile: python" in found["good"]
    for id, (_, cause) in causes.items():
        assert "needs_review" in found[id] and cause in found[id]


def rar5(*blocks):
    """Each block is a header's fields, and the data after it."""
    headers = [(bytes([len(fields)]) + fields, data) for fields, data in blocks]
    return b"Rar!\x1a\7\1\0" + b"".join(zlib.crc32(h).to_bytes(4, "little") + h + d for h, d in headers)


def test_an_archive_that_cannot_be_opened_is_named_for_what_it_is(course, look):
    wide = bytearray(zipped({"p.py": PERFECT}))
    wide[8] = wide[wide.rindex(b"PK\1\2") + 10] = 9
    course.submit("wide.zip", bytes(wide))
    key = b"\0\0\x0f" + bytes(range(16))
    course.submit("names.rar", rar5((b"\4\0" + key, bytes(64))))
    cipher = b"\x24\1" + key + bytes(16)
    file = b"\2\3\x25\x20" + b"\4\x14\0" + b"sums" + b"\0\0\4p.py" + cipher
    course.submit("contents.rar", rar5((b"\1\0\0", b""), (file, bytes(range(32))), (b"\5\0\0", b"")))
    found = look()
    for id, cause in ("wide", "Deflate64"), ("names", "password"), ("contents", "password"):
        assert "needs_review" in found[id] and cause in found[id] and "damaged" not in found[id]


def test_a_damaged_entry_of_the_download_costs_only_its_student(course, look):
    whole = zipped({"ada.py": "# intact\n" + PERFECT, "bo.py": PERFECT}, zipfile.ZIP_STORED)
    download(course, {})
    course.submissions.write_bytes(whole.replace(b"intact", b"broken"))
    found = look()
    assert "damaged" in found["ada"] and "pile: python" in found["bo"]
    course.submissions.write_bytes(whole[:-100])
    assert "submissions.zip: cannot read the submissions" in course.run(status=2).stderr


def test_a_rerun_rewrites_only_what_changed_and_prunes_what_has_gone(course):
    course.configure(SUITE)
    download(course, {"ada.py": PERFECT, "bo.py": PERFECT, "cy.py": PERFECT})
    time.sleep(3.1)  # only a file that has been left alone this long is known by its times
    course.run()
    ada, bo = (course.out / f"sources/{id}/{id}.py" for id in ("ada", "bo"))
    written = ada.stat().st_ctime_ns
    bo.write_text(TAKES_ONE)
    assert course.grade()["bo"]["score"] == 100

    download(course, {"ada.py": PERFECT, "bo.py": TAKES_ONE})
    assert course.grade()["bo"]["score"] < 100
    assert ada.stat().st_ctime_ns == written
    assert not (course.out / "sources/cy").exists()
