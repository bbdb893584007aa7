"""The other sandboxes and judges that this machine has."""

import shutil
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from timing import Failure, run

# Given a folder and the further paths that a runtime needs, the words to put before a command so
# that it runs confined, in that folder.
Confine = Callable[[Path, list[str]], list[str]]

# `isolate --init` empties a box, so this is far from the low numbers that judges use.
ISOLATE = ["isolate", "--box-id=917"]


@dataclass
class Peers:
    sandboxes: dict[str, Confine] = field(default_factory=dict)
    has_oj: bool = False
    notes: list[str] = field(default_factory=list)


def bubblewrap(folder: Path, needs: list[str]) -> list[str]:
    """What the grader's `namespaces` mode gives a run, but for seccomp, Landlock and limits."""
    words = ["bwrap", "--unshare-all", "--die-with-parent", "--new-session", "--cap-drop", "ALL"]
    for path in ["/lib", "/lib64", "/usr", *needs]:
        words += ["--ro-bind-try", path, path]
    words += ["--clearenv", "--proc", "/proc", "--dev", "/dev", "--tmpfs", "/tmp"]
    return [*words, "--ro-bind", str(folder), "/program", "--chdir", "/program", "--"]


def isolate(folder: Path, needs: list[str]) -> list[str]:
    """One box for all runs and no cgroup, which is isolate at its quickest."""
    rules = [f"--dir={rule}" for rule in [*needs, f"/program={folder}"]]
    return [*ISOLATE, "--silent", "--processes", *rules, "--chdir=/program", "--run", "--"]


@contextmanager
def find_peers(folder: Path) -> Iterator[Peers]:
    """Tries each peer in `folder`, and notes those that are absent or do not start."""
    peers = Peers()

    def works(name: str, *commands: list[str]) -> bool:
        if shutil.which(commands[0][0]) is None:
            peers.notes.append(f"{name} is not on PATH.")
            return False
        try:
            for command in commands:
                run(command, folder)
        except Failure as failure:
            peers.notes.append(f"{name} does not start here: {str(failure).splitlines()[-1]}")
            return False
        return True

    with ExitStack() as cleanup:
        if works("bubblewrap", [*bubblewrap(folder, []), "/usr/bin/env"]):
            peers.sandboxes["bubblewrap"] = bubblewrap
        if works("isolate", [*ISOLATE, "--init"]):
            cleanup.callback(run, [*ISOLATE, "--cleanup"])
            if works("isolate", [*isolate(folder, []), "/usr/bin/env"]):
                peers.sandboxes["isolate"] = isolate
        peers.has_oj = works("oj", ["oj", "test", "--help"])
        yield peers
