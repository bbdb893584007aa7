"""How fast the machine is while something else runs. A shared one varies by a third in minutes."""

import os
import statistics
import subprocess
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field

from timing import Failure

COMPILE = "echo '#include <vector>\nauto v = std::vector(9, 9);' | g++ -O2 -xc++ -S -o - -"
SHARE_OF_A_CORE = 1 / 12


@dataclass
class Gauge:
    """The processor seconds that each run of one fixed compile took."""

    costs: list[float] = field(default_factory=list)

    def work_in(self, seconds: float) -> float:
        """How many such compiles one core could have done in that time."""
        return seconds / statistics.mean(self.costs)


def cost_of_compiling() -> float:
    with subprocess.Popen(COMPILE, shell=True, stdout=subprocess.DEVNULL) as child:
        _, status, usage = os.wait4(child.pid, 0)
    if status != 0:
        raise Failure("the gauge's compile failed")
    return float(usage.ru_utime + usage.ru_stime)


@contextmanager
def gauging() -> Iterator[Gauge]:
    """It takes a fixed share at any speed, so its runs are spread evenly over the work done."""
    gauge = Gauge()
    ended = threading.Event()

    def sample() -> None:
        due = time.monotonic()
        while not ended.wait(due - time.monotonic()):
            gauge.costs.append(cost_of_compiling())
            due += gauge.costs[-1] / SHARE_OF_A_CORE

    with ThreadPoolExecutor(1) as pool:
        sampling = pool.submit(sample)
        try:
            yield gauge
        finally:
            ended.set()
        sampling.result()
