"""train(10000) returns a NimAI, whose choose_action(piles, epsilon=False) returns (pile from 0, count)."""

from itertools import permutations

import arbiter

TRAINED = [1, 3, 5, 7]


def arrange(heaps: list[int]) -> tuple[int, ...]:
    """The heap to show as each pile, so that the position is one that training can reach."""
    left = [place for place, coins in enumerate(heaps) if coins or len(heaps) <= len(TRAINED)]
    for order in permutations(left + [-1] * (len(TRAINED) - len(left))) if len(left) <= len(TRAINED) else ():
        if all([*heaps, 0][place] <= most for place, most in zip(order, TRAINED)):
            return order
    raise arbiter.Misfit(f"the course trains on the heaps 1 3 5 7, and {heaps} cannot follow from them; "
                         "give the suite heaps: [1, 3, 5, 7]")


ai = arbiter.function(arbiter.student(), "train", "n")(10000)
for turn in arbiter.turns():
    order = arrange(turn.numbers)
    piles = [[*turn.numbers, 0][place] for place in order]
    action = ai.choose_action(piles[:], epsilon=False)
    if not (isinstance(action, (tuple, list)) and len(action) == 2 and action[0] in range(len(order))):
        arbiter.reject(f"{action!r}, not (pile, count)")
    if order[int(action[0])] < 0:
        arbiter.reject(f"{action!r}, which takes from an empty pile of {piles}")
    turn.answer_index(order[int(action[0])], action[1])
