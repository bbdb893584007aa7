"""The rows that set the grader against each test framework, run by itself."""

import shutil
from collections.abc import Iterator
from pathlib import Path

from compiling import EDITS
from peers import Peers
from rig import ROOT, Rig
from table import Figure, ratio
from timing import Sample, run

JARS = ":".join(
    f"/usr/share/java/junit-{name}.jar"
    for name in ["jupiter-api", "jupiter-engine", "jupiter-params", "platform-console"]
)

# What is built beforehand, and then what is timed.
SCRIPTS = {
    "pytest": ("", "/usr/bin/python3 -m pytest -q"),
    "junit": (
        "",
        f"javac -cp {JARS} -d out *.java; java -cp out:{JARS} "
        "org.junit.platform.console.ConsoleLauncher --scan-classpath out --fail-if-no-tests",
    ),
    "catch2": (
        "g++ -std=gnu++20 -DCATCH_CONFIG_MAIN -x c++ -c /usr/include/catch2/catch.hpp -o main.o",
        "g++ -std=gnu++20 *.cpp main.o -o tests; ./tests",
    ),
    "googletest": ("", "g++ -std=gnu++20 *.cpp -lgtest_main -lgtest -o tests; ./tests"),
}


def against_itself(rig: Rig, framework: str) -> Figure:
    problem = ROOT / "templates" / framework
    reference = next((problem / "reference").iterdir())
    folder = rig.new_folder()
    for file in problem.iterdir():
        if file.is_file():
            shutil.copy(file, folder)
    before, script = SCRIPTS[framework]
    run(["bash", "-ec", before], folder)

    def edited() -> Path:
        comment = "#" if framework == "pytest" else "//"
        source = folder / reference.name
        source.write_text(f"{reference.read_text()}{comment} edit {next(EDITS)}\n")
        return source

    def by_itself() -> Sample:
        edited()
        return rig.stopwatch.time(["bash", "-ec", script], folder)

    times = rig.medians({"grader": lambda: rig.time_warm(["judge", problem, edited()]),
                         "itself": by_itself})
    work = f"A new submission under {framework}"
    return ratio(work, times["grader"].seconds, times["itself"].seconds, "the framework", 1.5)


def each_framework(rig: Rig, _: Peers) -> Iterator[Figure]:
    return (against_itself(rig, framework) for framework in SCRIPTS)
