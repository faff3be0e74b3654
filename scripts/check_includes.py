#!/usr/bin/env python3
"""Fails if an include points the wrong way. Takes the project's root; by default, the current folder."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

# A folder may include itself and those before it.
ORDER = """
    common games puzzles reference_players
    referee/protocol referee/messages referee/process referee/sandbox referee/supervisor referee/rules
    referee/play referee/engine referee/proof referee/cases referee/jobs referee/cli
    harness/console harness/assignment harness/plans harness/suites harness/config harness/intake
    harness/compile harness/prepare harness/roster harness/course harness/store harness/ledger
    harness/executor harness/slurm harness/tournament harness/grading harness/similarity
    harness/report harness/run harness/authoring harness/autograder harness/host harness/serve harness/cli
""".split()

# Other folders see these two only through their interfaces, and so know no game or puzzle by its type.
INTERFACES = {
    "games": {"game.hpp", "engine.hpp", "registry.hpp", "search_state.hpp", "fixed_depth.hpp", "openings.hpp",
              "text_search.hpp", "rule_reader.hpp"},
    "puzzles": {"puzzle.hpp"},
}


def folder_of(path: str) -> str | None:
    return next((folder for folder in ORDER if path.startswith(folder + "/")), None)


def problems_in(name: str, text: str) -> Iterator[str]:
    own = folder_of(name)
    if own is None:
        yield f"{name}: its folder has no place in the order"
        return
    for number, line in enumerate(text.splitlines(), 1):
        if not (match := re.match(r'\s*#\s*include\s*"(.*)"', line)):
            continue
        header = match[1]
        other = folder_of(header)
        if other is None or ".." in header or ORDER.index(other) > ORDER.index(own):
            yield f"{name}:{number}: {own} may not include {header}"
        elif other != own and other in INTERFACES and header.partition("/")[2] not in INTERFACES[other]:
            yield f"{name}:{number}: {header} is private to {other}"


def main() -> int:
    root = Path(sys.argv[1] if len(sys.argv) > 1 else ".")
    problems: list[str] = []
    for top in sorted({folder.partition("/")[0] for folder in ORDER}):
        for path in sorted((root / top).rglob("*.[ch]pp")):
            if not (name := path.relative_to(root).as_posix()).startswith("harness/kits/"):
                problems += problems_in(name, path.read_text())
    sys.stderr.writelines(problem + "\n" for problem in problems)
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
