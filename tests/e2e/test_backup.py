"""What a server has acknowledged survives backups, restores and a full disk."""

import concurrent.futures
import os
import shutil
import subprocess

import pytest
from helpers import BIN, PERFECT, TAKES_ONE, load_results, run, wait_until
from server import multipart, standings


def test_a_backup_made_during_uploads_has_all_that_came_before_it(serve, tmp_path):
    server = serve("--attempts-an-hour", "1000")
    with concurrent.futures.ThreadPoolExecutor(2) as pool:
        uploads = [
            pool.submit(server.upload, who, f"{PERFECT}# {number}")
            for number in range(60)
            for who in ("ada", "bo")
        ]
        for _ in range(3):
            before = sum(upload.done() for upload in uploads)
            printed = run("backup", "course", "backup", cwd=tmp_path).stderr
            assert int(printed.split("with ")[1].split()[0]) >= before
    run("backup", "course", "backup", cwd=tmp_path)
    assert len(list(tmp_path.glob("backup/attempts/*"))) == 1
    run("grade", "assignment.yaml", "backup", cwd=tmp_path)
    assert (tmp_path / "arbiter-out/sources/ada/player.py").read_text() == server.exported()["ada"]


def test_a_backup_keeps_the_ladder_and_the_deadline_with_no_other_file(serve, tmp_path):
    server = serve("--adjustments", "late.yaml")
    server.upload("ada", PERFECT)
    wait_until(lambda: (row := standings(server, "ada").get("ada")) and row["wins"] + row["losses"] == 12)
    ladder = server.ask("ada", "/ladder").text.partition('id="games"')[2].partition("</ul>")[0]
    run("backup", "course", "backup", cwd=tmp_path)
    server.kill()
    shutil.rmtree(server.out)
    (tmp_path / "late.yaml").unlink()
    (tmp_path / "backup").rename(server.out)
    token = server.tokens["ada"]
    server = serve()
    assert server.result(token, 1)["late"] and server.scores()["ada"] == 50
    assert ladder in server.ask(token, "/ladder").text
    assert server.ask(token, ladder.split('"')[1]).status == 200


def test_a_backup_replaces_nothing_but_its_own_earlier_one(serve, tmp_path):
    server = serve()
    run("backup", "course", "served", cwd=tmp_path)
    (tmp_path / "served/links.csv").touch()
    (tmp_path / "mine/attempts").mkdir(parents=True)
    server.grade()
    refusals = {"served": "has been served", "mine": "did not write", "course/in": "within"}
    for target, words in (refusals | {"results": "results of a run"}).items():
        assert words in run("backup", "course", target, cwd=tmp_path, status=2).stderr
    assert "has no serve.db" in run("backup", "results", "new", cwd=tmp_path, status=2).stderr


def test_a_renewed_link_stays_dead_after_older_rows_are_restored(serve, tmp_path):
    server = serve()
    run("backup", "course", "backup", cwd=tmp_path)
    leaked = server.tokens["ada"]
    server.ask("staff", "/renew", "student=ada")
    server.kill()
    for path in server.out.glob("serve.db*"):
        path.unlink()
    shutil.copy(tmp_path / "backup/serve.db", server.out)
    server.start()
    assert (server.ask(leaked, "/").status, server.ask("ada", "/").status) == (401, 200)


def test_an_attempt_whose_bytes_are_damaged_gets_no_score_and_a_torn_one_is_none(serve):
    server = serve()
    server.upload("ada", TAKES_ONE)
    server.upload("ada", PERFECT)
    server.kill()
    (journal,) = server.out.glob("attempts/*")
    whole = journal.read_bytes()
    journal.write_bytes(whole[:-10])
    assert "restore that from a backup" in server.grade()["ada"]["message"]
    journal.write_bytes(whole + b"\x10\0\0\0" + b"0123456789abcdef" + b"\xff\0\0\0 and no more")
    server.start()
    assert server.upload("bo", PERFECT) == 3 and server.scores() == {"ada": 100, "bo": 100, "cy": 0, "di": 0}


def test_on_a_full_disk_what_is_acknowledged_counts(serve, tmp_path):
    (tmp_path / "course").mkdir()
    trial = "unshare -rm mount -t tmpfs none course".split()
    if subprocess.run(trial, cwd=tmp_path, capture_output=True).returncode:
        pytest.skip("no file system can be mounted here")
    script = 'mount -t tmpfs -o size=12m,mode=700 none course && exec "$@"'
    server = serve(prefix=["unshare", "-rm", "sh", "-c", script, "sh"])
    server.upload("ada", TAKES_ONE)
    server.upload("ada", {"player.py": PERFECT, "book.bin": os.urandom(3_000_000)})
    refused = server.ask(
        "ada", "/api/attempts", **multipart({"player.py": TAKES_ONE, "big": os.urandom(9_000_000)})
    )
    assert refused.status == 503 and server.upload("bo", PERFECT) == 3
    assert "the disk has less than" in server.ask("staff", "/").text
    inside = ["nsenter", "--target", str(server.process.pid), "--user", "--mount"]
    inside += ["--preserve-credentials", f"--wdns={tmp_path}"]
    subprocess.run(
        [*inside, BIN / "arbiter", "grade", "assignment.yaml", "course"], check=True, capture_output=True
    )
    assert [load_results(tmp_path / "arbiter-out")[who]["score"] for who in ("ada", "bo")] == [100, 100]
