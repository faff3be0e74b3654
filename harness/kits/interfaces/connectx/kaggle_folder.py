"""Shows the agent's folder at the path that it has on Kaggle."""

from __future__ import annotations

import builtins
import io
import os
import sys
from pathlib import Path
from typing import Any

KAGGLES = "/kaggle_simulations/agent"


def show(folder: Path) -> None:
    if not any(b"kaggle_simulations" in file.read_bytes() for file in folder.rglob("*.py")
               if file.is_file() and file.parent != Path(__file__).parent):
        return

    def moved(path: Any) -> Any:
        text = os.path.normpath(os.fsdecode(path)) if isinstance(path, (str, bytes, os.PathLike)) else ""
        return f"{folder}{text.removeprefix(KAGGLES)}" if f"{text}/".startswith(f"{KAGGLES}/") else path

    def redirect(module: object, name: str) -> None:
        function = getattr(module, name)
        setattr(module, name, lambda *given, **named: function(*map(moved, given), **named))

    for module in builtins, io:
        redirect(module, "open")
    for name in "access", "chdir", "listdir", "lstat", "open", "scandir", "stat":
        redirect(os, name)
    sys.path_hooks[:] = [lambda path, hook=hook: hook(moved(path))  # type: ignore[misc]
                         for hook in sys.path_hooks]
