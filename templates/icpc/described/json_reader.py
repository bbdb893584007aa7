"""Takes a function's arguments apart: a JSON value to a line, which may have spaces."""

import json
import re

from reader import Flaw, Reader

BARE = re.compile(r"[^ \t\n\v\f\r,\]]+")
STRING = re.compile(r'"(?:[^"\\\n]|\\.)*"')
TOKEN = re.compile(STRING.pattern + r'|[^ ,\[\]"\n]+|[^ ]')


class JsonReader(Reader):
    is_json = True

    def skip_spaces(self) -> None:
        while self.text.startswith(" ", self.offset):
            self.offset += 1

    def take(self, text: str) -> bool:
        self.skip_spaces()
        return super().take(text)

    def begin_item(self) -> None:
        self.demand(self.first or self.take(","), "expected a comma")
        self.skip_spaces()
        self.first = False

    def open(self) -> None:
        self.begin_item()
        self.demand(self.take("["), "expected [")
        self.depth += 1
        self.first = True

    def close(self) -> None:
        self.demand(self.take("]"), "expected ]")
        self.depth -= 1
        self.first = False

    def end_line(self) -> None:
        if not self.depth:
            super().end_line()

    def item(self, form: "re.Pattern[str]", name: str) -> str:
        self.begin_item()
        found = form.match(self.text, self.offset)
        if not found:
            raise Flaw(self.offset, f"expected {name}")
        self.offset = found.end()
        return found.group()

    def word(self, name: str) -> str:
        return self.item(BARE, name)

    def string(self, name: str) -> str:
        try:
            return str(json.loads(self.item(STRING, f"{name} in double quotes")))
        except ValueError as error:
            raise Flaw(self.offset, f"{name} is not a JSON string") from error

    def phrase(self, name: str) -> str:
        return self.string(name)

    def since(self, start: int) -> str:
        item = super().since(start).lstrip(", ")
        return item if '"' in item else item.replace(" ", "")

    def lines_ahead(self) -> int:
        """The items that are left in this list."""
        count = depth = 0
        for found in TOKEN.finditer(self.text, self.offset):
            token = found.group()
            if token == "\n" or (token == "]" and not depth):
                break
            count += not depth and token != ","
            depth += (token == "[") - (token == "]")
        return count

    def count_of_lines(self, slot: int) -> int:
        return self.measure(slot, self.lines_ahead())

    def count_of_words(self, slot: int) -> int:
        return self.count_of_lines(slot)
