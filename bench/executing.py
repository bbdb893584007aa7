"""The rows that set a run through the Jobe and Judge0 APIs against `grader run`."""

import json
from collections.abc import Callable, Iterator

from compiling import EDITS
from peers import Peers
from rig import Rig
from serving import serving
from table import Figure, ratio
from timing import Command, Failure, Sample

# A file's name, Jobe's and Judge0's ids for its language, and a source with room for a comment.
PROGRAMS = [
    ("main.c", "c", 50, '#include <stdio.h>\nint main(void) { puts("hello"); } // '),
    ("main.cpp", "cpp", 54, '#include <iostream>\nint main() { std::cout << "hello\\n"; } // '),
    ("main.py", "python3", 71, 'print("hello") # '),
    ("Main.java", "java", 62, "public class Main { public static void main(String[] a) {\n"
                              '  System.out.println("hello"); } } // '),
]
RUNS_TO_WARM = 5


def against_run(rig: Rig, _: Peers) -> Iterator[Figure]:
    """Each time includes starting a process: the grader, or curl."""
    data, folder = rig.new_folder(), rig.new_folder()
    added = rig.ask("user", "add", "bench", "--role", "client", "--data", data, "--format", "json")
    token = json.loads(added)["token"]
    problem_set = rig.new_folder()
    (problem_set / "problems").mkdir()  # so that the server has none to verify meanwhile
    rig.ask("cache", "warm", "--headers", "iostream")
    rig.ask("cache", "warm", "--language", "java")
    with serving(rig, data, problem_set=problem_set) as server:

        def post(path: str, body: object) -> Sample:
            reply = folder / "reply.json"
            command: Command = [
                "curl", "--silent", "--noproxy", "*", "--oauth2-bearer", token, "--output", reply,
                "--data-binary", json.dumps(body), f"http://127.0.0.1:{server.port}{path}",
            ]
            sample = rig.stopwatch.time(command)
            if json.loads(reply.read_text()).get("stdout") != "hello\n":
                raise Failure(f"{path} answered {reply.read_text()}")
            return sample

        for name, jobe_id, judge0_id, start in PROGRAMS:

            def source() -> str:
                return f"{start}{next(EDITS)}\n"

            def own() -> Sample:
                (folder / name).write_text(source())
                return rig.time_warm(["run", folder / name])

            cases: dict[str, Callable[[], Sample]] = {
                "run": own,
                "Jobe": lambda: post("/jobe/index.php/restapi/runs", {
                    "run_spec": {"language_id": jobe_id, "sourcecode": source()}}),
                "Judge0": lambda: post("/judge0/submissions?wait=true", {
                    "language_id": judge0_id, "source_code": source()}),
            }
            for case in list(cases.values()) * RUNS_TO_WARM:
                case()
            times = rig.medians(cases)
            for api in ("Jobe", "Judge0"):
                yield ratio(f"A new {name} through {api}'s API", times[api].seconds,
                            times["run"].seconds, "`grader run`", 1.3)
