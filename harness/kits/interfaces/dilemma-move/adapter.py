"""move(my_history, their_history, my_score, their_score) returns "c" to collude, or "b" to betray."""

import arbiter

PAYOFFS = {"cc": "reward", "cb": "sucker", "bc": "temptation", "bb": "punishment"}

move = arbiter.function(arbiter.student(), arbiter.function_name,
                        "my_history", "their_history", "my_score", "their_score")
for game in arbiter.games():
    own_score = their_score = 0
    for turn in game:
        own, theirs = (history.replace("d", "b").strip("-") for history in turn.words)
        if own:
            own_score += int(game.rules[PAYOFFS[own[-1] + theirs[-1]]])
            their_score += int(game.rules[PAYOFFS[theirs[-1] + own[-1]]])
        choice = move(own, theirs, own_score, their_score)
        if not isinstance(choice, str) or choice not in ("c", "b"):
            arbiter.reject(f"{choice!r}, not 'c' or 'b'")
        turn.answer("c" if choice == "c" else "d")
