"""Finds the player among a student's functions."""

from __future__ import annotations

import ast
import os
from typing import Callable

import arbiter

TEXTBOOKS = {"query_player", "random_player", "alpha_beta_player", "alphabeta_player", "minmax_player",
             "expect_minmax_player", "mcts_player"}


class Function:
    def __init__(self, file: str, node: ast.FunctionDef) -> None:
        self.file, self.name = file, node.name
        self.required = [each.arg for each in node.args.args[:len(node.args.args) - len(node.args.defaults)]]
        self.calls = {getattr(call.func, "id", getattr(call.func, "attr", ""))
                      for call in ast.walk(node) if isinstance(call, ast.Call)}
        self.is_named_player = "player" in self.name.lower()

    def is_helper(self, callers: list[Function]) -> bool:
        """A caller that takes no arguments, like a test or a main, makes no helper of it."""
        return any(
            other.name != self.name and other.required and self.name in other.calls for other in callers
        )

    def may_play(self, others: list[Function]) -> bool:
        if len(self.required) != 2 or self.required[0] == "state" or self.required[1] == "game":
            return False
        return "input" not in self.calls and (
            self.is_named_player or (self.required == ["game", "state"] and not self.is_helper(others)))


def functions_in(file: str) -> list[Function]:
    with open(os.path.join(arbiter.ROOT, file), "rb") as source:
        try:
            body = ast.parse(source.read()).body
        except SyntaxError:
            return []
    return list(
        {node.name: Function(file, node) for node in body if isinstance(node, ast.FunctionDef)}.values()
    )


def prefer(found: list[Function], test: Callable[[Function], bool]) -> list[Function]:
    return [each for each in found if test(each)] or found


def find() -> str:
    """The function's name and its file."""
    every = [function for file in arbiter.files for function in functions_in(file)]
    named = arbiter.function_name
    found = [each for each in every if (each.name == named if named else each.may_play(every))]
    found = prefer(
        found, lambda each: not (os.path.basename(each.file).startswith("games") and each.name in TEXTBOOKS)
    )
    found = prefer(found, lambda each: each.is_named_player)
    found = prefer(found, lambda each: not each.is_helper(found))
    found = prefer(found, lambda each: each.name != "random_player")
    if len(found) == 1 or (named and not found):
        return f"{found[0].name} {found[0].file}" if found else f"{named} {arbiter.files[0]}"
    wanted = f"looked for a Python function {named or 'f'}(game, state)"
    if not found:
        raise arbiter.Misfit(f"{wanted} in {', '.join(arbiter.files)}")
    names = " and ".join(f"{each.name} in {each.file}" for each in found)
    raise arbiter.Misfit(
        f'{wanted}, but found several: {names}; pick one with the task\'s "function" or "files"'
    )
