"""The harness of Python, as languages/repairing.hpp describes it. All jobs share one process."""

import builtins
import importlib.machinery
import io
import json
import os
import signal
import sys
import time
import types

MOST_EVENTS = 5000
STEPS_PER_SECOND = 500_000  # only `while` counts its steps, so time stands in for the rest


class TooManySteps(BaseException):
    """A program's `except Exception` lets it through."""


class Job:
    """One run of one variant, and what its source calls."""

    def __init__(self, answers: int, limit: int, trace: int) -> None:
        self.answers = answers
        self.limit = limit
        self.trace = trace
        self.steps = self.events = 0
        self.seen: "set[int]" = set()
        self.is_running = False

    def mark(self, letter: str, text: object = "") -> None:
        if self.trace:
            flush()
        os.write(self.answers, f"\x1e\x1f{letter}{text}\n".encode(errors="replace"))

    def step(self) -> bool:
        self.steps += 1
        if self.steps > self.limit:
            raise TooManySteps
        return False

    def on_timer(self, *_: object) -> None:
        if self.is_running:
            self.steps = self.limit
            self.step()

    def is_tracing(self) -> bool:
        self.events += 1
        return self.trace == 2 and self.events < MOST_EVENTS

    def hit(self, statement: int) -> bool:
        if self.is_tracing() or (self.trace and statement not in self.seen):
            self.seen.add(statement)
            self.mark("H", statement)
        return False

    def value(self, place: int, value: object) -> None:
        if not self.is_tracing():
            return
        if isinstance(value, (list, tuple, str)):
            value = value[:40]
        is_small = isinstance(value, (list, tuple, str, set, dict)) and len(value) <= 40
        if is_small or isinstance(value, (int, float)):
            self.mark("V", f"{place} {repr(value)[:80]}")

    def status_of(self, code: types.CodeType, names: "dict[str, object]") -> int:
        vars(builtins).update(grader_step=self.step, grader_hit=self.hit, grader_value=self.value)
        signal.signal(signal.SIGPROF, self.on_timer)
        signal.setitimer(signal.ITIMER_PROF, self.limit / STEPS_PER_SECOND, 0.01)
        status = 0
        try:
            try:
                self.is_running = True
                exec(code, names)
                join_threads()
            finally:
                self.is_running = False
        except SystemExit as ending:
            status = 1 if ending.code else 0
        except BaseException:
            status = 1
        return 2 if self.steps > self.limit else status

    def run(self, code: types.CodeType, names: "dict[str, object]") -> None:
        start = time.process_time()
        status = self.status_of(code, names)
        flush()
        names.clear()  # which closes the program's files
        steps = self.steps + int((time.process_time() - start) * STEPS_PER_SECOND)
        self.mark("S", f"{steps}\n\x1e\x1fE{status}")


def flush() -> None:
    try:
        sys.stdout.flush()
    except (OSError, ValueError, AttributeError):
        pass  # the program has closed it


def join_threads() -> None:
    threading = sys.modules.get("threading")
    for thread in threading.enumerate()[1:] if threading else []:
        thread.join()


def connect(text: bytes, answers: int, descriptor: int) -> None:
    """Gives the next job its input and its output."""
    os.dup2(answers, descriptor)
    source, sink = os.pipe()
    os.write(sink, text)
    os.close(sink)
    if source != 0:
        os.dup2(source, 0)
        os.close(source)
    sys.stdin = open(0, encoding="utf-8", closefd=False)
    sys.stdout = open(1, "w", encoding="utf-8", closefd=False) if descriptor == 1 else io.StringIO()


def compiled(source: str, path: str) -> types.CodeType:
    try:
        code: types.CodeType = compile(source, path, "exec")
    except SyntaxError:
        return compiled("raise SyntaxError", path)
    return code


class Modules:
    """The program's own modules, which each job imports anew. One of them may be the variant."""

    def __init__(self, folder: str, changed: str) -> None:
        self.folder = os.path.realpath(folder)
        self.changed = os.path.join(self.folder, changed)
        self.variant = compiled("", self.changed)
        self.names: "set[str]" = set()
        loader = importlib.machinery.SourceFileLoader
        self.usual_code = loader.get_code
        setattr(loader, "get_code", lambda own, name: self.code_of(own, name))

    def code_of(self, loader: importlib.machinery.SourceFileLoader, name: str) -> object:
        path = os.path.realpath(loader.path)
        if path.startswith(self.folder + "/"):
            self.names.add(name)
        return self.variant if path == self.changed else self.usual_code(loader, name)

    def renew(self, variant: types.CodeType) -> None:
        self.variant = variant
        for name in self.names:
            sys.modules.pop(name, None)


def main() -> None:
    folder = os.path.dirname(__file__)
    with open(os.path.join(folder, "grader_batch.json"), encoding="utf-8") as file:
        entry, sources, changed = json.load(file)
    path = os.path.join(folder, entry)
    with open(path, encoding="utf-8") as file:
        driver = compiled(file.read(), path)
    plan = sys.stdin.buffer
    descriptor, input_count, job_count = map(int, plan.readline().split())
    inputs = [plan.read(int(plan.readline())) for _ in range(input_count)]
    jobs = [[int(word) for word in plan.readline().split()] for _ in range(job_count)]
    answers = os.dup(descriptor)
    sys.excepthook = lambda *_: None
    codes: "dict[int, types.CodeType]" = {}
    modules = Modules(folder, changed)
    for variant, number, limit, trace in jobs:
        connect(inputs[number], answers, descriptor)
        job = Job(answers, limit, trace)
        job.mark("B")
        if variant not in codes:
            codes[variant] = compiled(sources[variant], path)
        names: "dict[str, object]" = {"__name__": "__main__", "__file__": path}
        if descriptor != 1:  # the driver compiles the function's source, and gets the variant
            names["compile"] = lambda *_, code=codes[variant]: code
        sys.setrecursionlimit(1000)
        modules.renew(codes[variant])
        job.run(codes[variant] if changed == entry else driver, names)
    os._exit(0)


main()
