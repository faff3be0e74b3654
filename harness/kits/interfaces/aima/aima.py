"""The book's newer editions keep `games` in a package."""

import sys

import games

__path__: list[str] = []
sys.modules["aima.games"] = games
