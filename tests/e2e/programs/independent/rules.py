import sys

TRIPLES = ["012", "345", "678", "036", "147", "258", "048", "246"]

def finishing(cells, who):
    found = set()
    for triple in TRIPLES:
        held = [cells[int(digit)] for digit in triple]
        if held.count(who) == 2 and "." in held:
            found.add(int(triple[held.index(".")]))
    return sorted(found)

def placed(cells, spot, who):
    copy = list(cells)
    copy[spot] = who
    return copy

def forks(cells, who):
    return [s for s in range(9) if cells[s] == "." and len(finishing(placed(cells, s, who), who)) > 1]

def decide(cells, who):
    enemy = {"X": "O", "O": "X"}[who]
    urgent = finishing(cells, who) + finishing(cells, enemy) + forks(cells, who)
    if urgent:
        return urgent[0]
    order = [s for s in (4, 0, 2, 6, 8, 1, 3, 5, 7) if cells[s] == "."]
    danger = forks(cells, enemy)
    if len(danger) > 1:
        for spot in order:
            forced = finishing(placed(cells, spot, who), who)
            if forced and forced[0] not in danger:
                return spot
    return (danger + order)[0]

while True:
    text = sys.stdin.readline()
    if not text:
        break
    parts = text.strip().split(" ")
    if parts[0] != "turn":
        continue
    sys.stdout.write(str(decide(parts[1], parts[2]) + 1) + "\n")
    sys.stdout.flush()
