"""Checks conditions on lists. A walk's steps loop over positions and give variables their values.

What was read for a series is a number in billionths, a string, or a list of those.
"""

from typing import Any, Iterator, List, Optional

from arithmetic import ONE, Interval, evaluate, saturated
from graphs import reaches
from reader import Reader, Rule


def digest(text: str) -> int:
    """Stands for a string. That of one letter is its code."""
    value = 0
    for letter in text:
        value = (value * 1_181_783_497_276_652_981 + ord(letter)) % (2**61 - 1)
    return value


class Evaluator:
    def __init__(self, reader: Reader) -> None:
        self.scope = list(reader.scope)
        self.data = reader.data

    def position(self, expression: Any, first: int, count: int) -> Optional[int]:
        low, high = evaluate(expression, self.scope)
        at = low // ONE - first
        return at if low == high and low % ONE == 0 and 0 <= at < count else None

    def find(self, step: Rule) -> Any:
        found = self.data.get(step["series"])
        for subscript in step["subscripts"]:
            at = None if found is None else self.position(subscript, 1, len(found))
            found = None if found is None or at is None else found[at]
        return found

    def terms(self, walk: Rule) -> Iterator[List[Interval]]:
        """At each position of the walk."""
        for slot, _ in walk["carries"]:
            self.scope[slot] = 0, 0
        for _ in self.positions(walk["steps"]):
            yield [evaluate(term, self.scope) for term in walk["terms"]]
            for slot, following in reversed(walk["carries"]):
                self.scope[slot] = evaluate(following, self.scope)

    def positions(self, steps: List[Rule]) -> Iterator[None]:
        for index, step in enumerate(steps):
            slot = step["slot"]
            if step["kind"] == "loop":
                outer = self.scope[slot]
                for at in range(1, len(self.find(step) or "") + 1):
                    self.scope[slot] = at * ONE, at * ONE
                    yield from self.positions(steps[index + 1:])
                self.scope[slot] = outer
                return
            value = self.aggregate(step) if step["walks"] else self.fetch(step)
            if value is None:
                return
            self.scope[slot] = value
        yield

    def fetch(self, step: Rule) -> Optional[Interval]:
        if step["kind"] == "route":
            first, following = self.data[step["series"]]
            start, end = (self.position(each, first, len(following)) for each in step["subscripts"])
            value = ONE * (start is not None and end is not None and reaches(following, start, end))
            return value, value
        found = self.find(step)
        if found is None:
            return None
        if step["kind"] == "length":
            found = len(found) * ONE
        value = digest(found) * ONE if isinstance(found, str) else found
        return value, value

    def aggregate(self, step: Rule) -> Optional[Interval]:
        rows = (terms for walk in step["walks"] for terms in self.terms(walk))
        if step["kind"] == "distinct":
            count = len({tuple(low for low, _ in terms) for terms in rows}) * ONE
            return count, count
        if step["kind"] == "sum":
            least = most = 0
            for (low, high), in rows:
                least, most = saturated(least + low), saturated(most + high)
            return least, most
        values = [terms[0] for terms in rows]
        pick = min if step["kind"] == "min" else max
        return (pick(v[0] for v in values), pick(v[1] for v in values)) if values else None


def check_requirement(reader: Reader, requirement: Rule) -> None:
    if requirement["walk"] is None:
        holds = evaluate(requirement["excess"], reader.scope)[1] <= 0
    else:
        holds = all(terms[0][0] > 0 for terms in Evaluator(reader).terms(requirement["walk"]))
    reader.demand(holds, f"{requirement['name']} does not hold")


class Columns:
    """Keeps what the rounds of one repeat read, and checks the rules about them all."""

    def __init__(self, reader: Reader, repeat: Rule) -> None:
        self.reader = reader
        self.repeat = repeat
        self.last_key: List[Any] = []
        for _, outer in repeat["columns"]:
            reader.note(outer, [])

    def add_round(self) -> None:
        data = self.reader.data
        key = [data[series] for series, _ in self.repeat["sorted"]]
        for before, value, (_, descending) in zip(self.last_key, key, self.repeat["sorted"]):
            if before != value:
                self.reader.demand((before < value) != descending, "the rounds must be sorted")
                break
        self.last_key = key
        for inner, outer in self.repeat["columns"]:
            if inner in data and outer in data:
                data[outer].append(data.pop(inner))

    def finish(self) -> None:
        for condition in self.repeat["conditions"]:
            check_requirement(self.reader, condition)
