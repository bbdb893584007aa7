"""Accepts the answer's JSON value. The last argument is the tolerance for numbers."""

import json
import os
import sys


def same(wanted: object, given: object, tolerance: float) -> bool:
    if isinstance(wanted, list) and isinstance(given, list):
        return len(wanted) == len(given) and all(
            same(left, right, tolerance) for left, right in zip(wanted, given))
    if isinstance(wanted, bool) or isinstance(given, bool):
        return wanted is given
    if tolerance and isinstance(wanted, (int, float)) and isinstance(given, (int, float)):
        return abs(float(wanted) - float(given)) <= tolerance * max(1, abs(wanted))
    return wanted == given


def main() -> int:
    with open(sys.argv[2], "rb") as file:
        answer = file.read()
    wanted = json.loads(answer)
    # Far more text than the answer has cannot be right, and need not be held in memory.
    most = 1000 + 50 * len(answer)
    output = sys.stdin.buffer.read(most)
    try:
        if len(output) < most and same(wanted, json.loads(output), float(sys.argv[-1])):
            return 42
    except (ValueError, OverflowError, RecursionError):
        pass
    with open(os.path.join(sys.argv[3], "judgemessage.txt"), "wb") as message:
        message.write(b"expected %s, got %s\n" % (answer.strip()[:60], output.strip()[:60]))
    return 43


sys.exit(main())
