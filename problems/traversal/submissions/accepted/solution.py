# Searches depth-first with a stack that marks on pop, so that depth needs no recursion.

import sys


def depth_first(graph: dict[int, list[int]], start: int) -> list[int]:
    order = []
    seen = set()
    stack = [start]
    while stack:
        vertex = stack.pop()
        if vertex not in seen:
            seen.add(vertex)
            order.append(vertex)
            stack.extend(sorted(graph.get(vertex, []), reverse=True))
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
