"""Calls a function with the JSON lines on standard input; its result goes to descriptor 3."""

import json
import os
import sys
import types
from collections.abc import Iterable


def as_json(value: object) -> object:
    """Gives a JSON form to results such as a deque, a map object or a Fraction."""
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, Iterable):
        return list(value)
    if hasattr(value, "__float__"):
        return value.__float__()
    return repr(value)


def main() -> None:
    folder = os.path.dirname(__file__)
    with open(os.path.join(folder, "grader_driver.txt"), encoding="utf-8") as target:
        name, file = target.read().split("\n", 1)
    arguments = [json.loads(line) for line in sys.stdin.buffer]
    path = os.path.join(folder, file)
    with open(path, "rb") as source:
        code = compile(source.read(), path, "exec")

    # Not "__main__", so that the author's own test block stays idle.
    module = sys.modules["submission"] = types.ModuleType("submission")
    module.__file__ = path
    try:
        exec(code, module.__dict__)
        result = eval(name, module.__dict__)(*arguments)
    except Exception as error:
        own_frames = error.__traceback__.tb_next if error.__traceback__ else None
        sys.excepthook(type(error), error.with_traceback(own_frames), own_frames)
        sys.exit(1)
    text = json.dumps(result, separators=(",", ":"), default=as_json, ensure_ascii=False)
    with open(3, "w", encoding="utf-8", errors="backslashreplace") as returned:
        returned.write(text + "\n")


main()
