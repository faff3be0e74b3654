"""train(10000) returns a NimAI, whose choose_action(piles, epsilon=False) returns (pile from 0, count)."""

import arbiter

ai = arbiter.function(arbiter.student(), "train", "n")(10000)
for turn in arbiter.turns():
    action = ai.choose_action(turn.numbers, epsilon=False)
    if not (isinstance(action, (tuple, list)) and len(action) == 2):
        arbiter.reject(f"{action!r}, not (pile, count)")
    turn.answer_index(*action)
