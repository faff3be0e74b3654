"""The benchmark's rows for `report --format similarity`. See docs/reference/similarity.md."""

import csv
import functools
import json
import random
import re
import resource
import shutil
import subprocess

from disguises import comments, dead_code, disguised, renaming, reordering
from random_programs import random_program
from workshop import BUILD, ROOT

LANGUAGES = {"py": "python", "java": "java", "cpp": "cpp"}
# It has no lexer for Python, where its lexer for C does far better than that for text.
PEERS = {"py": "sim_c", "java": "sim_java", "cpp": "sim_c++"}
PEER_RUNS = [24, 8]  # the least tokens in a match: its default, and the best of 8, 12, 16 and 24 for Python
WRITTEN = ROOT / "tests" / "e2e" / "programs" / "independent"
HEAVY = [reordering, renaming, functools.partial(dead_code, rate=0.5), comments]


def graded(bench, name, files):
    """Every build fails at once, which leaves a record without the cost of a game."""
    klass = bench.assignment(name, {"game": "tictactoe", "suites": [{}]})
    config = json.loads(klass.config.read_text())
    config["languages"] = {language: {"build": "/bin/false"} for language in LANGUAGES.values()}
    klass.config.write_text(json.dumps(config))
    for file, text in files.items():
        klass.submit(file, text)
    bench.run(klass)
    return klass


def our_shares(klass):
    words = [BUILD / "bin" / "arbiter", "report", klass.out, "--format", "similarity"]
    rows = csv.DictReader(subprocess.check_output(words, text=True).splitlines())
    return [(row["one"], row["another"], float(row["share"])) for row in rows]


def peer_shares(klass, program, least_run):
    files = sorted(path.name for path in klass.submissions.iterdir())
    words = [program, "-p", "-e", "-s", "-a", "-T", "-t1", f"-r{least_run}", *files]
    text = subprocess.check_output(words, cwd=klass.submissions, text=True, stderr=subprocess.DEVNULL)
    found = re.findall(r"^(\w+)\.\w+ consists for (\d+) % of (\w+)\.\w+ material", text, re.M)
    return [(one, another, int(percent)) for one, percent, another in found]


def copies_on_top(shares):
    """A copy's id is its original's, and "_copy". A tie with an independent pair is a miss."""
    is_copy = [one.partition("_")[0] == another.partition("_")[0] for one, another, _ in shares]
    bar = max((share for (_, _, share), copy in zip(shares, is_copy) if not copy), default=0)
    return len({frozenset(pair) for (*pair, share), copy in zip(shares, is_copy) if copy and share > bar})


def with_copies(originals, copied, language, chance, **options):
    files = {f"{name}.{language}": text for name, text in originals.items()}
    for name in chance.sample(sorted(originals), copied):
        files[f"{name}_copy.{language}"] = disguised(originals[name], language, chance, **options)
    return files


def written_classes(language, chance, **options):
    originals = {path.stem: path.read_text() for path in sorted(WRITTEN.glob(f"*.{language}"))}
    return [with_copies(originals, 4, language, chance, **options) for _ in range(25)]


def random_classes(language, chance, **options):
    originals = {f"s{number}": random_program(language, chance) for number in range(200)}
    return [with_copies(originals, 100, language, chance, **options)]


def rank_copies(bench, title, make_classes, **options):
    for language in LANGUAGES:
        peers = [(PEERS[language], run) for run in PEER_RUNS if shutil.which(PEERS[language])]
        copies, ours, theirs = 0, 0, dict.fromkeys(peers, 0)
        for files in make_classes(language, random.Random(1), **options):
            klass = graded(bench, "copies", files)
            copies += sum("_copy" in name for name in files)
            ours += copies_on_top(our_shares(klass))
            for peer in peers:
                theirs[peer] += copies_on_top(peer_shares(klass, *peer))
        figures = [f"Arbiter {ours}"] + [f"`{name} -r{run}` {count}" for (name, run), count in theirs.items()]
        bench.say(f"of {copies} copies, above all independent pairs: {title}, {language}", ", ".join(figures))


def copies(bench):
    rank_copies(bench, "written", written_classes)
    rank_copies(bench, "random", random_classes)


def heavy_copies(bench):
    rank_copies(bench, "written, twice the dead code", written_classes, disguises=HEAVY)


def seconds_to_compare(klass):
    began = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    assert our_shares(klass)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - began


def copies_at_scale(bench):
    def timer(count, identical):
        chance = random.Random(count)
        files = {}
        for number in range(count):
            language = list(LANGUAGES)[number % 3]
            files[f"s{number}.{language}"] = random_program(language, chance)
        files.update({name: files["s0.py"] for name in files if identical and name.endswith(".py")})
        files["s1_copy.java"] = disguised(files["s1.java"], "java", chance)
        return functools.partial(seconds_to_compare, graded(bench, f"alike-{count}", files))

    for identical, title in (False, ""), (True, ", a third of them identical"):
        timers = [timer(count, identical) for count in (10_000, 1000)]
        bench.compare(f"CPU time to compare 10,000 programs, to 1,000{title}", *timers)


COPIED_WORK_ROWS = [copies, heavy_copies, copies_at_scale]
