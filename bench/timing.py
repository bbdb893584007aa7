"""Runs commands, refuses any that fails, and takes medians of interleaved runs."""

import os
import shlex
import statistics
import subprocess
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

Command = Sequence[str | Path]


class Failure(Exception):
    """Something did not give the right answer, so its time would mean nothing."""


class Skipped(Exception):
    """A row lacks a tool or its data."""


@dataclass(frozen=True)
class Sample:
    seconds: float
    peak_mib: float


Case = Callable[[], Sample]


def run(
    command: Command,
    folder: Path | None = None,
    environment: Mapping[str, str] | None = None,
    given: bytes = b"",
) -> bytes:
    """The standard output of a command that must succeed. `environment` adds to our own."""
    done = subprocess.run(
        command,
        cwd=folder,
        env={**os.environ, **(environment or {})},
        input=given,
        capture_output=True,
    )
    if done.returncode != 0:
        said = (done.stdout + done.stderr)[-2000:].decode(errors="replace").strip()
        raise Failure(f"this failed: {shlex.join(map(str, command))}\n{said}")
    return done.stdout


@dataclass(frozen=True)
class Stopwatch:
    program: Path
    report: Path

    def time(
        self,
        command: Command,
        folder: Path | None = None,
        environment: Mapping[str, str] | None = None,
        count: int = 1,
        prints: bytes | None = None,
    ) -> Sample:
        """Times `count` runs in a row. Each must succeed and, if given, print `prints`."""
        output = run([self.program, self.report, str(count), *command], folder, environment)
        if prints is not None and output != prints * count:
            raise Failure(f"wrong output from: {shlex.join(map(str, command))}")
        seconds, kib = self.report.read_text().split()
        return Sample(float(seconds), int(kib) / 1024)


def medians(cases: Mapping[str, Case], rounds: int) -> dict[str, Sample]:
    """Runs every case once a round, so that a drift in the machine's speed falls on all alike.

    A first round, which fills the kernel's caches, is not counted. Each round starts one case
    further on than the last.
    """
    names = list(cases)
    samples: dict[str, list[Sample]] = {name: [] for name in names}
    for number in range(rounds + 1):
        first = number % len(names)
        for name in names[first:] + names[:first]:
            samples[name].append(cases[name]())
    return {
        name: Sample(
            statistics.median(sample.seconds for sample in taken[1:]),
            statistics.median(sample.peak_mib for sample in taken[1:]),
        )
        for name, taken in samples.items()
    }
