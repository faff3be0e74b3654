"""An agent's getAction(gameState) returns a direction. The rules name its class and its arguments."""

from importlib import import_module

import arbiter

pacman = import_module("pacman")
module = arbiter.student()
for game in arbiter.games():
    made = arbiter.function(module, game.rules.get("agent") or arbiter.function_name or "ReflexAgent")
    agent = made(**pacman.parseAgentArgs(game.rules.get("arguments")))
    for number, turn in enumerate(game):
        if number == 0 and hasattr(agent, "registerInitialState"):
            agent.registerInitialState(turn.view.deepCopy())
        turn.answer(agent.getAction(turn.view))
        pacman.GameState.explored = set()  # or it would keep every state that a search has made
