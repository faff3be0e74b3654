"""One episode of the Gymnasium task that the game names. The rules are the arguments of gymnasium.make."""

import json
from importlib import import_module
from typing import Any

import numpy

import arbiter

gymnasium = import_module("gymnasium")

MOST_LISTED = 1000


def as_json(value: Any) -> str:
    return json.dumps(value, default=lambda array: array.tolist())


def argument(text: str) -> Any:
    try:
        return json.loads(text.lower() if text in ("True", "False") else text)
    except ValueError:
        return text


def action_in(space: Any, value: Any) -> Any:
    """A number beyond a box is moved to its edge, as the tasks themselves do."""
    if isinstance(space, gymnasium.spaces.Dict):
        return {name: action_in(part, value[name]) for name, part in space.items()}
    if isinstance(space, gymnasium.spaces.Tuple):
        return tuple(action_in(part, item) for part, item in zip(space, value, strict=True))
    numbers = numpy.array(value, dtype=float).reshape(space.shape)
    if isinstance(space, gymnasium.spaces.Box):
        numbers = numpy.clip(numbers, space.low, space.high)
    action = numbers.astype(space.dtype)[()]
    if not numpy.isfinite(numbers).all() or not numpy.allclose(action, numbers) or action not in space:
        raise ValueError
    return action


def play(game: arbiter.Game, task: Any) -> None:
    space = task.action_space
    is_listed = isinstance(space, gymnasium.spaces.Discrete) and space.n <= MOST_LISTED
    legal = range(int(space.start), int(space.start + space.n)) if is_listed else None
    observation, _ = task.reset(seed=game.seed)
    total, steps, is_over = 0.0, 0, False
    while not is_over:
        view = as_json(observation)
        game.show(task.render() if task.render_mode else f"{view[:200]}\nreturn {total:g}")
        answer = game.ask(0, view, legal)
        try:
            action = int(answer) if legal else action_in(space, json.loads(answer))
        except (ValueError, TypeError, LookupError, OverflowError, RecursionError):
            game.reject(0, f"an action is JSON for one of {space}")
        observation, reward, terminated, truncated, _ = task.step(action)
        total, steps, is_over = total + float(reward), steps + 1, terminated or truncated
    game.show(task.render() if task.render_mode else f"{as_json(observation)[:200]}\nreturn {total:g}")
    goal = task.spec.reward_threshold
    game.end([total], won=[total > 0 if goal is None else total >= goal], steps=steps)


for game in arbiter.hosted():
    arguments = {name: argument(text) for name, text in game.rules.items()}
    with gymnasium.make(game.name, disable_env_checker=True, **arguments) as task:
        if "ansi" in task.metadata.get("render_modes", ()):
            task.unwrapped.render_mode = "ansi"
        play(game, task)
