"""The programs under measurement, and the private folders that they work in."""

import fcntl
import json
import os
import re
import subprocess
import tempfile
import time
from collections.abc import Mapping
from pathlib import Path
from subprocess import DEVNULL, PIPE

from timing import Case, Command, Failure, Sample, Skipped, Stopwatch, medians, run

ROOT = Path(__file__).resolve().parent.parent
PROGRAMS = ROOT / "bench" / "programs"


class Rig:
    """`given` holds the folders that the command line names, by their flags."""

    def __init__(
        self, build: Path, scratch: Path, rounds: int, given: Mapping[str, Path | None]
    ) -> None:
        self.build = build
        self.given = given
        self.grader = build / "bin" / "grader"
        self.comparer = build / "bench" / "bench_compare"
        self.stopwatch = Stopwatch(build / "bench" / "bench_stopwatch", scratch / "stopwatch.txt")
        self.scratch = scratch
        self.rounds = rounds
        self._cache = scratch / "cache"

    def folder(self, flag: str) -> Path:
        found = self.given[flag]
        if found is None:
            raise Skipped(f"it needs --{flag.replace('_', '-')} FOLDER")
        return found

    def like_this(self, build: Path | None = None) -> "Rig":
        """With an empty cache, and perhaps another build."""
        return Rig(build or self.build, self.new_folder(), self.rounds, self.given)

    def before(self) -> "Rig":
        return self.like_this(self.folder("before") / "build")

    def judge_as_user(self, arguments: Command) -> Sample:
        """Like `judge`, but it lets a job in the background run. That ends before this returns."""
        command: Command = [self.grader, "judge", "--no-explain", *arguments]
        variables = self._environment(self._cache) | {"GRADER_BACKGROUND": ""}
        sample = self.stopwatch.time(command, self.scratch, variables)
        lock = os.open(self._cache / "grader", os.O_RDONLY)
        fcntl.flock(lock, fcntl.LOCK_EX)
        os.close(lock)
        return sample

    def new_folder(self) -> Path:
        """An empty folder that a sandbox's own user can enter."""
        folder = Path(tempfile.mkdtemp(dir=self.scratch))
        folder.chmod(0o755)
        return folder

    def medians(self, cases: dict[str, Case]) -> dict[str, Sample]:
        return medians(cases, self.rounds)

    def ask(self, *arguments: str | Path) -> bytes:
        """Runs the grader on the warm cache, untimed."""
        return run([self.grader, *arguments], self.scratch, self._environment(self._cache))

    def ask_any(self, *arguments: str | Path) -> bytes:
        """As `ask`, in JSON, and whatever the exit status."""
        command: Command = [self.grader, *arguments, "--format", "json"]
        environment = os.environ | self._environment(self._cache)
        return subprocess.run(command, cwd=self.scratch, env=environment, stdout=PIPE).stdout

    def start(
        self, *arguments: str | Path, variables: Mapping[str, str] = {}, core: int | None = None
    ) -> subprocess.Popen[bytes]:
        """On the warm cache, and in a session of its own, as a service is."""
        environment = os.environ | self._environment(self._cache) | dict(variables)
        pinning = [] if core is None else ["taskset", "--cpu-list", str(core)]
        command: Command = [*pinning, self.grader, *arguments]
        return subprocess.Popen(
            command, cwd=self.scratch, env=environment, stdout=PIPE, start_new_session=True
        )

    def warm_cache(self) -> None:
        self.ask("cache", "warm", "maze")

    def require_accepted(self, arguments: Command, tests: int) -> None:
        """Checks that judging runs that many tests and passes each."""
        results = json.loads(self.ask("judge", *arguments, "--format", "json"))["tests"]
        verdicts = [result["verdict"] for result in results]
        if verdicts != ["AC"] * tests:
            raise Failure(f"expected {tests} tests to pass, but {verdicts.count('AC')} did")

    def judge(self, arguments: Command) -> Sample:
        """Times `grader judge` up to its verdict. It succeeds only on AC."""
        return self._time(["judge", "--no-explain", *arguments], self._cache)

    def judge_cold(self, arguments: Command) -> Sample:
        return self.time_cold(["judge", "--no-explain", *arguments])

    def time_warm(self, arguments: Command) -> Sample:
        return self._time(arguments, self._cache)

    def time_cold(self, arguments: Command) -> Sample:
        with tempfile.TemporaryDirectory(dir=self.scratch) as cache:
            return self._time(arguments, Path(cache))

    def own_peak_mib(self, arguments: Command) -> float:
        """Of the grader's process without its children, as last seen before it ended."""
        environment = os.environ | self._environment(self._cache)
        kib = 0
        with subprocess.Popen([self.grader, *arguments], env=environment, stdout=DEVNULL) as child:
            while child.poll() is None:
                seen = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{child.pid}/status").read_text())
                kib = int(seen[1]) if seen else kib
                time.sleep(0.002)
        if child.returncode != 0:
            raise Failure(f"grader {arguments[0]} failed")
        return kib / 1024

    def _time(self, arguments: Command, cache: Path) -> Sample:
        command: Command = [self.grader, *arguments]
        return self.stopwatch.time(command, self.scratch, self._environment(cache))

    def _environment(self, cache: Path) -> dict[str, str]:
        return {
            "XDG_CACHE_HOME": str(cache),
            "XDG_CONFIG_HOME": str(self.scratch / "config"),
            "GRADER_BACKGROUND": "off",
        }
