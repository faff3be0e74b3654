from itertools import combinations

SQUARE = [2, 7, 6, 9, 5, 1, 4, 3, 8]
known = {}

def fifteen(hand):
    return 15 in map(sum, combinations(hand, 3))

def outlook(hand, rival):
    if (hand, rival) in known:
        return known[hand, rival]
    pool = set(SQUARE) - hand - rival
    verdicts = {"win": [], "draw": [], "loss": []}
    for number in sorted(pool):
        grown = hand | {number}
        if fifteen(grown):
            verdicts["win"].insert(0, number)
        elif len(pool) == 1:
            verdicts["draw"].append(number)
        else:
            after = outlook(rival, grown)[0]
            verdicts[{"win": "loss", "loss": "win"}.get(after, after)].append(number)
    known[hand, rival] = next((name, found[0]) for name, found in verdicts.items() if found)
    return known[hand, rival]

def respond(tokens):
    used = frozenset(n for n, sign in zip(SQUARE, tokens[1]) if sign != ".")
    hand = frozenset(n for n, sign in zip(SQUARE, tokens[1]) if sign == tokens[2])
    number = outlook(hand, used - hand)[1]
    print(SQUARE.index(number) + 1, flush=True)

try:
    while True:
        tokens = input().split()
        if "turn" in tokens:
            respond(tokens)
except EOFError:
    pass
