"""The rows for one replica in front of a very large class: logins, drafts and a scoreboard."""

import asyncio
import json
import re
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from urllib.parse import urlencode

import grading
from cluster import Cluster, cluster_of, simulated_workers
from peers import Peers
from rig import Rig
from serving import ASSIGNMENTS
from table import Figure, ratio
from timing import Failure
from visitors import Visitor

STUDENTS = 100_000
EACH = 10
LOGINS = 200
DRAFTS = 100
BOARD = "/assignments/1/standings"


def store_an_exam(cluster: Cluster) -> None:
    """Copies of the one account and submission, with no sources or results: a board reads none."""
    cluster.sql(
        "INSERT INTO users (login, login_key, name, role, password, created_at, revision) "
        "SELECT 'e' || n, 'e' || n, 'e' || n, 'student', password, created_at, "
        "txid_current() * 1024 "
        f"FROM users, generate_series(1, {STUDENTS}) n WHERE login = 'teacher';"
        "INSERT INTO submissions SELECT 1000000 + n * 1000000::bigint + u.id, u.id, problem, 1, "
        "filename, language, s.created_at - (u.id * 7 + n) % 7200, "
        "1000000 + n * 1000000::bigint + u.id, verdict "
        f"FROM submissions s, users u, generate_series(1, {EACH}) n WHERE login LIKE 'e%';"
        "CREATE TEMPORARY TABLE copies AS SELECT s.id AS own, j.* "
        "FROM judgings j, submissions s WHERE s.id > 1000000;"
        "UPDATE copies SET id = own, submission_id = own; ALTER TABLE copies DROP own;"
        "INSERT INTO judgings SELECT * FROM copies;"
        "ANALYZE"
    )


def seconds_for(visitor: Visitor, path: str) -> float:
    start = time.monotonic()
    asyncio.run(visitor.ask("GET", path))
    return time.monotonic() - start


async def logins_a_second(visitor: Visitor, password: str) -> float:
    async def log_in(first: int) -> None:
        for number in range(first, LOGINS, 4):
            form = urlencode({"login": f"e{number + 1}", "password": password})
            await visitor.ask("POST", "/login", form.encode(), 303)

    start = time.monotonic()
    await asyncio.gather(*map(log_in, range(4)))
    return LOGINS / (time.monotonic() - start)


async def drafts_a_second(students: list[Visitor], source: str) -> float:
    body = json.dumps({"language": "cpp", "source": source}).encode()

    async def type_on(student: Visitor) -> None:
        for _ in range(DRAFTS):
            await student.ask("PUT", "/api/v1/problems/maze/drafts", body, 204)

    start = time.monotonic()
    await asyncio.gather(*map(type_on, students))
    return DRAFTS * len(students) / (time.monotonic() - start)


def resident_mib(pid: int) -> float:
    found = re.search(r"VmRSS:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
    if not found:
        raise Failure("the replica has ended")
    return int(found[1]) / 1024


def exam_of(rig: Rig) -> Iterator[Figure]:
    source = grading.solutions(True)[0]
    with cluster_of(rig, 1) as cluster:
        words = ["add", "teacher", "--role", "instructor", "--database", cluster.database]
        account = json.loads(rig.ask("user", *words, "--format", "json"))
        teacher = Visitor(cluster.replicas[0].port, account["token"])
        form = urlencode({"definition": ASSIGNMENTS[1]}).encode()
        asyncio.run(teacher.ask("POST", "/manage/assignments/new", form, 303))
        with simulated_workers(cluster, 1):
            cluster.rate_of([source])
            store_an_exam(cluster)
            work = f"A scoreboard of {STUDENTS:,} students with {EACH} submissions each"
            yield Figure(f"{work}, at first", seconds_for(teacher, BOARD), " s")
            if asyncio.run(teacher.read(BOARD))["total"] < STUDENTS:
                raise Failure("students are missing from the scoreboard")
            waits = []
            for _ in range(rig.rounds):
                asyncio.run(cluster.students[0].submit(source))
                waits.append(seconds_for(teacher, BOARD))
            yield Figure("The same after a change", 1000 * median(waits), " ms")
            yield Figure("That replica's memory", resident_mib(cluster.replicas[0].pid), " MiB")
            rate = asyncio.run(logins_a_second(teacher, account["password"]))
            yield Figure("Logins at one replica", rate, " a second")
            rate = asyncio.run(drafts_a_second(cluster.students, source))
            yield Figure("Drafts saved at one replica", rate, " a second")
            while int(cluster.sql("SELECT COUNT(*) FROM jobs")) > 0:
                time.sleep(0.2)


def large_class(rig: Rig, peers: Peers) -> Iterator[Figure]:
    figures = list(exam_of(rig))
    yield from figures
    first = figures[0]
    yield ratio(first.work, first.value, list(exam_of(rig.before()))[0].value, "before", 0.15)
