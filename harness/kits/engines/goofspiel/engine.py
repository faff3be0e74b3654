"""Goofspiel: each round a prize is turned up, and all bid a card in secret. The highest bid takes it."""

import random

import arbiter

for game in arbiter.hosted():
    cards = range(1, int(game.rules.get("cards", 13)) + 1)
    prizes = random.Random(game.seed).sample(cards, len(cards))
    hands = {seat: list(cards) for seat in range(game.seats)}
    scores = [0.0] * game.seats
    for prize in prizes:
        # A seat sees the prize, and then everyone's cards, its own first.
        held = [",".join(map(str, hand)) for hand in hands.values()]
        views = {seat: " ".join([str(prize), *held[seat:], *held[:seat]]) for seat in hands}
        try:
            bids = game.ask_all(views, legal=hands)
        except arbiter.Fault as fault:
            bids = fault.answers  # a seat with a fault bids no more, and the others play on
        highest = max(map(int, bids.values()), default=0)
        takers = [seat for seat, bid in bids.items() if int(bid) == highest]
        for seat, bid in bids.items():
            hands[seat].remove(int(bid))
            scores[seat] += prize / len(takers) if seat in takers else 0
        game.show(f"prize   {prize}\nbids    {'  '.join(bids.get(seat, '-') for seat in hands)}\n"
                  f"scores  {'  '.join(f'{score:.3g}' for score in scores)}")
    game.end(scores)
