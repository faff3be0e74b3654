# expect: pass
import heapq


def distance(roads, start, goal):
    frontier, seen = [(0, start)], set()
    while frontier:
        length, town = heapq.heappop(frontier)
        if town == goal:
            return length
        if town not in seen:
            seen.add(town)
            for neighbour, road in roads[town].items():
                heapq.heappush(frontier, (length + road, neighbour))
    return None
