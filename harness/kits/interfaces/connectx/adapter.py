"""The file's last callable is given (observation, configuration), and returns a column from 0."""

from __future__ import annotations

import sys
import time
from pathlib import Path
from types import CodeType, FunctionType
from typing import Any

import arbiter
import kaggle_folder

ACT_SECONDS, BANK_SECONDS = 2, 60  # Kaggle's: for each move, and for all that the moves go over that
KEPT_BACK = 0.1  # of a limit on each move, as a bank


def words_in(code: CodeType) -> set[object]:
    nested = [words_in(each) for each in code.co_consts if isinstance(each, CodeType)]
    return set[object](code.co_names).union(code.co_consts, *nested)


def could_play(value: object) -> bool:
    """False for what has no way to the board, such as a notebook's last cell that sums up its results."""
    if not isinstance(value, FunctionType):
        return not isinstance(value, type)
    code, words = value.__code__, words_in(value.__code__)
    used = [each for name, each in value.__globals__.items() if name in words]
    hands_on = value.__closure__ or any(
        callable(each) or str(getattr(each, "__file__", "")).startswith(arbiter.ROOT) for each in used)
    return code.co_argcount - len(value.__defaults__ or ()) <= 2 and bool(
        hands_on or "board" in words or "".join(code.co_varnames[:1]).startswith("obs"))


def clock(turn: arbiter.Turn) -> tuple[float, float]:
    """The seconds for each move and in the bank, which together stay within the task's limits."""
    moves = (turn.words[0].count(".") + 1) // 2
    if turn.move_seconds:
        seconds = min(turn.move_seconds, (turn.game_seconds or float("inf")) / moves)
        return seconds * (1 - KEPT_BACK), seconds * KEPT_BACK
    kaggles = moves * ACT_SECONDS + BANK_SECONDS
    share = min(1, (turn.game_seconds or kaggles) / kaggles)
    return ACT_SECONDS * share, BANK_SECONDS * share


def ask(turn: arbiter.Turn, seconds: float, bank: float) -> Any:
    board = [".XO".index(cell) for cell in turn.words[0]]
    observation = utils.Struct(remainingOverageTime=bank, step=len(board) - board.count(0), board=board,
                               mark=".XO".index(turn.mark))
    configuration = utils.Struct(
        episodeSteps=1000, actTimeout=seconds, runTimeout=1200, columns=turn.columns, rows=len(turn.board),
        inarow=int(turn.game.rules.get("line", 4)), agentTimeout=BANK_SECONDS, timeout=seconds)
    configuration["__raw_path__"] = student.__file__
    return agent(*[observation, configuration][:arity])


sys.path.append(sys.path.pop(0))  # Kaggle's own library comes first, if it is installed
from kaggle_environments import utils  # noqa: E402

path = Path(arbiter.ROOT, arbiter.files[0])
kaggle_folder.show(path.parent)
student = arbiter.student()
callables = [name for name, value in vars(student).items() if callable(value)]
players = [name for name in callables if could_play(getattr(student, name))]
name = arbiter.function_name or (players or callables or ["agent"])[-1]
arity = min(2, getattr(getattr(getattr(student, name, None), "__code__", None), "co_argcount", 2))
agent = arbiter.function(student, name, *["observation", "configuration"][:arity])
reads_bank = b"remainingOverageTime" in path.read_bytes()

for game in arbiter.games():
    for number, turn in enumerate(game):
        if number == 0 or turn.move_seconds:
            seconds, bank = clock(turn)
            shortfall = BANK_SECONDS - bank
        start = time.process_time()
        try:
            column = ask(turn, seconds, bank)
        except (Exception, SystemExit):
            if not (reads_bank and shortfall > 0):
                raise
            # It may rely on a bank as large as Kaggle's.
            column = ask(turn, seconds, bank + shortfall)
        bank = max(0, bank - max(0, time.process_time() - start - seconds))
        turn.answer_index(column)
