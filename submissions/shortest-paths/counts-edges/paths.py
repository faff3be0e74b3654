# expect: wrong_answer
import heapq


def distance(roads, start, goal):
    frontier, seen = [(0, start)], set()
    while frontier:
        length, town = heapq.heappop(frontier)
        if town == goal:
            return length
        if town not in seen:
            seen.add(town)
            for neighbour in roads[town]:
                heapq.heappush(frontier, (length + 1, neighbour))
    return None
