import re
import sys

needs, domains = {}, {}
for line in sys.stdin:
    key, *words = re.sub(r"^- |[][{}:,]", " ", line).split()
    if key == "max_per_term":
        most = int(words[0])
    elif key == "name":
        course = words[0]
        domains[course] = []
    elif key == "prerequisites":
        needs[course] = words
    elif key.isdigit():
        domains[course] += [(int(key), slot) for slot in words]


def narrow(domains):
    """Drops the terms that are too early or too late for a prerequisite."""
    while all(domains.values()):
        size = sum(map(len, domains.values()))
        for course in needs:
            for before in needs[course]:
                if domains[course] and domains[before]:
                    first, last = domains[before][0][0], domains[course][-1][0]
                    domains[course] = [place for place in domains[course] if place[0] > first]
                    domains[before] = [place for place in domains[before] if place[0] < last]
        if size == sum(map(len, domains.values())):
            return True
    return False


failures = dict.fromkeys(needs, 1)


def solve(placed, domains):
    if not narrow(domains):
        return None
    left = [course for course in domains if course not in placed]
    if not left:
        return placed
    course = min(left, key=lambda course: len(domains[course]) / failures[course])
    for place in domains[course]:
        more = {**placed, course: place}
        full = sum(term == place[0] for term, _ in more.values()) == most
        rest = {other: [more[other]] if other in more else
                [p for p in places if p != place and not (full and p[0] == place[0])]
                for other, places in domains.items()}
        for other in left:
            failures[other] += not rest[other]
        if found := solve(more, rest):
            return found
    failures[course] += 1


schedule = solve({}, domains)
print("\n".join(f"{c} {term} {slot}" for c, (term, slot) in schedule.items()) if schedule else "impossible")
