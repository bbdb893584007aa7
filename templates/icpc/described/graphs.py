"""The rules of a graph or a tree. Here its vertices count from 0."""

from itertools import count
from typing import List, Tuple

from reader import MOST_ITEMS, Reader, Rule

Pairs = List[Tuple[int, int]]
MARK = -1  # a root's parent, or the end of an adjacency line


def successors(vertices: int, pairs: Pairs) -> List[List[int]]:
    following: List[List[int]] = [[] for _ in range(vertices)]
    for start, end in pairs:
        following[start].append(end)
    return following


def count_searches(vertices: int, pairs: Pairs) -> int:
    """How many it takes to reach every vertex, each starting from the lowest that is left."""
    following = successors(vertices, pairs)
    seen = [False] * vertices
    searches = 0
    for first in range(vertices):
        queue = [] if seen[first] else [first]
        searches += len(queue)
        seen[first] = True
        for vertex in queue:
            for other in following[vertex]:
                if not seen[other]:
                    seen[other] = True
                    queue.append(other)
    return searches


def has_directed_cycle(vertices: int, pairs: Pairs) -> bool:
    following = successors(vertices, pairs)
    entering = [0] * vertices
    for _, end in pairs:
        entering[end] += 1
    sources = [vertex for vertex in range(vertices) if not entering[vertex]]
    for vertex in sources:
        for other in following[vertex]:
            entering[other] -= 1
            if not entering[other]:
                sources.append(other)
    return len(sources) < vertices


class GraphReader:
    def __init__(self, reader: Reader, graph: Rule) -> None:
        self.reader = reader
        self.graph = graph
        self.has_mark = graph["mark"] is not None
        self.edges: List[Tuple[int, int, int]] = []
        self.weights = (0, 0)
        slot = graph["vertices"]
        if reader.variables[slot]["fixed"]:
            self.vertices = reader.span(slot)[0]
        else:
            self.vertices = reader.lines_ahead() + (0 if self.has_mark else 1)
        reader.measure(slot, self.vertices)
        reader.demand(1 <= self.vertices <= MOST_ITEMS, "too few or too many vertices")

    def vertex(self, or_mark: bool = False) -> int:
        number = self.reader.units("a vertex")
        if or_mark and number == self.graph["mark"]:
            return MARK
        number -= self.graph["first"]
        self.reader.demand(0 <= number < self.vertices, "there is no such vertex")
        return number

    def add_edge(self, start: int, end: int) -> None:
        slot = self.graph["weights"]
        if slot is not None and not self.edges:
            self.weights = self.reader.span(slot)
        weight = 0 if slot is None else self.reader.number(slot, self.weights)
        self.edges.append((start, end, weight))

    def read_edges(self) -> None:
        for _ in range(self.reader.count_of_lines(self.graph["edges"])):
            self.reader.open()
            self.add_edge(self.vertex(), self.vertex())
            self.reader.close()
            self.reader.end_line()

    def read_parents(self) -> None:
        weighted = self.graph["weights"] is not None
        for child in range(0 if self.has_mark else 1, self.vertices):
            if weighted:
                self.reader.open()
            parent = self.vertex(or_mark=True)
            self.reader.demand(self.has_mark or parent < child, "a parent must come first")
            if parent != MARK:
                self.add_edge(parent, child)
            if weighted:
                self.reader.close()
                self.reader.end_line()
        if not weighted:
            self.reader.end_line()
        self.reader.demand(len(self.edges) == self.vertices - 1, "a tree has one root")

    def read_adjacency(self) -> None:
        listed = set()
        for line in range(self.vertices):
            start = self.vertex() if self.has_mark else line
            self.reader.demand(start not in listed, "this vertex has a line already")
            listed.add(start)
            degree = 0 if self.has_mark else self.reader.units("the number of neighbours")
            self.reader.demand(degree >= 0, "a count cannot be negative")
            for _ in count() if self.has_mark else range(degree):
                end = self.vertex(or_mark=True)
                if end == MARK:
                    break
                self.add_edge(start, end)
            self.reader.end_line()
        if self.graph["directed"]:
            return
        rising = sorted(edge for edge in self.edges if edge[0] < edge[1])
        falling = sorted((b, a, weight) for a, b, weight in self.edges if a > b)
        self.reader.demand(rising == falling, "an edge is not listed from both its ends")
        self.edges = [edge for edge in self.edges if edge[0] <= edge[1]]

    def check_shape(self) -> None:
        graph, vertices, demand = self.graph, self.vertices, self.reader.demand
        pairs = [(a, b) if graph["directed"] or a < b else (b, a) for a, b, _ in self.edges]
        demand(graph["loops"] or all(a != b for a, b in pairs), "an edge is a loop")
        demand(graph["repeats"] or len(set(pairs)) == len(pairs), "an edge is repeated")
        if not graph["acyclic"] and graph["connection"] == "any":
            return
        backwards = [(b, a) for a, b in pairs]
        parts = count_searches(vertices, pairs + backwards)
        if graph["tree"] or (graph["acyclic"] and not graph["directed"]):
            demand(len(pairs) == vertices - parts, "there is a cycle")
        elif graph["acyclic"]:
            demand(not has_directed_cycle(vertices, pairs), "there is a cycle")
        demand(graph["connection"] == "any" or parts == 1, "the graph is not connected")
        if graph["connection"] in ("from-first", "strongly"):
            demand(count_searches(vertices, pairs) == 1, "the first vertex does not reach all")
        if graph["connection"] == "strongly":
            demand(count_searches(vertices, backwards) == 1, "not all reach the first vertex")


def read_graph(reader: Reader, graph: Rule) -> None:
    reader.open()
    own = GraphReader(reader, graph)
    {"edges": own.read_edges, "parents": own.read_parents,
     "adjacency": own.read_adjacency}[graph["format"]]()
    reader.close()
    reader.end_argument()
    reader.measure(graph["edges"], len(own.edges))
    own.check_shape()
