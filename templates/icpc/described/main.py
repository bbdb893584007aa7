"""Checks standard input against rules.json: those of the subtask named, or else the whole's."""

import json
import os
import sys
from typing import Callable, Dict, List

from arithmetic import HUGE, ONE, evaluate
from conditions import Columns, check_requirement
from graphs import read_graph
from grids import read_grid
from json_reader import JsonReader
from patterns import matches
from reader import MOST_ITEMS, Flaw, Reader, Rule


def read_text(reader: Reader, field: Rule, alone: bool) -> None:
    text = reader.phrase(field["name"]) if alone else reader.string(field["name"])
    reader.note(field["series"], reader.letters(text, field, field["length"]))
    reader.demand(field["starts"] is None or text[:1] in field["starts"],
                  f"{field['name']} starts with a character not allowed")
    reader.demand(field["grammar"] is None or matches(field["grammar"], text),
                  f"{field['name']} does not match its pattern")


def read_array(reader: Reader, field: Rule) -> None:
    count = reader.count_of_lines if field["column"] else reader.count_of_words
    reader.open()
    length = count(field["length"])
    span = reader.span(field["values"])
    values = []
    for _ in range(length):
        values.append(reader.number(field["values"], span))
        if field["column"]:
            reader.end_line()
    reader.close()
    reader.note_numbers(field["series"], field["values"], values)
    if field["order"] != "any":
        reader.demand(values == sorted(values, reverse=field["order"] == "descending"),
                      "the values must be sorted")
    reader.demand(not field["distinct"] or len(set(values)) == length,
                  "the values must be distinct")


def read_line(reader: Reader, line: Rule) -> None:
    is_list = reader.depth and len(line["fields"]) > 1
    if is_list:
        reader.open()
    ended = False
    for field in line["fields"]:
        ended = reader.is_json or (field["kind"] == "array" and field["column"])
        if field["kind"] == "number":
            reader.number(field["value"], reader.span(field["value"]))
            reader.note(field["series"], reader.scope[field["value"]][0])
        elif field["kind"] == "word":
            word = reader.word(field["name"]) if field["bare"] else reader.string(field["name"])
            reader.demand(word in field["choices"], f"{field['name']} is not one of its choices")
            reader.note(field["series"], int(word) * ONE if field["numeric"] else word)
        elif field["kind"] == "text":
            read_text(reader, field, len(line["fields"]) == 1)
        else:
            read_array(reader, field)
        reader.end_argument()
    if is_list:
        reader.close()
    if not ended:
        reader.end_line()


def closing_ahead(reader: Reader, repeat: Rule) -> str:
    """The lines that close the repeat, if they come next."""
    if repeat["until"] is None:
        return ""
    lines: str = reader.rest_of_line() if repeat["closing"] else repeat["until"]
    fits = not repeat["closing"] or matches(repeat["closing"], lines)
    return lines + "\n" if fits and reader.text.startswith(lines + "\n", reader.offset) else ""


def read_repeat(reader: Reader, repeat: Rule) -> None:
    due = None
    reader.open()
    if reader.is_json or reader.variables[repeat["count"]]["fixed"]:
        due = reader.count_of_lines(repeat["count"])

    def has_round() -> bool:
        if due is not None:
            return rounds < due
        return reader.offset < reader.end and not closing_ahead(reader, repeat)

    sums = [0] * len(repeat["totals"])
    seen = set()
    rounds = 0
    columns = Columns(reader, repeat)
    while has_round():
        start = reader.offset
        if repeat["index"] is not None:
            reader.scope[repeat["index"]] = (rounds + 1) * ONE, (rounds + 1) * ONE
        read_block(reader, repeat["body"])
        columns.add_round()
        if repeat["distinct"]:
            taken = reader.since(start)
            reader.demand(taken not in seen, "this repeats an earlier one")
            seen.add(taken)
        for i, (term, _) in enumerate(repeat["totals"]):
            sums[i] = min(sums[i] + evaluate(term, reader.scope)[0], HUGE)
        # A round can be empty, such as a column of no values.
        if reader.offset == start and (due is None or due > MOST_ITEMS):
            break
        rounds += 1
    if due is None:
        reader.measure(repeat["count"], rounds)
    for total, (_, slot) in zip(sums, repeat["totals"]):
        reader.measure(slot, total // ONE)
    columns.finish()
    closing = closing_ahead(reader, repeat)
    reader.demand(closing or repeat["until"] is None, "expected the closing line")
    reader.offset += len(closing)
    reader.close()
    reader.end_argument()


def read_choice(reader: Reader, choice: Rule) -> None:
    start = reader.offset, reader.first, reader.depth
    flaws = []
    for option in choice["options"]:
        try:
            return read_block(reader, option)
        except Flaw as flaw:
            flaws.append(flaw)
            reader.offset, reader.first, reader.depth = start
            for series in range(*choice["series"]):
                reader.data.pop(series, None)
    raise max(flaws, key=lambda each: each.offset)


READERS: Dict[str, Callable[[Reader, Rule], None]] = {
    "line": read_line, "grid": read_grid, "graph": read_graph, "require": check_requirement,
    "repeat": read_repeat, "one_of": read_choice}


def read_block(reader: Reader, elements: List[Rule]) -> None:
    for element in elements:
        READERS[element["kind"]](reader, element)


def with_sets(rule: Rule) -> Rule:
    return {**rule, "alphabet": set(rule["alphabet"])} if "alphabet" in rule else rule


def main() -> int:
    with open(os.path.join(os.path.dirname(__file__), "rules.json"), encoding="utf-8") as file:
        rules = json.load(file, object_hook=with_sets)[sys.argv[1] if sys.argv[1:] else ""]
    text = sys.stdin.buffer.read().decode("utf-8", "surrogateescape")
    form = JsonReader if rules["arguments"] else Reader
    reader = form(text, rules["variables"], rules["watched"])
    try:
        read_block(reader, rules["elements"])
        reader.demand(reader.offset == len(text), "expected the end of the input")
    except Flaw as flaw:
        line = text.count("\n", 0, min(flaw.offset, len(text) - 1)) + 1
        print(f"line {line}: {flaw}", file=sys.stderr)
        return 43
    return 42


if __name__ == "__main__":
    sys.exit(main())
