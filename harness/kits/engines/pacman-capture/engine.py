"""Berkeley's capture the flag, by the instructor's own copy of its rules. The first seat is the red team.

The noisy views are made here, so an agent never holds the whole state.
"""

import random
from importlib import import_module
from typing import Any

import arbiter

capture, layouts = map(import_module, ("capture", "layout"))

USUAL = {"layout": "defaultCapture", "moves": "1200", "start_seconds": "15", "slow_seconds": "1",
         "slow_moves": "2", "arguments": ""}


def layout_named(name: str) -> Any:
    if name.startswith("RANDOM"):
        maze = capture.randomLayout(int(name[6:] or random.randint(1, 99_999_999)))
        return layouts.Layout(maze.split("\n"))
    if layout := layouts.getLayout(name, -1):
        return layout
    raise SystemExit(f"the support has no layouts/{name}.lay")


def play(game: arbiter.Game, rules: dict[str, str]) -> None:
    layout = layout_named(rules["layout"])
    random.seed(game.seed)
    state = capture.GameState()
    state.initialize(layout, 4)
    starter, moves = random.randint(0, 1), int(rules["moves"])
    state.data.timeleft = moves
    game.show(state)
    for team in 0, 1:
        game.ask(team, (None, state), ["ready"], extra_time=2 * float(rules["start_seconds"]))
    used, slow = [game.cpu(0), game.cpu(1)], [0] * 4
    for move in range(starter, starter + moves):
        agent, team = move % 4, move % 2
        action = game.ask(team, (agent, state.makeObservation(agent)), state.getLegalActions(agent))
        before, used[team] = used[team], game.cpu(team)
        slow[agent] += used[team] - before > float(rules["slow_seconds"])
        if slow[agent] > int(rules["slow_moves"]):
            game.reject(team, f"agent {agent} took over {rules['slow_seconds']} s for {slow[agent]} moves")
        state = state.generateSuccessor(agent, action)
        if move % 4 == 3 or state.isOver():
            game.show(state)
        if state.isOver():
            break
    game.end([state.data.score, -state.data.score])


for game in arbiter.hosted():
    if unknown := game.rules.keys() - USUAL:
        raise SystemExit(f"unknown rule {min(unknown)}; pacman-capture has {', '.join(USUAL)}")
    play(game, USUAL | game.rules)
