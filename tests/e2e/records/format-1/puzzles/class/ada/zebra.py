import sys

lines = [line.split() for line in sys.stdin]
group = {item: words[1] for words in lines if words[0] == "group" for item in words[2:]}
clues = [words for words in lines if words[0] != "group"]
TESTS = {"same": [0], "at": [0], "right-of": [1], "next-to": [1, -1]}


def fits(item, house, placed):
    if any(placed[other] == house and group[other] == group[item] for other in placed):
        return False
    known = {**placed, item: house, **{str(n): n for n in range(1, 6)}}
    return all(known[a] - known[b] in TESTS[kind] for kind, a, b in clues
               if item in (a, b) and a in known and b in known)


def solve(placed, domains):
    if not domains:
        return placed
    item = min(domains, key=lambda item: (len(domains[item]), -sum(item in clue for clue in clues)))
    for house in domains[item]:
        more = {**placed, item: house}
        left = {other: [h for h in houses if fits(other, h, more)]
                for other, houses in domains.items() if other != item}
        if found := solve(more, left):
            return found


print(solve({}, {item: [h for h in range(1, 6) if fits(item, h, {})] for item in group}))
