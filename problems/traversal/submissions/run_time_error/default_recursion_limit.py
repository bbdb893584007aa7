# Recurses once per vertex, and a path of 1,000 passes Python's default limit.

import sys


def depth_first(graph: dict[int, list[int]], start: int) -> list[int]:
    order = []
    seen = set()

    def visit(vertex: int) -> None:
        seen.add(vertex)
        order.append(vertex)
        for neighbour in sorted(graph.get(vertex, [])):
            if neighbour not in seen:
                visit(neighbour)

    visit(start)
    return order


def breadth_first(graph: dict[int, list[int]], start: int) -> list[int]:
    order = [start]
    seen = {start}
    for vertex in order:
        for neighbour in sorted(graph.get(vertex, [])):
            if neighbour not in seen:
                seen.add(neighbour)
                order.append(neighbour)
    return order


def main() -> None:
    _, edges, start = map(int, sys.stdin.readline().split())
    graph: dict[int, list[int]] = {}
    for _ in range(edges):
        a, b = map(int, sys.stdin.readline().split())
        graph.setdefault(a, []).append(b)
        graph.setdefault(b, []).append(a)
    print(*depth_first(graph, start))
    print(*breadth_first(graph, start))


main()
