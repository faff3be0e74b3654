"""A running `arbiter serve`, and requests to it."""

import csv
import http.client
import json
import re
import subprocess

from helpers import BIN, PATIENCE, load_results, pile_player, run, wait_until

CONFIG = """\
title: Piles <i>
secret: sesame
statement: task.md
players: {boss: {program: boss.py}}
tasks:
  - name: pile
    game: fibonacci-nim
    suites:
      - {name: open, n: 4..12, points: 60}
      - {name: closed-book, n: 20, points: 40, hidden: true}
    tournament: {n: 9..11, include: [random, boss]}
"""
ROSTER = """\
ID,Name,Email,Group
ada,Ada <b>Sample,ada@example.edu,
bo,Bo Sample,,
cy,Cy Sample,,Owls
di,Di Sample,,Owls
"""
LATE = "late: {due: %s 23:59 Europe/Sofia, per_day: 10%%, cap: 50%%}"
NOISY = "print('{}', file=sys.stderr)"
FILES = {"assignment.yaml": CONFIG, "roster.csv": ROSTER, "task.md": "Take the <last> chip.",
         "boss.py": pile_player(NOISY.format("the boss thinks")), "late.yaml": LATE % "2020-01-10"}


COURSE = """\
title: A <term>
time_zone: Europe/Sofia
roster: roster.csv
staff:
  - {id: kim, name: Kim Sample, role: instructor}
  - {id: lee, role: ta}
  - {id: max, role: ta}
late: {per_day: 10%, cap: 30%}
assignments:
  - {name: piles, config: piles.yaml, due: 2200-01-01, weight: 30}
  - {name: essay, config: essay.yaml, due: 2200-01-01 12:00, weight: 70, upload_limit: 20MiB}
"""
ESSAY = """\
title: Essay
tasks:
  - {name: report, manual: true, files: "*.txt", rubric: {Analysis: 6, Style: 4, No sources: -1}}
"""
TERM = {"course.yaml": COURSE, "piles.yaml": CONFIG, "essay.yaml": ESSAY}


def standings(server, who, of=""):
    return {row["id"]: row for row in server.json(who, f"/api{of}/standings")["standings"]}


def multipart(files):
    parts = [b'--edge\r\nContent-Disposition: form-data; name="file"; filename="%s"\r\n\r\n%s\r\n'
             % (name.encode(), content if isinstance(content, bytes) else content.encode())
             for name, content in files.items()]
    return {
        "body": b"".join(parts) + b"--edge--\r\n",
        "headers": {"Content-Type": "multipart/form-data; boundary=edge"},
    }


class Server:
    """Serves the folder's course.yaml, or else its assignment.yaml and roster.csv, from its course/."""

    def __init__(self, folder, *flags, prefix=()):
        self.folder, self.out, self.log = folder, folder / "course", folder / "server.log"
        files = (
            ["course.yaml"]
            if (folder / "course.yaml").exists()
            else ["assignment.yaml", "--roster", "roster.csv"]
        )
        self.words = [*prefix, BIN / "arbiter", "serve", *files, "--out", "course", *flags]
        self.port = 0
        self.start()

    def start(self):
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                [*self.words, "--listen", f"127.0.0.1:{self.port}"], cwd=self.folder, stderr=log
            )
        wait_until(lambda: "Serving at" in self.log.read_text() or self.process.poll() is not None)
        assert self.process.poll() is None, self.log.read_text()
        self.port = self.port or int(re.search(r"127.0.0.1:(\d+), with", self.log.read_text())[1])
        self.tokens = {row["id"]: row["token"] for row in self.links()}

    def edit(self, name, text):
        """Writes one of the staff's files, and waits until the server has seen to it."""
        seen = self.log.read_text().count(" in use")
        if (self.folder / name).read_text() != text:
            (self.folder / name).write_text(text)
            wait_until(lambda: self.log.read_text().count(" in use") > seen)
        self.tokens |= {row["id"]: row["token"] for row in self.links()}

    def exported(self):
        return {path.parent.name: path.read_text() for path in self.out.glob("submissions/*/player.py")}

    def grade(self, *flags):
        """The final results, by id."""
        run("grade", "assignment.yaml", "course", "--out", "results", *flags, cwd=self.folder)
        return load_results(self.folder / "results")

    def scores(self, *flags):
        return {who: result["score"] for who, result in self.grade(*flags).items()}

    def kill(self):
        self.process.kill()
        self.process.wait()

    def links(self):
        # By the server's own view, in which the folder may be a mount.
        with open(f"/proc/{self.process.pid}/cwd/course/links.csv") as file:
            return list(csv.DictReader(file))

    def link(self, who):
        return next(row["link"] for row in self.links() if row["id"] == who)

    def ask(self, who, path, body=None, headers=None, port=None):
        """The response, with its `text`. `who` is an id, any other token, or None."""
        connection = http.client.HTTPConnection("127.0.0.1", port or self.port, timeout=PATIENCE)
        bearer = {"Authorization": f"Bearer {self.tokens.get(who, who)}"} if who else {}
        form = {} if body is None else {"Content-Type": "application/x-www-form-urlencoded"}
        try:
            connection.request("GET" if body is None else "POST", path, body, bearer | form | (headers or {}))
            response = connection.getresponse()
            response.data = response.read()
        finally:
            connection.close()
        response.text = response.data.decode(errors="replace")
        return response

    def json(self, who, path):
        return json.loads(self.ask(who, path).text)

    def post(self, who, path, **body):
        return self.ask(who, path, json.dumps(body), {"Content-Type": "application/json"})

    def upload(self, who, files, to=""):
        response = self.ask(
            who, f"/api{to}/attempts", **multipart(files if isinstance(files, dict) else {"player.py": files})
        )
        assert response.status == 201, response.text
        return json.loads(response.text)["attempt"]

    def result(self, who, attempt):
        def done():
            reply = self.json(who, f"/api/attempts/{attempt}")
            return reply["state"] == "done" and reply

        return wait_until(done)["result"]
