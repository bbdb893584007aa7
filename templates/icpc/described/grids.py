"""The rules of a grid. Its cells are numbers, or the code points of characters."""

from typing import List, Set

from arithmetic import ONE
from reader import Reader, Rule


def read_row(reader: Reader, grid: Rule) -> List[int]:
    if not grid["spaced"]:
        row = reader.letters(reader.string(grid["name"]), grid, grid["cols"])
        return [ord(letter) for letter in row]
    reader.open()
    width = reader.count_of_words(grid["cols"])
    if grid["values"] is not None:
        span = reader.span(grid["values"])
        cells = [reader.number(grid["values"], span) for _ in range(width)]
    else:
        words = [reader.string(grid["name"]) for _ in range(width)]
        reader.demand(set(words) <= grid["alphabet"], "a cell is not one of those allowed")
        cells = [ord(word) for word in words]
    reader.close()
    return cells


def flood(start: int, unseen: Set[int], width: int) -> int:
    """Removes from `unseen` the cells that are joined to `start`, and counts them."""
    unseen.remove(start)
    queue = [start]
    for cell in queue:
        left = cell - 1 if cell % width > 0 else -1
        right = cell + 1 if cell % width < width - 1 else -1
        for neighbour in (left, right, cell - width, cell + width):
            if neighbour in unseen:
                unseen.remove(neighbour)
                queue.append(neighbour)
    return len(queue)


def has_route(cells: List[int], width: int, route: Rule) -> bool:
    def place_of(end: Rule) -> int:
        if end["marker"] is not None:
            return cells.index(end["marker"]) if end["marker"] in cells else -1
        return (len(cells) - width if end["bottom"] else 0) + (width - 1 if end["right"] else 0)

    passable = {route["from"]["marker"], route["to"]["marker"], *route["through"]}
    unseen = {place for place, cell in enumerate(cells) if cell in passable}
    start, goal = place_of(route["from"]), place_of(route["to"])
    if start not in unseen or goal not in unseen:
        return False
    flood(start, unseen, width)
    return goal not in unseen


def read_grid(reader: Reader, grid: Rule) -> None:
    cells: List[int] = []
    width = None
    reader.open()
    for _ in range(reader.count_of_lines(grid["rows"])):
        row = read_row(reader, grid)
        reader.demand(width in (None, len(row)), "the rows differ in length")
        reader.end_line()
        width = len(row)
        cells += row
    reader.close()
    reader.end_argument()
    reader.demand(cells, "a grid has at least one cell")
    assert width is not None
    if grid["series"] in reader.watched:
        unit = ONE if grid["values"] is None else reader.unit(grid["values"])
        reader.note(grid["series"], [[cell * unit for cell in cells[at:at + width]]
                                     for at in range(0, len(cells), width)])
    for cell, slot in grid["counts"]:
        reader.measure(slot, cells.count(cell))
    if grid["route"]:
        reader.demand(has_route(cells, width, grid["route"]), "no route leads through the grid")
    regions = grid["regions"]
    if regions:
        unseen = {place for place, cell in enumerate(cells) if cell == regions["cell"]}
        sizes = [flood(place, unseen, width) for place in range(len(cells)) if place in unseen]
        for size in sizes:
            reader.measure(regions["size"], size)
        reader.measure(regions["count"], len(sizes))
