"""Running the program, and reading what it wrote."""

import csv
import json
import os
import shlex
import signal
import subprocess
import time
import zlib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("BOARDBENCH_BUILD", ROOT / "build"))
PROGRAM = str(BUILD / "boardbench")
TOY = str(BUILD / "toybench")  # The engine with the workload `squares` alone.
FIXTURES = ROOT / "tests" / "fixtures"
DATA = ROOT / "tests" / "data"
# For a shell under mpirun: Open MPI and MPICH tell a rank its number in different variables.
RANK = "${OMPI_COMM_WORLD_RANK:-$PMI_RANK}"
PATIENCE = 120  # Seconds after which a test calls the program hung.


def words(arguments):
    return shlex.split(arguments) if isinstance(arguments, str) else list(arguments)


def command_line(arguments, launcher=()):
    given = words(arguments)
    return [*launcher, *([] if given[:1] == [TOY] else [PROGRAM]), *given]


def mpirun(ranks):
    return ["mpirun", "--bind-to", "none", "-n", str(ranks)]


def run(arguments, status=0, launcher=(), **options):
    command = command_line(arguments, launcher)
    done = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE, **options)
    assert status in (done.returncode, None), done.stderr
    return done


def refusal(arguments, **options):
    """The message with which the program refuses to start."""
    done = run(arguments, status=2, **options)
    assert done.stdout == ""
    return done.stderr


def table(folder, name):
    with Path(folder, f"{name}.csv").open(newline="", encoding="utf-8") as file:
        rows = list(csv.DictReader(file, strict=True))
    assert all(None not in row and None not in row.values() for row in rows)
    return rows


def printed_rows(arguments, **options):
    return list(csv.DictReader(run(f"{arguments} --format csv", **options).stdout.splitlines()))


def column(folder, name, heading):
    return [row[heading] for row in table(folder, name)]


def answers(folder):
    """Everything in a folder that must not depend on how the work was spread or timed."""
    varying = {"isa", "ranks", "threads", "threads_used", "timing", "wall_s", "cpu_s", "seconds"}
    varying |= {"scheduler", "grain", "platform", "series"}
    varying |= {"busy_s", "busiest_s", "longest_task_s", "serial_s"}
    varying |= {"waited_s", "startup_s", "time_s"}
    return {
        path.name: [
            {key: value for key, value in row.items() if key not in varying}
            for row in table(folder, path.stem)
        ]
        for path in Path(folder).glob("*.csv")
        if path.stem not in ("summary", "ranking", "tasks", "warnings", "predictions")
    }


def contents(folder):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def edit_runs(folder, edit):
    """Changes the record of each run in a folder's journal, and seals its line again."""
    journal = Path(folder, "journal.log")
    entries = [json.loads(line[9:]) for line in journal.read_text().splitlines()]
    for entry in entries:
        for record in entry.get("runs", {}).values():
            edit(record)
    texts = map(json.dumps, entries)
    journal.write_text("".join(f"{zlib.crc32(text.encode()):08x} {text}\n" for text in texts))


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def wait_for_work(folder):
    wait_until(Path(folder, "tasks.csv").exists)
    time.sleep(0.3)


def force_checkpoint(pids, folder):
    """Suspends a run until a checkpoint is due, so that tests need no run of several seconds."""
    wait_for_work(folder)
    for pid in pids:
        os.kill(pid, signal.SIGSTOP)
    time.sleep(2)
    for pid in pids:
        os.kill(pid, signal.SIGCONT)
    wait_until(lambda: "checkpoints" in Path(folder, "journal.log").read_text())


def is_solution(digits, box_rows, box_columns):
    size = box_rows * box_columns
    units = {}
    for cell, digit in enumerate(digits):
        row, across = divmod(cell, size)
        for unit in (("row", row), ("column", across), (row // box_rows, across // box_columns)):
            units.setdefault(unit, set()).add(int(digit))
    return len(digits) == size * size and all(u == set(range(1, size + 1)) for u in units.values())


def write_mixed_study(top=""):
    """A small study of every kind of job that can be spread over ranks or shards."""
    Path("puzzles.txt").write_text(f"1{'.' * 80}\n12345678.........9{'.' * 63}\n.2{'.' * 79}\n")
    Path("study.toml").write_text(f"""{top}
seed = 3
threads = 1
[[queens]]
size = [1, 4, 11]
kernel = ["classic", "bitmask", "simd", "join"]
distinct = true
[[queens]]
size = 6
split-depth = 1
[[sudoku]]
strategy = ["climb", "scan"]
restarts = 700
curves = 30
[[sudoku]]
restarts = 50
rows = 9
[[sudoku]]
puzzles = "puzzles.txt"
givens = 40
instances = 4
restarts = 2
""")
    return "sweep study.toml"
