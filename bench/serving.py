"""The rows for `grader serve`: a burst of submissions, with a class watching and a term stored."""

import asyncio
import json
import math
import os
import random
import resource
import sqlite3
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlencode

import grading
from peers import Peers
from rig import Rig
from table import Figure, duration, ratio
from timing import Failure
from visitors import Visitor

STUDENTS = 1000
BURST = 500
STORED = 100_000
PAGES = 10 * STUDENTS
LONGEST_BURST = 3600
PROBLEMS = ["maze", "laboratory", "puzzle", "traversal", "tree-diameter"]
ASSIGNMENTS = [
    f"title: Homework\nproblems: [{', '.join(PROBLEMS)}]\nscoreboard: points\nattempt: best",
    f"title: Contest\nproblems: [{', '.join(PROBLEMS)}]\nscoreboard: icpc\n"
    "opens: 2020-01-01 UTC\ndeadline: 2099-01-01 UTC",
]
STUDENT_PAGES = [
    "/",
    "/problems/maze",
    "/submissions",
    "/assignments/1",
    "/assignments/1/standings",
    "/assignments/2/standings",
    "/api/v1/assignments/2/standings",
]
INSTRUCTOR_PAGES = [
    "/manage/gradebook/1",
    "/manage/gradebook/all?page=5",
    "/submissions?problem=puzzle&verdict=WA&before=50000",
]


