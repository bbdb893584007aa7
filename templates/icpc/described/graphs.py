"""The rules of a graph or a tree. Here its vertices count from 0."""

from itertools import count
from typing import List, Set, Tuple

from arithmetic import ONE
from reader import MOST_ITEMS, Reader, Rule

Pairs = List[Tuple[int, int]]
MARK = -1  # a root's parent, the end of an adjacency line, or a missing child


def successors(vertices: int, pairs: Pairs) -> List[List[int]]:
    following: List[List[int]] = [[] for _ in range(vertices)]
    for start, end in pairs:
        following[start].append(end)
    return following


def reaches(following: List[List[int]], start: int, end: int) -> bool:
    queue, seen = [start], {start}
    for vertex in queue:
        fresh = set(following[vertex]) - seen
        seen |= fresh
        queue += fresh
    return end in seen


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
        self.edges: List[Tuple[int, int, List[int]]] = []
        self.spans = [reader.span(slot) for slot in graph["weights"]]
        self.listed: Set[int] = set()  # the vertices that have had a line
        slot = graph["vertices"]
        if reader.variables[slot]["fixed"]:
            self.vertices = reader.span(slot)[0]
        else:
            lacks_first = not self.has_mark and graph["format"] != "matrix"
            self.vertices = reader.lines_ahead() + lacks_first
        reader.measure(slot, self.vertices)
        reader.demand(1 <= self.vertices <= MOST_ITEMS, "too few or too many vertices")

    def vertex(self, or_mark: bool = False) -> int:
        start = self.reader.offset, self.reader.first
        word = self.reader.word("a vertex")
        if or_mark and word == self.graph["mark"]:
            return MARK
        if self.graph["letter"]:
            number = ord(word) - int(self.graph["letter"]) if len(word) == 1 else -1
        else:
            self.reader.offset, self.reader.first = start
            number = self.reader.units("a vertex") - self.graph["first"]
        self.reader.demand(0 <= number < self.vertices, "there is no such vertex")
        return number

    def add_edge(self, start: int, end: int) -> None:
        weights = map(self.reader.number, self.graph["weights"], self.spans)
        self.edges.append((start, end, list(weights)))

    def read_edges(self) -> None:
        for _ in range(self.reader.count_of_lines(self.graph["edges"])):
            self.reader.open()
            self.add_edge(self.vertex(), self.vertex())
            self.reader.close()
            self.reader.end_line()

    def read_parents(self) -> None:
        reader, weights = self.reader, self.graph["weights"]
        column = weights or self.graph["column"]
        for child in range(0 if self.has_mark else 1, self.vertices):
            if weights:
                reader.open()
            parent = self.vertex(or_mark=True)
            reader.demand(self.has_mark or parent < child, "a parent must come first")
            if parent != MARK:
                self.add_edge(parent, child)
            for slot in weights if parent == MARK else []:
                weight = reader.units("a weight", reader.variables[slot]["decimals"])
                reader.demand(weight == 0, "a root's weight must be 0")
            if weights:
                reader.close()
            if column:
                reader.end_line()
        if not column:
            reader.end_line()
        if self.graph["roots"] is not None:
            reader.measure(self.graph["roots"], self.vertices - len(self.edges))

    def begin_line(self, labelled: bool) -> int:
        start = self.vertex() if labelled else len(self.listed)
        self.reader.demand(start not in self.listed, "this vertex has a line already")
        self.listed.add(start)
        return start

    def read_children(self) -> None:
        for _ in range(self.vertices):
            self.reader.open()
            start = self.begin_line(self.graph["labelled"])
            children = [self.vertex(or_mark=True), self.vertex(or_mark=True)]
            self.edges += [(start, child, []) for child in children if child != MARK]
            self.reader.close()
            self.reader.end_line()
        self.reader.demand(len({end for _, end, _ in self.edges}) == len(self.edges),
                           "a vertex has two parents")

    def read_cell(self, start: int, end: int) -> None:
        reader, weights = self.reader, self.graph["weights"]
        cell = reader.units("a cell", reader.variables[weights[0]]["decimals"] if weights else 0)
        if start == end and not self.graph["loops"]:
            reader.demand(cell == 0, "the diagonal must hold 0")
        elif cell != self.graph["none"]:
            reader.demand(weights or cell == 1, "a cell stands for neither an edge nor none")
            self.edges.append((start, end, [reader.settle(slot, cell, self.spans[0])
                                            for slot in weights]))

    def read_matrix(self) -> None:
        reader, cells = self.reader, self.graph["cells"]
        for start in range(self.vertices):
            if cells:
                row = reader.string("a row")
                reader.demand(len(row) == self.vertices and set(row) <= set(cells),
                              "a row needs one of the two characters for each vertex")
                self.edges += [(start, end, []) for end, cell in enumerate(row) if cell == cells[1]]
            else:
                reader.open()
                for end in range(self.vertices):
                    self.read_cell(start, end)
                reader.close()
            reader.end_line()
        self.pair_up()

    def read_adjacency(self) -> None:
        for _ in range(self.vertices):
            start = self.begin_line(self.has_mark)
            degree = 0 if self.has_mark else self.reader.units("the number of neighbours")
            self.reader.demand(degree >= 0, "a count cannot be negative")
            for _ in count() if self.has_mark else range(degree):
                end = self.vertex(or_mark=True)
                if end == MARK:
                    break
                self.add_edge(start, end)
            self.reader.end_line()
        self.pair_up()

    def pair_up(self) -> None:
        """An undirected edge was listed from both ends, and is kept once."""
        if self.graph["directed"]:
            return
        rising = sorted(edge for edge in self.edges if edge[0] < edge[1])
        falling = sorted((b, a, weight) for a, b, weight in self.edges if a > b)
        self.reader.demand(rising == falling, "an edge is not listed from both its ends")
        self.edges = [edge for edge in self.edges if edge[0] <= edge[1]]

    def check_edges(self) -> None:
        graph, reader = self.graph, self.reader
        pairs = [(a, b) for a, b, _ in self.edges]
        reader.demand(not graph["rising"] or all(a <= b for a, b in pairs),
                      "an edge must start with its lower vertex")
        reader.demand(not graph["sorted"] or pairs == sorted(pairs), "the edges must be sorted")
        if graph["series"] in reader.watched:
            steps = pairs if graph["directed"] else pairs + [(b, a) for a, b in pairs]
            reader.note(graph["series"], (graph["first"], successors(self.vertices, steps)))
        for side in 0, 1:
            reader.note(graph["series"] + 1 + side,
                        [(pair[side] + graph["first"]) * ONE for pair in pairs])
        for i, slot in enumerate(graph["weights"]):
            weights = [each[i] for _, _, each in self.edges]
            reader.demand(not graph["distinct"] or len(set(weights)) == len(weights),
                          "two edges have the same weight")
            reader.note_numbers(graph["series"] + 3 + i, slot, weights)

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
    {"edges": own.read_edges, "parents": own.read_parents, "adjacency": own.read_adjacency,
     "children": own.read_children, "matrix": own.read_matrix}[graph["format"]]()
    reader.close()
    reader.end_argument()
    reader.measure(graph["edges"], len(own.edges))
    own.check_edges()
    own.check_shape()
