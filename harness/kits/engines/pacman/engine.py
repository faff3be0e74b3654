"""Berkeley's Pacman, by the instructor's own copy of its rules and ghosts.

The ghosts draw as they do under the course's runner after random.seed(game.seed).
"""

import random
from importlib import import_module

import arbiter

pacman, layouts, ghost_agents = map(import_module, ("pacman", "layout", "ghostAgents"))

USUAL = {"layout": "mediumClassic", "ghosts": "RandomGhost", "ghost_count": "4", "moves": "5000",
         "agent": "", "arguments": ""}

for game in arbiter.hosted():
    rules = USUAL | game.rules
    if rules["ghosts"].isdigit():
        rules |= {"ghosts": USUAL["ghosts"], "ghost_count": rules["ghosts"]}
    if rules.keys() != USUAL.keys():
        raise SystemExit(f"unknown rule {min(rules.keys() - USUAL)}; pacman has {', '.join(USUAL)}")
    layout = layouts.getLayout(rules["layout"], -1)
    if layout is None:
        raise SystemExit(f"the support has no layouts/{rules['layout']}.lay")
    count = min(int(rules["ghost_count"]), layout.getNumGhosts())
    ghosts = [getattr(ghost_agents, rules["ghosts"])(index + 1) for index in range(count)]
    state = pacman.GameState()
    state.initialize(layout, count)
    random.seed(game.seed)
    moves = 0
    game.show(state)
    while not state.isWin() and not state.isLose() and moves < int(rules["moves"]):
        moves += 1
        state = state.generateSuccessor(0, game.ask(0, state, state.getLegalActions(0)))
        for ghost in ghosts:
            if not state.isWin() and not state.isLose():
                state = state.generateSuccessor(ghost.index, ghost.getAction(state))
        game.show(state)
        pacman.GameState.explored = set()
    game.end([state.getScore()], won=[state.isWin()], moves=moves)