@dataclass(frozen=True)
class Server:
    port: int
    pid: int

    def own_seconds(self) -> float:
        """Processor time, without that of the compilers and programs that it starts."""
        fields = Path(f"/proc/{self.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


@contextmanager
def serving(rig: Rig, data: Path, *flags: str, problem_set: Path | None = None) -> Iterator[Server]:
    folder = problem_set or rig.build.parent
    words = ["--set", str(folder), "--data", str(data), "--port", "0", "--format", "json"]
    with rig.start("serve", *words, *flags) as child:
        try:
            assert child.stdout is not None
            greeting = json.loads(b"".join(iter(child.stdout.readline, b"}\n")) + b"}")
            yield Server(greeting["port"], child.pid)
        finally:
            child.terminate()


def add_user(rig: Rig, data: Path, login: str, role: str) -> str:
    reply = rig.ask("user", "add", login, "--role", role, "--data", data, "--format", "json")
    return str(json.loads(reply)["token"])


async def set_up(teacher: Visitor) -> None:
    """The assignments, and an accepted and a wrong submission to copy."""
    for definition in ASSIGNMENTS:
        form = urlencode({"definition": definition}).encode()
        await teacher.ask("POST", "/manage/assignments/new", form, 303)
    for source in [grading.solutions(True)[0], "int main() {}"]:
        number = await teacher.submit(source)
        while (await teacher.read(f"/submissions/{number}"))["status"] != "done":
            await asyncio.sleep(0.2)


def store_a_term(data: Path) -> None:
    """Copies of those two, whole, spread over the students, problems and assignments."""
    chance = random.Random(1)
    with closing(sqlite3.connect(data / "grader.db")) as database, database:
        for number in range(3, STORED + 1):
            row = {
                "id": number,
                "model": 1 if chance.random() < 0.3 else 2,
                "user": chance.randrange(STUDENTS) + 2,
                "problem": chance.choice(PROBLEMS),
                "assignment": chance.choice([1, 2]),
            }
            for statement in [
                "INSERT INTO submissions SELECT :id, :user, :problem, :assignment, filename, "
                "language, created_at - 100000 + :id, :id, verdict FROM submissions "
                "WHERE id = :model",
                "INSERT INTO sources SELECT :id, program FROM sources WHERE submission_id = :model",
                "INSERT INTO judgings SELECT :id, :id, NULL, NULL, version, rules, feedback, "
                "verdict, score, max_score, passed, tests, time_ms, memory_kib, created_at, credit "
                "FROM judgings WHERE id = :model",
                "INSERT INTO results SELECT :id, result, NULL FROM results "
                "WHERE judging_id = :model",
            ]:
                database.execute(statement, row)


class Load:
    def __init__(self, teacher: Visitor, students: list[Visitor], pages_a_second: float) -> None:
        self.teacher = teacher
        self.students = students
        self.pages_a_second = pages_a_second
        self.waits: dict[str, list[float]] = defaultdict(list)
        self.receipts: list[float] = []
        self.accepted: set[int] = set()
        self.seconds = 0.0

    async def visit(self, visitor: Visitor, path: str, kind: str, due: float) -> bytes:
        """Timed from when it was due, so a slow reply cannot hide the ones behind it."""
        page = await visitor.ask("GET", path)
        self.waits[kind].append(time.monotonic() - due)
        return page

    async def watch(self, student: Visitor) -> None:
        """As a browser does, it fetches a submission's page on each event."""
        async for number in student.changed_submissions():
            path = f"/submissions/{number}"
            page = await self.visit(student, path, "/submissions/ID", time.monotonic())
            if b'<b class="good">Accepted</b>' in page:
                self.accepted.add(number)

    async def browse(self) -> None:
        chance = random.Random(2)
        due = time.monotonic()
        async with asyncio.TaskGroup() as visits:
            while len(self.accepted) < BURST:
                due += chance.expovariate(self.pages_a_second)
                await asyncio.sleep(due - time.monotonic())
                path = chance.choice(STUDENT_PAGES + INSTRUCTOR_PAGES)
                visitor = chance.choice(self.students) if path in STUDENT_PAGES else self.teacher
                visits.create_task(self.visit(visitor, path, path, due))

    async def run(self, sources: list[str]) -> None:
        async with asyncio.TaskGroup() as tasks:
            watchers = [tasks.create_task(self.watch(student)) for student in self.students]
            everyone = b"\ngrader_event_streams %d\n" % STUDENTS
            while everyone not in await self.teacher.ask("GET", "/metrics"):
                await asyncio.sleep(0.1)
            for path in STUDENT_PAGES + INSTRUCTOR_PAGES:
                await self.visit(self.teacher, path, "first", time.monotonic())
            start = time.monotonic()

            async def send(student: Visitor, source: str) -> int:
                number = await student.submit(source)
                self.receipts.append(time.monotonic() - start)
                return number

            browsing = tasks.create_task(self.browse())
            numbers = await asyncio.gather(*map(send, self.students, sources))
            await browsing
            self.seconds = time.monotonic() - start
            for watcher in watchers:
                watcher.cancel()
        if self.accepted != set(numbers) or len(self.accepted) != BURST:
            raise Failure("the accepted submissions are not those that were sent")


def percentile(values: list[float], share: float) -> float:
    return sorted(values)[math.ceil(share * len(values)) - 1]


def latency(work: str, waits: list[float], target: float | None = 100) -> Figure:
    median, longest = duration(percentile(waits, 0.5)), duration(max(waits))
    basis = f"{len(waits):,} requests; median {median}, longest {longest}"
    return Figure(work, 1000 * percentile(waits, 0.99), " ms", target, basis=basis)


def under_load(rig: Rig, peers: Peers) -> Iterator[Figure]:
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 8192), most_files))
    data = rig.new_folder()
    print(f"Making {STUDENTS:,} accounts and {STORED:,} submissions.", file=sys.stderr)
    teacher = add_user(rig, data, "teacher", "instructor")
    with ThreadPoolExecutor(2) as pool:
        tokens = list(pool.map(lambda i: add_user(rig, data, f"s{i}", "student"), range(STUDENTS)))
    with serving(rig, data) as server:
        asyncio.run(set_up(Visitor(server.port, teacher)))
    store_a_term(data)

    def fresh_class(size: int) -> Path:
        return grading.write_class(rig, grading.solutions(True), size)

    def grade_half() -> float:
        rig.warm_cache()  # the burst's programs push others out
        return grading.grade(rig, "maze", fresh_class(BURST // 2), warm=True).seconds

    before = grade_half()
    with serving(rig, data) as server:
        # At a fixed rate a slower machine would get more pages for each verdict, and another ratio.
        students = [Visitor(server.port, token) for token in tokens]
        load = Load(Visitor(server.port, teacher), students, PAGES / (2 * before))
        sources = [file.read_text() for file in fresh_class(BURST).glob("*/main.cpp")]
        client = time.process_time()
        asyncio.run(asyncio.wait_for(load.run(sources), LONGEST_BURST))
        used = {"server": server.own_seconds(), "client": time.process_time() - client}
    after = grade_half()

    first = load.waits.pop("first")
    for who, seconds in used.items():
        share = seconds / load.seconds / len(os.sched_getaffinity(0))
        yield Figure(f"The {who}'s own share of the processors", 100 * share, "%")
    yield latency("Pages while judging, 99th percentile", sum(load.waits.values(), []))
    slowest = max(load.waits, key=lambda kind: percentile(load.waits[kind], 0.99))
    yield latency(f"The slowest kind, `{slowest}`", load.waits[slowest])
    yield latency("Each kind once, just after a restart", first, None)
    yield latency("Acknowledging the burst, from its start", load.receipts, None)
    print(f"The halves of `grade` took {duration(before)} and {duration(after)}.", file=sys.stderr)
    yield ratio(f"A burst of {BURST}, none lost", load.seconds, before + after, "`grade`", 1.1)
