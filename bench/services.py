"""PostgreSQL and NATS on loopback, as they come, in folders of the benchmark's own."""

import os
import shutil
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from subprocess import DEVNULL

from timing import Command, Failure

NOBODY = 65534 if os.getuid() == 0 else None  # PostgreSQL will not run as root


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


def postgres_program(name: str) -> str:
    found = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"))
    return str(found[-1]) if found else name


@contextmanager
def service(command: Command, is_ready: Command | int, user: int | None) -> Iterator[None]:
    """`is_ready` is a command that then succeeds, or a port that is then open."""

    def answers() -> bool:
        if not isinstance(is_ready, int):
            return subprocess.run(is_ready, stdout=DEVNULL).returncode == 0
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", is_ready)) == 0

    with subprocess.Popen(command, cwd="/", user=user, stdout=DEVNULL, stderr=DEVNULL) as child:
        try:
            while not answers():
                if child.poll() is not None:
                    raise Failure(f"{command[0]} did not start")
                time.sleep(0.1)
            yield
        finally:
            child.terminate()


@contextmanager
def database_and_broker(flush_ms: int) -> Iterator[tuple[str, str]]:
    """Their URLs. Every commit is flushed to the disk, after a wait of `flush_ms`."""
    with tempfile.TemporaryDirectory(prefix="grader-bench-services-") as name:
        folder = Path(name)
        if NOBODY is not None:
            shutil.chown(folder, NOBODY)
        setup = ["--no-sync", "-A", "trust", "-U", "grader", "-E", "UTF8", "--locale=C"]
        initdb = [postgres_program("initdb"), *setup, f"{folder}/data"]
        subprocess.run(initdb, cwd="/", user=NOBODY, stdout=DEVNULL, check=True)
        first, second = free_port(), free_port()
        place = ["-h", "127.0.0.1", "-p", str(first)]
        wait = ["-c", f"commit_delay={1000 * flush_ms}", "-c", "commit_siblings=0"]
        data: Command = ["-D", folder / "data", "-k", ""]
        postgres: Command = [postgres_program("postgres"), *data, *place, *wait]
        nats: Command = ["nats-server", "-js", "-sd", folder, "-a", "127.0.0.1", "-p", str(second)]
        urls = f"postgresql://grader@127.0.0.1:{first}/postgres", f"nats://127.0.0.1:{second}"
        with service(postgres, [postgres_program("pg_isready"), *place], NOBODY):
            with service(nats, second, None):
                yield urls
