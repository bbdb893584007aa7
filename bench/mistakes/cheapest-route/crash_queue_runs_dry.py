# The loop tests the queue object, which is always true, so get_nowait raises when there is no route.
import sys
from queue import PriorityQueue


def dijkstra(roads, goal):
    done = set()
    pq = PriorityQueue()
    pq.put((0, 1))
    while pq:
        cost, town = pq.get_nowait()  # fails here
        if town == goal:
            return cost
        if town in done:
            continue
        done.add(town)
        for to, toll in roads[town]:
            if to not in done:
                pq.put((cost + toll, to))
    return -1


n, m = map(int, sys.stdin.readline().split())
roads = [[] for _ in range(n + 1)]
for _ in range(m):
    u, v, w = map(int, sys.stdin.readline().split())
    roads[u].append((v, w))
print(dijkstra(roads, n))
