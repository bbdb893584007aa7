"""The rows for replicas and workers: two real ones against one, and many simulated ones."""

import asyncio
import json
import os
import resource
import subprocess
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from statistics import mean
from subprocess import PIPE

import grading
from peers import Peers
from rig import Rig
from services import database_and_broker, postgres_program
from serving import Server, serving
from table import Figure, duration
from timing import Failure, run
from visitors import Visitor

STUDENTS = 100
EACH_WORKER = 30
SIMULATED = 200
BACKLOG = 3000


@dataclass(frozen=True)
class Cluster:
    rig: Rig
    database: str
    broker: str
    replicas: list[Server]
    token: str  # a worker's
    students: list[Visitor]

    @property
    def urls(self) -> str:
        return ",".join(f"http://127.0.0.1:{replica.port}" for replica in self.replicas)

    def sql(self, statement: str) -> str:
        return run([postgres_program("psql"), "-XAtq", self.database, "-c", statement]).decode()

    async def submit(self, sources: list[str]) -> None:
        """Each student sends theirs one after another."""

        async def send(place: int) -> None:
            for source in sources[place::STUDENTS]:
                await self.students[place].submit(source)

        await asyncio.gather(*map(send, range(STUDENTS)))

    async def drained(self) -> None:
        metrics = Visitor(self.replicas[0].port, "")
        while b'grader_jobs{kind="judge"} 0\n' not in await metrics.ask("GET", "/metrics"):
            await asyncio.sleep(0.2)

    def rate_of(self, sources: list[str]) -> float:
        """Verdicts a second, from the first submission to the last verdict."""
        start = time.monotonic()
        asyncio.run(self.submit(sources))
        asyncio.run(self.drained())
        return len(sources) / (time.monotonic() - start)

    def require_one_acceptance_each(self) -> None:
        odd = self.sql(
            "SELECT COUNT(*) FROM submissions s WHERE verdict IS DISTINCT FROM 'AC' "
            "OR (SELECT COUNT(*) FROM judgings WHERE submission_id = s.id) <> 1"
        )
        if int(odd) != 0:
            raise Failure(f"{int(odd)} submissions were not accepted exactly once")


@contextmanager
def cluster_of(rig: Rig, replicas: int, flush_ms: int = 0) -> Iterator[Cluster]:
    with database_and_broker(flush_ms) as (database, broker), ExitStack() as stack:

        def token_of(login: str, role: str) -> str:
            words = ["add", login, "--role", role, "--database", database, "--format", "json"]
            return str(json.loads(rig.ask("user", *words))["token"])

        tokens = [token_of(f"s{i}", "student") for i in range(STUDENTS)]
        flags = ["--database", database, "--broker", broker]
        servers = [
            stack.enter_context(serving(rig, rig.new_folder(), *flags)) for _ in range(replicas)
        ]
        students = [Visitor(servers[i % replicas].port, token) for i, token in enumerate(tokens)]
        cluster = Cluster(rig, database, broker, servers, token_of("w", "worker"), students)
        # Or an idle replica would verify the problems, on the workers' processors.
        cluster.sql("UPDATE publications SET state = 'published'")
        yield cluster
        cluster.require_one_acceptance_each()


@contextmanager
def real_worker(cluster: Cluster, core: int) -> Iterator[None]:
    flags = ["--server", cluster.urls, "--broker", cluster.broker, "--jobs", "1"]
    variables = {"GRADER_TOKEN": cluster.token}
    with cluster.rig.start("worker", *flags, variables=variables, core=core) as child:
        try:
            assert child.stdout is not None
            child.stdout.readline()
            yield
        finally:
            child.terminate()


def two_against_one(rig: Rig, peers: Peers) -> Iterator[Figure]:
    cores = sorted(os.sched_getaffinity(0))[:2]
    if len(cores) < 2:
        raise Failure("two workers need two processors")

    def fresh(count: int) -> list[str]:
        folder = grading.write_class(rig, grading.solutions(True), count)
        return [file.read_text() for file in sorted(folder.glob("*/main.cpp"))]

    rates: dict[int, list[float]] = {1: [], 2: []}
    with cluster_of(rig, 1) as cluster:
        # In this order, a steady drift in the machine's speed cancels out.
        for own in [cores[:1], cores, cores, cores[1:]]:
            with ExitStack() as stack:
                for core in own:
                    stack.enter_context(real_worker(cluster, core))
                cluster.rate_of(fresh(2 * len(own)))
                sources = [source for _ in own for source in fresh(EACH_WORKER)]
                rates[len(own)].append(cluster.rate_of(sources))
    each = " / ".join(", ".join(f"{rate:.2f}" for rate in rates[count]) for count in (2, 1))
    gain = mean(rates[2]) / mean(rates[1])
    yield Figure("Two one-core workers", gain, "× one", least=1.8, basis=f"{each} a second")


@contextmanager
def simulated_workers(cluster: Cluster, count: int) -> Iterator[None]:
    program = cluster.rig.comparer.with_name("bench_simulated_workers")
    command = [str(program), cluster.urls, cluster.broker, str(count)]
    variables = {"GRADER_TOKEN": cluster.token}
    with subprocess.Popen(command, env=variables, stdin=PIPE, stdout=PIPE) as child:
        assert child.stdout is not None
        for _ in range(count):
            child.stdout.readline()
        yield


def flush_seconds(rig: Rig) -> float:
    with open(rig.new_folder() / "probe", "wb", buffering=0) as file:
        file.write(bytes(200 * 8192))
        os.fsync(file.fileno())
        file.seek(0)
        start = time.monotonic()
        for _ in range(200):
            file.write(bytes(8192))
            os.fdatasync(file.fileno())
        return (time.monotonic() - start) / 200


def dispatch_of(rig: Rig, flush_ms: int) -> Iterator[Figure]:
    sources = [grading.solutions(True)[0]] * BACKLOG
    with cluster_of(rig, 2, flush_ms) as cluster:
        start = time.monotonic()
        asyncio.run(cluster.submit(sources))
        yield Figure("Storing, with no workers", BACKLOG / (time.monotonic() - start), " a second")
        with simulated_workers(cluster, SIMULATED):
            left, start = int(cluster.sql("SELECT COUNT(*) FROM jobs")), time.monotonic()
            asyncio.run(cluster.drained())
            rate = left / (time.monotonic() - start)
            yield Figure(f"Draining, by {SIMULATED} simulated workers", rate, " a second")
            before = sum(replica.own_seconds() for replica in cluster.replicas)
            rate = cluster.rate_of(sources)
            used = sum(replica.own_seconds() for replica in cluster.replicas) - before
            basis = f"{duration(used / BACKLOG)} of the replicas' processor time for each"
            yield Figure("Both at once (simulated)", rate, " a second", basis=basis)


def dispatch(rig: Rig, peers: Peers) -> Iterator[Figure]:
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 8192), most_files))
    yield Figure("One flush of this disk", 1000 * flush_seconds(rig), " ms")
    for flush_ms, remark in [(0, ""), (2, ", if a flush takes 2 ms more")]:
        figures = [replace(each, work=each.work + remark) for each in dispatch_of(rig, flush_ms)]
        yield from figures
        earlier = list(dispatch_of(rig.before(), flush_ms)) if rig.given["before"] else []
        for now, old, least in zip(figures, earlier, [None, 3, None]):
            basis = f"{now.value:.0f} / {old.value:.0f} a second"
            yield Figure(now.work, now.value / old.value, "× before", basis=basis, least=least)
