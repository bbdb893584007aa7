"""The harness of pytest, as suite.hpp describes it.

Its arguments are the file of settings, which may be empty, and then the files of tests.
"""

from __future__ import annotations

import os
import sys
import traceback
from collections import Counter
from typing import Any, Iterator

import pytest

FOLDER = os.getcwd()


def escaped(field: object) -> str:
    text = str(field).replace(FOLDER + "/", "")
    return text.replace("\\", "\\\\").replace("\t", "\\t").replace("\n", "\\n")


def say(*fields: object) -> None:
    os.write(3, ("\t".join(map(escaped, fields)) + "\n").encode("utf-8", "replace"))


def describe(error: BaseException, text: str) -> tuple[str, str, str]:
    """Its kind, its message and its trace."""
    if type(error).__name__ == "CollectError" and error.__cause__:
        error = error.__cause__
        text = f"{type(error).__name__}: {error}"
    frames = [f"{frame.f_code.co_filename}:{line}"
              for frame, line in traceback.walk_tb(error.__traceback__)]
    is_check = isinstance(error, (AssertionError, pytest.fail.Exception))
    kind = "check" if is_check else "memory" if isinstance(error, MemoryError) else "error"
    return kind, text[:4000], "|".join(frames[:-60:-1])


class Reporter:
    def __init__(self, plan: dict[str, str]) -> None:
        self.plan = plan
        self.ids: dict[Any, str] = {}
        self.reports: list[Any] = []
        self.failure: tuple[str, str, str] | None = None

    def is_left_out(self, name: str) -> bool:
        return self.plan.get(escaped(name)) == "-"

    @pytest.hookimpl(tryfirst=True)  # type: ignore[misc]
    def pytest_load_initial_conftests(self) -> None:
        sys.path.insert(0, FOLDER)  # only now, so that no file there is taken for a part of pytest

    def pytest_collectstart(self, collector: Any) -> None:
        if isinstance(collector, pytest.Module):
            say("G", collector.nodeid)

    def pytest_collectreport(self, report: Any) -> None:
        say("E", report.nodeid)

    def pytest_collection_modifyitems(self, items: list[Any]) -> None:
        counts: Counter[str] = Counter()
        for item in items:  # how a parameter prints may depend on chance, or on the program
            function = item.nodeid.split("[")[0]
            counts[function] += 1
            self.ids[item] = f"{function}[{counts[function]}]"
        items[:] = [item for item in items if not self.is_left_out(self.ids[item])]

    def pytest_exception_interact(self, node: Any, call: Any) -> None:
        failure = describe(call.excinfo.value, call.excinfo.exconly(tryshort=True))
        if isinstance(node, pytest.Collector):
            say("F", node.nodeid, 0, *failure)
        else:
            self.failure = self.failure or failure

    def pytest_runtest_logreport(self, report: Any) -> None:
        self.reports.append(report)

    @pytest.hookimpl(hookwrapper=True)  # type: ignore[misc]
    def pytest_runtest_protocol(self, item: Any) -> Iterator[None]:
        name = self.ids[item]
        self.reports, self.failure = [], None
        scope = getattr(getattr(item, "cls", None), "__name__", "")
        say("B", name, item.name, scope, item.nodeid.split("::")[0])
        yield
        time = int(1e6 * sum(report.duration for report in self.reports))
        failed = [report for report in self.reports if report.failed]
        if failed:
            say("F", name, time, *(self.failure or ("check", failed[0].longreprtext, "")))
        elif any(report.skipped for report in self.reports):
            say("S", name)
        elif {"call", "teardown"} <= {report.when for report in self.reports}:
            say("P", name, time, self.plan.get(escaped(name), ""))


def main() -> None:
    lines = sys.stdin.buffer.read().decode().split("\n")[:-1]
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    reporter = Reporter({name: word for word, name in (line.split("\t") for line in lines)})
    del lines
    settings, *names = sys.argv[1:]
    files = [f"{FOLDER}/{name}" for name in names if not reporter.is_left_out(name)]
    os.environ["TMPDIR"] = os.getcwd()
    if files:
        pytest.main(["-c", f"{FOLDER}/{settings}" if settings else os.devnull,
                     "--rootdir", FOLDER, "--confcutdir", FOLDER, "--basetemp", ".pytest-tmp",
                     "-p", "no:cacheprovider", "-s", "--tb=no", "--no-header", "--no-summary",
                     "--continue-on-collection-errors", *files], plugins=[reporter])
    say("D")
    os._exit(0)  # even if a test left a thread running


main()
