"""Takes an input apart strictly, and checks each variable against its bounds."""

import re
from typing import Any, Dict, List

from arithmetic import HUGE, Interval, evaluate

Rule = Dict[str, Any]

BLANKS = " \t\n\v\f\r"
WORD = re.compile(f"[^{BLANKS}]+")
NUMBER = re.compile(r"(-?)(0|[1-9][0-9]{0,19})(?:\.([0-9]+))?")
LARGEST = 2**63 - 1
MOST_ITEMS = 20_000_000


class Flaw(Exception):
    """The input breaks a rule at this offset."""

    def __init__(self, offset: int, rule: str) -> None:
        super().__init__(rule)
        self.offset = offset


class Reader:
    is_json = False

    def __init__(self, text: str, variables: List[Rule], watched: List[int]) -> None:
        self.text = text
        self.offset = 0
        self.first = True  # on its line, or in its list
        self.depth = 0  # of lists
        self.end = len(text.rstrip(BLANKS))
        self.variables = variables
        self.watched = {series for series, is_watched in enumerate(watched) if is_watched}
        self.data: Dict[int, Any] = {}  # what was last read for each series that is watched
        self.scope: List[Interval] = [(0, 0)] * len(variables)
        for slot, each in enumerate(variables):
            low, high = evaluate(each["low"], self.scope), evaluate(each["high"], self.scope)
            self.scope[slot] = low[0], high[1]

    def demand(self, holds: object, rule: str) -> None:
        if not holds:
            raise Flaw(self.offset, rule)

    def note(self, series: int, value: Any) -> None:
        if series in self.watched:
            self.data[series] = value

    def note_numbers(self, series: int, slot: int, values: List[int]) -> None:
        if series in self.watched:
            unit = self.unit(slot)
            self.data[series] = [value * unit for value in values]

    def take(self, text: str) -> bool:
        found = self.text.startswith(text, self.offset)
        self.offset += len(text) if found else 0
        return found

    def open(self) -> None:
        """Only JSON has brackets around a list."""

    def close(self) -> None:
        """Ends what `open` began."""

    def end_argument(self) -> None:
        if self.is_json:
            self.end_line()

    def since(self, start: int) -> str:
        return self.text[start:self.offset]

    def end_line(self) -> None:
        self.demand(self.take("\n"), "expected the end of the line")
        self.first = True

    def rest_of_line(self) -> str:
        end = self.text.find("\n", self.offset)
        return self.text[self.offset:end if end >= 0 else None]

    def lines_ahead(self) -> int:
        return self.text.count("\n", self.offset, self.end) + 1 if self.offset < self.end else 0

    def word(self, name: str) -> str:
        found = WORD.match(self.text, self.offset) if self.first or self.take(" ") else None
        if not found:
            raise Flaw(self.offset, f"expected {name}")
        self.first = False
        self.offset = found.end()
        return found.group()

    def string(self, name: str) -> str:
        return self.word(name)

    def phrase(self, name: str) -> str:
        """A string that is alone on its line, and so may hold spaces."""
        text = self.rest_of_line()
        self.demand(text == text.strip(" "), f"{name} must not start or end with a space")
        self.take(text)
        return text

    def units(self, name: str, decimals: int = 0) -> int:
        """A number, in units of its last decimal place."""
        found = NUMBER.fullmatch(self.word(name))
        if found:
            sign, whole, fraction = found.groups("")
            if len(fraction) <= decimals:
                value = int(sign + whole + fraction.ljust(decimals, "0"))
                if value or not sign:
                    return value
        raise Flaw(self.offset, f"{name} is not a plain number with up to {decimals} decimals")

    def unit(self, slot: int) -> int:
        return int(10 ** (9 - self.variables[slot]["decimals"]))

    def span(self, slot: int) -> Interval:
        variable, unit = self.variables[slot], self.unit(slot)
        low = max(evaluate(variable["low"], self.scope)[0], 0 if variable["size"] else -HUGE)
        high = evaluate(variable["high"], self.scope)[1]
        return max(-(-low // unit), -LARGEST - 1), min(high // unit, LARGEST)

    def settle(self, slot: int, value: int, span: Interval) -> int:
        unit = self.unit(slot)
        if not span[0] <= value <= span[1]:
            side = "small" if value < span[0] else "large"
            raise Flaw(self.offset, f"{self.variables[slot]['name']} is too {side}")
        self.scope[slot] = value * unit, value * unit
        return value

    def measure(self, slot: int, value: int) -> int:
        return self.settle(slot, value, self.span(slot))

    def number(self, slot: int, span: Interval) -> int:
        variable = self.variables[slot]
        return self.settle(slot, self.units(variable["name"], variable["decimals"]), span)

    def count_of_lines(self, slot: int) -> int:
        fixed = self.variables[slot]["fixed"]
        return self.measure(slot, self.span(slot)[0] if fixed else self.lines_ahead())

    def count_of_words(self, slot: int) -> int:
        count = sum(1 for word in self.rest_of_line().split(" ") if word)
        # Other fields may follow an array on its line.
        fixed = self.variables[slot]["fixed"]
        return self.measure(slot, min(count, self.span(slot)[0]) if fixed else count)

    def letters(self, text: str, rule: Rule, length: int) -> str:
        self.demand(set(text) <= rule["alphabet"], f"{rule['name']} holds a character not allowed")
        self.measure(length, len(text))
        return text
