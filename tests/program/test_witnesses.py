"""A search that changes or misbehaves between the pieces of one count never gives a wrong total."""

import json
import os
import random
import shutil
import signal
import sys
import time
from pathlib import Path

import pytest

from harness import RANK, column, mpirun, printed_rows, refusal, run, wait_until
from searches import results, script, searching

RESUMABLE = "--threads 1 --out out --resume"
STOP_AT_50 = "[ $task = 50 ] && [ ! -e mended ] && exit 1"


def importing(body, first_line="tasks=100 a=sum"):
    """A program that takes `$each` from a file which is not among its arguments."""
    Path("module").write_text("each=2")
    return script(first_line, body, before=". ./module")


def change_module():
    Path("module").write_text("each=4")


def state(folder):
    [row] = printed_rows(f"status {folder}")
    return row["state"], row["note"]


def in_two_folders(arguments):
    """Ranks 0 and 1 work in the folders `0` and `1`."""
    launcher = [*mpirun(2), "sh", "-c", f'cd {RANK} && exec "$@"', "sh"]
    return run(arguments, status=None, launcher=launcher)


@pytest.mark.parametrize("answer", ["$each", "$((task == 31 ? each : 0))", "$((each - 2))"])
def test_a_changed_import_cannot_be_resumed(answer):
    arguments = searching(importing(f"{STOP_AT_50}; answer {answer}"), RESUMABLE)
    run(arguments, status=1)
    assert state("out")[0] == "failed"
    Path("mended").touch()
    change_module()
    assert "witness task" in refusal([*arguments, "--same-search"])
    Path("module").write_text("each=2")
    run(arguments)
    assert state("out") == ("finished", "")


def test_a_witness_is_repeated_with_the_bound_that_it_had():
    body = f"{STOP_AT_50}; answer $((1000 - each * task))"
    arguments = searching(importing(body, "tasks=100 best=min,shared"), RESUMABLE)
    run(arguments, status=1)
    Path("mended").touch()
    change_module()
    assert "with the bound" in refusal(arguments)
    Path("module").write_text("each=2")
    run(arguments)
    assert results("out", "best") == ["802"]


def test_a_study_is_not_resumed_with_a_changed_import():
    body = "[ $(wc -l < starts) = 3 ] && exit 1; answer $each"
    program = importing(body) + " {n}"
    Path("module").write_text("each=2; echo >> starts")
    arguments = searching(program, f"{RESUMABLE} --param n=1 --repeat 2 --warmup 0")
    run(arguments, status=1)
    assert column("out", "search_runs", "status") == ["ok", "failed"]
    change_module()
    Path("starts").write_text("")
    assert "from a=2 to a=4" in refusal(arguments)


def test_shards_with_different_imports_are_not_merged():
    program = importing("answer $each")
    run(searching(program, "--shard 0/2 --out shards/0"))
    run(searching(program, "--shard 1/2 --out same"))
    change_module()
    run(searching(program, "--shard 1/2 --out shards/1"))
    assert "from a=2 to a=4" in refusal("merge shards --out merged --same-search")
    run("merge shards/0 same --out merged")
    assert results("merged", "a") == ["200"]
    assert state("merged") == ("finished", "")


def test_ranks_with_different_copies_are_refused():
    program = importing("answer $each")
    for rank in "01":
        Path(rank).mkdir()
        shutil.copy("it.sh", rank)
        shutil.copy("module", rank)
    arguments = searching(program, "--threads 1 --expect 200")
    with Path("1/it.sh").open("a") as file:
        file.write("# Another build.")
    assert "contents of it.sh" in in_two_folders(arguments).stderr
    assert in_two_folders([*arguments, "--same-search"]).returncode == 0
    Path("1/module").write_text("each=4")
    done = in_two_folders([*arguments, "--same-search"])
    assert done.returncode == 2
    assert "from a=2 to a=4" in done.stderr


def test_a_count_whose_witnesses_are_too_slow_goes_on_and_says_so():
    program = script("tasks=2 a=sum", "[ -e slow ] && rm slow && sleep 60; answer 1")
    run(searching(program, "--shard 0/2 --out shards/0"))
    Path("slow").touch()
    run(searching(program, "--shard 1/2 --out shards/1"))
    assert "not witnessed" in run("merge shards --out merged").stderr
    assert results("merged", "a") == ["2"]
    assert "unwitnessed" in column("merged", "warnings", "kind")
    run("audit merged --percent 100 --allow-commands")
    assert "unwitnessed" not in column("merged", "warnings", "kind")


@pytest.mark.parametrize(
    ("change", "options"),
    [
        ("cp it.sh new; echo '# New.' >> new; mv new it.sh", ""),
        ("echo 4 > data", "--run 'sh it.sh --in=data'"),
        ("echo 4 > data", "--shard 0/1"),
    ],
)
def test_a_change_in_mid_sweep_is_refused(change, options):
    Path("data").write_text("2\n")
    body = f"[ -e out ] && [ $task = 50 ] && {{ {change}; }}; read each < data; answer $each"
    program = script("tasks=100 a=sum", body)
    program = "" if "--run" in options else f"--run '{program}'"
    done = run(f"search {program} {options} {RESUMABLE}", status=2)
    assert "changed while the sweep ran" in done.stderr
    assert state("out")[0] == "interrupted"


