# Two searches without recursion: to the vertex farthest from 1, and from there to the farthest.

import sys


def distances(tree: list[list[int]], start: int) -> list[int]:
    distance = [-1] * len(tree)
    distance[start] = 0
    order = [start]
    for vertex in order:
        pairs = tree[vertex]
        for i in range(0, len(pairs), 2):
            if distance[pairs[i]] < 0:
                distance[pairs[i]] = distance[vertex] + pairs[i + 1]
                order.append(pairs[i])
    return distance


def main() -> None:
    n = int(sys.stdin.readline())
    tree: list[list[int]] = [[] for _ in range(n + 1)]
    for _ in range(n):
        numbers = list(map(int, sys.stdin.readline().split()))
        tree[numbers[0]] = numbers[1:-1]
    first = distances(tree, 1)
    print(max(distances(tree, first.index(max(first)))))


main()
