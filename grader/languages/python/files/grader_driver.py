"""Calls a function with the JSON lines on standard input; its result goes to descriptor 3."""

import json
import os
import sys
import types
from collections.abc import Iterable

TYPE_CHECKING = False  # importing typing would slow every run
if TYPE_CHECKING:
    from typing import Any

MOST_NODES = 2_000_000
# LeetCode imports these, and all that they hold. A later one's names replace an earlier one's.
LIBRARY = """typing string re datetime collections heapq bisect copy math random statistics
    itertools functools operator io sys json""".split()


class ListNode:
    def __init__(self, val: int = 0, next: object = None) -> None:
        self.val = val
        self.next = next


class TreeNode:
    def __init__(self, val: int = 0, left: object = None, right: object = None) -> None:
        self.val = val
        self.left = left
        self.right = right


def import_library(names: "dict[str, Any]", source: bytes) -> None:
    for module in LIBRARY:
        exec(f"from {module} import *", names)
    exec("import " + ", ".join(LIBRARY), names)
    if b"Sorted" in source:
        try:
            exec("from sortedcontainers import SortedDict, SortedList, SortedSet", names)
        except ImportError:
            pass  # the source may define its own
    for name in vars(sys.modules["builtins"]):
        if not name.startswith("_"):
            names.pop(name, None)
    sys.setrecursionlimit(500_000)


def values_from(first: "Any") -> "list[object]":
    """Of a list or a tree: level by level, without the nulls at the end."""
    links = ("left", "right") if hasattr(first, "left") else ("next",)
    items = [first]
    end = seen = 0
    for i, node in enumerate(items):
        if node is not None and seen < MOST_NODES:
            items += [getattr(node, link) for link in links]
            items[i] = node.val
            end = i + 1
            seen += 1
    return items[:end]


def as_json(value: object) -> object:
    """Gives a JSON form to results such as a deque, a map object or a Fraction."""
    if hasattr(value, "val") and (hasattr(value, "next") or hasattr(value, "left")):
        return values_from(value)
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, Iterable):
        return list(value)
    if hasattr(value, "__float__"):
        return value.__float__()
    return repr(value)


class Caller:
    """Makes the calls of grader_driver.json in the author's module, whose names it is given."""

    def __init__(self, names: "dict[str, Any]", calls: "list[Any]") -> None:
        self.names = names
        self.calls = calls
        self.tree_nodes: "list[Any]" = []
        self.encode = json.JSONEncoder(
            separators=(",", ":"), default=as_json, ensure_ascii=False
        ).encode

    def argument(self, value: "Any", kind: str) -> "Any":
        if not kind:
            return value
        if kind.endswith("[]"):
            return [self.argument(item, kind[:-2]) for item in value]
        if not isinstance(value, list):
            return next((node for node in self.tree_nodes if node.val == value), None)
        make = self.names.get(kind, globals()[kind])
        items = [None if item is None else make(item) for item in value]
        nodes = [node for node in items if node is not None]
        children = iter(items[1:])
        for node in nodes:
            for link in ("next",) if kind == "ListNode" else ("left", "right"):
                setattr(node, link, next(children, None))
        self.tree_nodes += nodes
        return nodes[0] if nodes else None

    def arguments(self, number: int, values: "list[Any]") -> "list[Any]":
        return [self.argument(value, kind) for value, kind in zip(values, self.calls[number][2])]

    def of_function(self, owner: str, values: "list[Any]") -> str:
        name, gives, _ = self.calls[0]
        arguments = self.arguments(0, values)
        function = getattr(self.names[owner](), name) if owner else eval(name, self.names)
        result = function(*arguments)
        if gives == "length":
            return self.encode([result, arguments[0]])
        is_in_place = gives == "nothing" or (gives == "either" and result is None)
        return self.encode(arguments[0] if is_in_place else result)

    def of_class(self, owner: str, steps: "list[Any]") -> str:
        instance = self.names[owner](*self.arguments(0, steps[0][1:]))
        results = ["null"]
        for number, *values in steps[1:]:
            name, gives, _ = self.calls[number]
            result = getattr(instance, name)(*self.arguments(number, values))
            results.append(self.encode(result) if gives == "result" else "null")
        return "[" + ",".join(results) + "]"


def main() -> None:
    folder = os.path.dirname(__file__)
    with open(os.path.join(folder, "grader_driver.json"), encoding="utf-8") as plan:
        file, owner, imports, calls = json.load(plan)
    values = [json.loads(line) for line in sys.stdin.buffer]
    path = os.path.join(folder, file)
    with open(path, "rb") as saved:
        source = saved.read()
    code = compile(source, path, "exec")

    # Not "__main__", so that the author's own test block stays idle.
    module = sys.modules["submission"] = types.ModuleType("submission")
    module.__file__ = path
    names = module.__dict__
    if imports == "all":
        import_library(names, source)
    if imports:
        names.update(ListNode=ListNode, TreeNode=TreeNode)
    try:
        exec(code, names)
        caller = Caller(names, calls)
        is_class = len(calls) > 1
        text = caller.of_class(owner, values[0]) if is_class else caller.of_function(owner, values)
    except Exception as error:
        frames = error.__traceback__
        while frames and frames.tb_frame.f_globals is globals():
            frames = frames.tb_next
        sys.excepthook(type(error), error.with_traceback(frames), frames)
        sys.exit(1)
    with open(3, "w", encoding="utf-8", errors="backslashreplace") as returned:
        returned.write(text + "\n")


main()
