"""Stands in for the course's module of this name."""

from typing import Any


class BaseAI:
    def getMove(self, grid: Any) -> Any:
        return None
