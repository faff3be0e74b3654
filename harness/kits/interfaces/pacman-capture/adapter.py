"""createTeam(first, second, isRed) returns two agents. A view is an agent's index, or None, and a state."""

from importlib import import_module

import arbiter

capture = import_module("capture")
create = arbiter.function(arbiter.student(), "createTeam", "firstIndex", "secondIndex", "isRed")
for game in arbiter.games():
    first = int(game.seat != "first")
    agents = create(first, first + 2, first == 0, **capture.parseAgentArgs(game.rules.get("arguments")))
    for turn in game:
        index, state = turn.view
        if index is not None:
            turn.answer(agents[index // 2].getAction(state))
            continue
        capture.GameState().initialize(state.data.layout.deepCopy(), 4)  # the rules keep its food in a global
        for agent in agents:
            if hasattr(agent, "registerInitialState"):
                agent.registerInitialState(state.deepCopy())
        turn.answer("ready")
