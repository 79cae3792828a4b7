import os
import subprocess

import pytest

from harness import DATA, column, refusal, run, table

TOTALS = {row["size"]: row for row in table(DATA, "queens-totals")}


def test_every_kernel_isa_and_thread_count_gives_the_known_counts():
    run(
        "queens --size 1..12 --kernel classic,bitmask,simd,join,parity --isa all --threads 1,2,8"
        " --distinct --out out"
    )
    runs = table("out", "queens_runs")
    assert len(runs) >= 12 * 5 * 3
    for row in runs:
        known = TOTALS[row["size"]]
        assert (row["status"], row["checked"]) == ("ok", "1")
        assert (row["solutions"], row["distinct"]) == (known["solutions"], known["distinct"])
    for kernel in ("classic", "bitmask", "simd"):
        found = [
            {key: row[key] for key in ("size", "column", "solutions")}
            for row in table("out", "queens_first_row")
            if row["kernel"] == kernel
        ]
        assert found == [row for row in table(DATA, "queens-first-row") if int(row["size"]) <= 12]


def test_split_depths_up_to_and_beyond_the_board():
    run("queens --size 1..7 --kernel classic,bitmask,simd --split-depth 1..8,99 --out out")
    assert all(
        r["solutions"] == TOTALS[r["size"]]["solutions"] for r in table("out", "queens_runs")
    )
    run("queens --size 9 --kernel classic --split-depth 1 --out first")
    assert column("first", "queens_runs", "tasks") == ["9"]


def test_every_scheduler_and_grain_gives_the_same_answers():
    axes = "--scheduler static,queue,steal --grain 1,7 --threads 1,3"
    run(f"queens --size 13 --kernel bitmask,join {axes} --out queens")
    runs = table("queens", "queens_runs")
    assert [row["solutions"] for row in runs] == ["73712"] * 24
    assert len({(row["job"], row["scheduler"], row["grain"], row["threads"]) for row in runs}) == 24
    run(f"sudoku --restarts 600 {axes} --out sudoku")
    assert len(set(column("sudoku", "sudoku_runs", "checksum"))) == 1


def test_a_full_audit_recounts_every_task_of_every_kernel():
    kernels = "classic,bitmask,simd,join,parity"
    run(f"queens --size 9 --kernel {kernels} --distinct --audit 100 --out out")
    rows = table("out", "queens_audit")
    assert len(rows) == sum(map(int, column("out", "queens_runs", "tasks")))
    assert sum(int(row["recounted"]) for row in rows) == 5 * 352


def test_shards_audit_the_sample_of_the_whole_and_merge_says_how_much():
    count = "queens --size 13 --kernel join --audit 20"
    run(f"{count} --out whole")
    for index in range(3):
        run(f"{count} --shard {index}/3 --out shards/{index}")
    sample = table("whole", "queens_audit")
    [tasks] = column("whole", "queens_runs", "tasks")
    assert f"{len(sample)} of {tasks} tasks" in run("merge shards --out merged").stdout
    assert table("merged", "queens_audit") == sample
    run(f"{count} --seed 1 --out other")
    assert table("other", "queens_audit") != sample


def test_sizes_as_people_type_them():
    run(["queens", "--size", "08, 9,8,010,", "--kernel", "SIMD", "--out", "out"])
    assert column("out", "queens_runs", "solutions") == ["92", "352", "92", "724"]


def test_show_gives_the_boards_in_classic_order():
    expected = ""
    for number, line in enumerate((DATA / "queens-8-boards.txt").read_text().splitlines(), 1):
        rows = [" ".join("*Q"[at == int(queen)] for at in range(1, 9)) for queen in line.split()]
        expected += "\n".join([f"Solution {number}", *rows, "", ""])
    assert run("queens --size 8 --show").stdout == expected
    assert run("queens --show 2").stdout == expected[: expected.index("Solution 3")]


@pytest.mark.parametrize("work", ["queens --size 20", "sudoku --restarts 1000000000"])
def test_show_ends_quietly_when_its_reader_leaves(start, work):
    process = start(f"{work} --show --quiet")
    assert process.stdout.readline()
    process.stdout.close()
    assert process.wait(60) == 0
    assert process.stderr.read() == ""


def test_a_full_stdout_is_a_failure(start):
    with os.fdopen(os.open("/dev/full", os.O_WRONLY), "w") as full:
        assert start("queens", stdout=full).wait(60) == 1


def test_more_threads_than_cores_really_run_with_a_warning():
    one_core = ["taskset", "-c", str(min(os.sched_getaffinity(0)))]
    done = run("queens --size 12 --threads 8,all --out out", launcher=one_core)
    assert column("out", "queens_runs", "threads_used") == ["8", "1"]
    assert "more threads (8) than usable cores (1)" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "parts"),
    [
        *[
            (f"queens --size '{size}'", ["--size", f'"{size}"', "1 to 28"])
            for size in ("0", "-1", "29", "8.5", "")
        ],
        ("queens --size 3..1", ["--size", "3..1", "backwards"]),
        ("queens --threads 0", ["--threads", '"0"', "1 to 1024"]),
        ("queens --scheduler fair", ["--scheduler", "fair", "steal"]),
        ("queens --grain 0", ["--grain", '"0"']),
        ("queens --out -", ["--out", "--format"]),
        ("queens --kernel fast", ["--kernel", "fast", "classic"]),
        ("queens --time-limit 1,5", ["--time-limit", "1,5", "point"]),
        ("queens --show --format csv", ["--show", "--format"]),
        ("queens --resume", ["--resume", "--out"]),
        ("queens --ranks 2", ["--ranks", "mpirun"]),
        ("queens --isa neon,avx2", ["--isa", "not available"]),
        ("queens --sizes 8", ["--sizes"]),
        ("sudoku --seed -1", ["--seed", '"-1"', "9223372036854775807"]),
        ("sudoku --size 7", ["7", "no box shape"]),
        ("sudoku --puzzles absent.txt", ["absent.txt", "No such file"]),
        ("sweep .", ["Is a directory"]),
        ("", ["give a command"]),
    ],
)
def test_refusals_name_the_cause(arguments, parts):
    message = refusal(arguments, stdin=subprocess.DEVNULL)
    assert all(part in message for part in parts), message


def test_info_version_and_help():
    info = run("info").stdout
    assert all(name in info for name in ("CPU", "scalar", "classic", "join", "climb", "tabu"))
    assert run("--version").stdout.split()[1] in info
    for command in ("", "queens", "sudoku", "command", "sweep", "merge", "status"):
        assert "Examples:" in run(f"{command} --help").stdout


def test_parity_merges_its_shards_and_their_audits():
    for shard in range(3):
        run(f"queens --size 14 --kernel parity --audit 100 --shard {shard}/3 --out shards/{shard}")
    run("merge shards --out whole")
    assert column("whole", "queens_runs", "solutions") == [TOTALS["14"]["solutions"]]
    recounted = column("whole", "queens_audit", "recounted")
    assert sum(map(int, recounted)) == int(TOTALS["14"]["solutions"])