def test_a_log_among_the_arguments_is_no_change():
    Path("log").write_text("old\n")
    program = script("tasks=10 a=sum", "echo $task >> $1; answer 1")
    run(searching(f"{program} log", "--repeat 2 --expect 10"))


def as_format_3(folder):
    """Leaves the folder with what version 2.0 would have known."""
    path = Path(folder, "manifest.json")
    manifest = json.loads(path.read_text())
    manifest["format_version"] = manifest["environment"]["format"] = 3
    manifest["fingerprints"][0].pop("witnesses")
    path.write_text(json.dumps(manifest))


def test_a_resumed_search_of_format_3_is_unverified_until_it_is_audited_whole():
    program = script("tasks=100 a=sum", f"[ -e stop ] && {STOP_AT_50}; answer 2")
    Path("stop").touch()
    shards = [searching(program, f"--shard {i}/2 --threads 1 --out s/{i} --resume") for i in (0, 1)]
    for index, shard in enumerate(shards):
        run(shard, status=None)
        as_format_3(f"s/{index}")
    Path("mended").touch()
    for shard in shards:
        run(shard)
    assert "unverified" in run("merge s --out merged --quiet").stderr
    run("audit merged --percent 50 --allow-commands")
    assert state("merged") == ("finished", "unverified")
    run("audit merged --percent 100 --allow-commands")
    assert state("merged") == ("finished", "")
    assert results("merged", "a") == ["200"]


MISBEHAVING = """import os, sys, time
kind, at = open("mischief").read().split()
print("tasks=120 a=sum", flush=True)
late = []
is_changed = os.path.exists("changed")
for line in sys.stdin:
    task = int(line)
    if is_changed:
        open("changed", "w").close()
        value = task * task + 1000
    else:
        value = task * task * (task % 3)
    lines = [f"task={task} {value}"]
    if task == int(at) and not os.path.exists("mended"):
        if kind == "surplus": lines.append("1000000")
        if kind == "missing": lines = []
        if kind == "doubled": lines *= 2
        if kind == "revised": lines.insert(0, f"task={task} 1000000")
        if kind == "stray": lines.insert(0, f"{task} 1000000")
        if kind == "reordered": late, lines = lines, []
        if kind == "changed" and os.path.exists("at_work"): is_changed = True
    elif late:
        lines, late = lines + late, []
    if not os.path.exists("mended"):
        time.sleep(0.004)
    if os.path.isdir("out"):
        open("at_work", "w").close()
    print(*lines, sep="\\n", end="\\n" * bool(lines), flush=True)
"""
MISCHIEF = ["surplus", "missing", "doubled", "revised", "stray", "reordered", "changed"]
FIRST_TOTAL = str(sum(task * task * (task % 3) for task in range(120)))
CHANGED_TOTAL = str(sum(task * task + 1000 for task in range(120)))


@pytest.mark.parametrize("seed", range(int(os.environ.get("SEARCH_TRIALS", len(MISCHIEF)))))
def test_no_mischief_records_a_wrong_total(start, seed):
    """The search misbehaves at a random task, is stopped at a random moment, and is carried on."""
    chance = random.Random(seed)
    kind = MISCHIEF[seed % len(MISCHIEF)]
    way = ["alone", "shards", "ranks"][seed % 3]
    Path("it.py").write_text(MISBEHAVING)
    Path("mischief").write_text(f"{kind} {chance.randrange(120)}")
    pieces = [f"--shard {i}/2 --out out/{i}" for i in (0, 1)] if way == "shards" else ["--out out"]
    options = f"--threads {chance.choice([1, 2])} --resume --same-search"
    commands = [searching(f"{sys.executable} -IS it.py", f"{options} {piece}") for piece in pieces]
    launcher = mpirun(2) if way == "ranks" else ()

    limit = ["--time-limit", f"{chance.uniform(0.02, 0.3):.3f}"]
    ending = chance.choice([None, signal.SIGINT, signal.SIGKILL])
    if ending is None or launcher:
        run([*commands[0], *limit], status=None, launcher=launcher)
    else:
        engine = start(commands[0])
        wait_until(lambda: Path("at_work").exists() or engine.poll() is not None)
        time.sleep(chance.uniform(0, 0.4))
        engine.send_signal(ending)
        engine.communicate()
    if kind == "changed":
        Path("changed").touch()
    Path("mended").touch()
    statuses = [run(command, status=None, launcher=launcher).returncode for command in commands]
    if way == "shards":
        statuses.append(run("merge out --out merged", status=None).returncode)

    folder = "merged" if way == "shards" else "out"
    totals = results(folder, "a") if Path(folder, "results.csv").exists() else []
    assert set(totals) <= {FIRST_TOTAL, CHANGED_TOTAL}
    if kind not in ("changed", "revised"):
        assert not any(statuses)
        assert totals == [FIRST_TOTAL]
