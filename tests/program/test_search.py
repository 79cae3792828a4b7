"""Other people's searches: answers, bounds, audits, and what is kept between pieces of work."""

import os
import random
import shlex
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from harness import ROOT, column, contents, mpirun, printed_rows, refusal, run, table, wait_until
from other_programs import lines_of
from searches import (
    GOLOMB,
    LANGFORD,
    LANGFORD_IN_PYTHON,
    results,
    script,
    searching,
    telling_ranks,
)

# OEIS A014552 and A003022.
EXAMPLES = [
    (LANGFORD, "--size 8", "solutions", "150"),
    (LANGFORD_IN_PYTHON, "--size 7", "solutions", "26"),
    (GOLOMB, "--size 8", "length", "34"),
]
MOST = 2**63 - 1


def merged(program, options, shards=3, status=0):
    for index in range(shards):
        run(searching(program, f"{options} --shard {index}/{shards} --out shards/{index}"))
    return run("merge shards --out merged", status)


@pytest.mark.parametrize(("program", "size", "name", "answer"), EXAMPLES)
def test_the_examples_give_published_answers_however_they_are_spread(program, size, name, answer):
    run(searching(program, f"{size} --threads 1,3 --scheduler static,queue,steal --out all"))
    assert results("all", name) == [answer] * 6
    merged(program, f"{size} --expect {answer} --audit 20")
    assert results("merged", name) == [answer]


@pytest.mark.parametrize("config", sorted((ROOT / "examples").glob("[gl]*.toml")), ids=str)
def test_an_example_config_finds_its_program_from_any_folder(config):
    assert "--allow-commands" in refusal(["sweep", str(config)])
    assert "--allow-commands" in refusal(["sweep", str(config), "--estimate"])
    once = "--repeat 1 --threads 2 --scheduler steal --time-limit 0.05 --out out --allow-commands"
    run(["sweep", str(config), *once.split()])
    run("sweep out/manifest.json --allow-commands --out again")
    assert int(column("again", "search_runs", "tasks")[0]) > 0


NOISY_PYTHON = """import os
from boardbench_search import serve
print("starting")
def solve(task):
    print(f"task={task} 1000 1000")
    os.system("echo from a child")
    return task, task if task % 2 else None
serve(10, solve, total="sum", odd="min")
"""
NOISY_CPP = """#include <iostream>
#include "boardbench_search.hpp"
int main() {
  std::cout << "starting" << std::endl;
  boardbench_search::serve(10, "total=sum odd=min", [](std::int64_t task) {
    std::puts("17 4");
    return boardbench_search::Answer{task, task % 2 ? task : boardbench_search::Value()};
  });
}
"""


def test_the_libraries_keep_stray_output_out_of_the_protocol():
    Path("noisy.py").write_text(NOISY_PYTHON)
    Path("noisy.cpp").write_text(NOISY_CPP)
    for library in (ROOT / "examples").glob("boardbench_search.*"):
        shutil.copy(library, ".")
    subprocess.run(["c++", "-std=c++17", "noisy.cpp", "-o", "noisy"], check=True)
    run(searching(f"{sys.executable} noisy.py", "--run ./noisy --out out"))
    assert results("out", "total") + results("out", "odd") == ["45", "45", "1", "1"]


def test_results_combine_by_their_rules_whatever_the_line_ends():
    body = r"printf 'task=%s %s\t-%s  %s -\r\n' $task $task $task -$((task + 5))"
    program = script("tasks=5000 total=sum low=min high=max none=max", body)
    printed = run(searching(program, "--threads 2 --grain 1,700 --out out")).stdout
    for name, value in {"total": "12497500", "low": "-4999", "high": "-5", "none": ""}.items():
        assert results("out", name) == [value] * 2
        assert value in printed


def test_a_search_of_no_tasks_sums_to_nothing():
    run(searching(script("tasks=0 a=sum", ":"), "--expect 0"))


def test_only_a_total_that_is_too_large_overflows():
    body = f"if [ $task -lt $1 ]; then answer {MOST}; else answer -{MOST}; fi"
    program = script("tasks=8 big=sum", body)
    merged(f"{program} 4", "--expect 0", shards=2)
    assert "big overflows" in run(searching(f"{program} 5", "--out out"), status=1).stderr
    assert column("out", "search_runs", "status") == ["wrong"]
    assert not Path("out/results.csv").exists()


def test_a_wrong_or_changing_answer_fails_but_changing_nodes_do_not():
    program = script("tasks=3 nodes=sum found=sum", "answer $$ 2")
    run(searching(program, "--repeat 2 --expect 6 --audit 100"))
    assert "found is 6, not the expected 7" in run(searching(program, "--expect 7"), 1).stderr
    program = script("tasks=3 found=sum", "answer $$")
    assert "disagrees with an earlier run" in run(searching(program, "--repeat 2"), 1).stderr
    assert "audit disagrees" in run(searching(program, "--audit 1"), 1).stderr


def test_a_finished_search_can_be_audited_later():
    run(searching(script("tasks=30 a=sum b=max", "answer $task $task"), "--out good"))
    assert "--allow-commands" in refusal("audit good --percent 100")
    assert "30 of 30 tasks" in run("audit good --percent 100 --allow-commands").stdout

    run(searching(script("tasks=30 a=sum", "[ -e later ]; answer $?"), "--out bad"))
    Path("later").touch()
    assert "not give a = 30" in run("audit bad --percent 100 --allow-commands", status=1).stderr


def test_each_param_makes_a_job():
    program = script("tasks=$1 a=sum", "answer 1")
    run(searching(program + " {n}", "--param n=2,5 --name of-{n} --threads 1 --out out"))
    assert column("out", "search_runs", "name") == ["of-2", "of-5"]
    assert results("out", "a") == ["2", "5"]


def test_starting_is_off_the_clock_and_cpu_time_is_the_programs_own():
    program = script("tasks=2 a=sum", "sleep 0.05; answer 1", before="sleep 1.1")
    run(searching(program, "--threads 2 --time-limit 1 --out idle"))
    [idle] = table("idle", "search_runs")
    assert idle["status"] == "ok"
    assert float(idle["startup_s"]) > 1
    assert float(idle["cpu_s"]) < 0.04 < float(idle["wall_s"])

    Path("spin.py").write_text("import time\nwhile time.process_time() < 1: pass\n")
    program = script("tasks=1 a=sum", f"{shlex.quote(sys.executable)} spin.py; answer 1")
    run(searching(program, "--threads 1 --out busy"))
    assert 0.9 < float(column("busy", "search_runs", "cpu_s")[0]) < 1.2


def test_an_estimate_sees_the_time_of_the_programs():
    program = script("tasks=10 a=sum", "sleep 0.02; answer 1")
    [row] = printed_rows(shlex.join(searching(program, "--threads 1 --estimate")))
    assert float(row["wall_s"]) >= 0.2


def test_a_task_gets_the_best_value_so_far_also_from_a_checkpoint():
    body = (
        "[ $task = 3 ] && [ ! -e mended ] && exit 1; echo $task $bound >> log; answer $((task % 3))"
    )
    arguments = searching(script("tasks=5 best=max,shared", body), "--threads 1 --out out --resume")
    assert "echo '3 2' | sh it.sh" in run(arguments, status=1).stderr
    Path("mended").touch()
    run(arguments)
    assert set(lines_of("log")) == {"0 -", "1 0", "2 1", "3 2", "4 2"}


def test_a_search_with_a_bound_is_asked_for_its_nodes():
    """The last half of the tasks gives a bound at once, which spares the first half its work."""
    slow = "sleep 0.04; answer - 100"
    body = f"if [ $task -ge 5 ]; then answer 1 1; elif [ $bound = - ]; then {slow}; "
    body += "else answer - 1; fi"
    options = "--threads 1,2 --scheduler static --out"
    run(searching(script("tasks=10 best=min,shared nodes=sum", body), f"{options} counted"))
    assert column("counted", "summary", "nodes")[0] == "505"
    run(searching(script("tasks=10 best=min,shared work=sum", body), f"{options} uncounted"))
    assert "caveat" in column("uncounted", "warnings", "kind")
    assert "caveat" not in column("counted", "warnings", "kind")


def test_pinned_copies_have_one_processor_and_many_need_no_higher_limit():
    program = script("tasks=40 cpus=max", "answer $(env -u OMP_NUM_THREADS nproc)")
    limited = ["sh", "-c", 'ulimit -Sn 64; exec "$@"', "sh"]
    run(searching(program, "--threads 20 --pin --expect 1"), launcher=limited)


@pytest.mark.parametrize("rule", ["max", "max,shared"])
def test_a_study_keeps_each_copy_on_one_processor_but_a_count_does_not(rule):
    """Only `nodes` may depend on where a task runs."""
    program = script(f"tasks=40 a={rule} nodes=max", "answer 1 $(env -u OMP_NUM_THREADS nproc)")
    run(searching(program, "--threads 1,2 --out threads"))
    run(searching(program, "--threads 1 --scheduler static,steal --out ranks"), launcher=mpirun(2))
    run(searching(program, "--threads 1 --out count"))
    assert results("threads", "nodes") == results("ranks", "nodes") == ["1", "1"]
    assert results("count", "nodes") == [str(len(os.sched_getaffinity(0)))]


def test_an_audit_finds_a_task_that_beats_the_final_bound():
    body = "if [ $task = 0 ] && [ $bound != - ]; then answer 1; else answer 5; fi"
    done = run(searching(script("tasks=4 best=min,shared", body), "--threads 1 --audit 100"), 1)
    assert "task 0 finds best = 1, but the timed run has 5" in done.stderr


@pytest.mark.parametrize(("rule", "sign"), [("min", "-"), ("max", "")])
def test_an_audit_of_all_tasks_must_attain_the_shared_bound(rule, sign):
    body = f"if [ $task = 2 ] && [ ! -e later ]; then answer {sign}9; else answer {sign}5; fi"
    for folder in ("good", "bad"):
        run(searching(script(f"tasks=4 best={rule},shared", body), f"--out {folder}"))
    run("audit good --percent 100 --allow-commands")
    Path("later").touch()
    assert f"not give best = {sign}9" in run("audit bad --percent 100 --allow-commands", 1).stderr


@pytest.mark.parametrize("launcher", [(), mpirun(2)], ids=["alone", "ranks"])
def test_a_folder_whose_audit_fails_is_wrong_until_an_audit_passes(launcher):
    program = script("tasks=30 a=sum", "[ $task = 20 ] && [ -e broken ] && exit 3; answer 1")
    run(searching(program, "--out out"))
    audit = "audit out --percent 100 --allow-commands"
    Path("broken").touch()
    assert "ended with status 3" in run(audit, status=1, launcher=launcher).stderr
    assert column("out", "search_runs", "status") == ["wrong"]
    assert printed_rows("status out")[0]["state"] == "wrong"
    Path("broken").unlink()
    assert "30 of 30 tasks" in run(audit).stdout
    assert column("out", "search_runs", "status") == ["ok"]
    assert "wrong" not in column("out", "warnings", "kind")


def test_an_audit_with_a_program_for_version_2_spoils_nothing():
    run(searching(script("tasks=3 a=sum", "answer 1"), "--out out"))
    script("tasks=3 a=sum", "echo 1")
    done = run("audit out --percent 100 --allow-commands --same-search", status=1)
    assert "needs one change" in done.stderr
    assert column("out", "search_runs", "status") == ["ok"]


def test_a_folder_does_not_reveal_where_its_config_lies():
    Path("home").mkdir()
    script("tasks=3 a=sum", "answer 1")
    Path("it.sh").rename("home/it.sh")
    Path("home/it.toml").write_text('[[search]]\nfolder = "."\nrun = "sh {folder}/it.sh"\n')
    for index in range(2):
        run(f"sweep home/it.toml --allow-commands --shard {index}/2 --out home/shards/{index}")
    run("merge home/shards --out home/out")
    assert not any(bytes(Path.cwd()) in text for text in contents("home").values())
    Path("home").rename("moved")
    assert "3 of 3 tasks" in run("audit moved/out --percent 100 --allow-commands").stdout


def test_ranks_add_up_and_audit():
    for program, size, name, answer in EXAMPLES[::2]:
        options = f"{size} --threads 1 --ranks 1,2 --scheduler static,steal --audit 30 --out {name}"
        run(searching(program, options), launcher=mpirun(2))
        assert results(name, name) == [answer] * 4


@pytest.mark.parametrize("finder", [0, 999])
def test_ranks_tell_each_other_of_a_bound(finder):
    """Each has half of the tasks, and the other's are slow until it hears of the bound."""
    mine = f"[ $((task / 500)) = {finder // 500} ]"
    body = f"if {mine}; then answer 7 0; elif [ $bound = - ]; then sleep 0.02; answer - 0; "
    program = script("tasks=1000 best=min,shared told=sum", body + "else answer - 1; fi")
    run(searching(program, "--threads 1 --scheduler static --out out"), launcher=mpirun(2))
    assert int(results("out", "told")[0]) > 0


def test_a_fault_on_another_rank_keeps_the_finished_work():
    body = '[ "$RANK $task" = "1 15" ] && exit 3; answer $task'
    arguments = searching(script("tasks=20 a=sum", body), "--threads 1 --out out --resume")
    done = run([*arguments, "--scheduler", "static"], status=1, launcher=telling_ranks(2))
    assert "on rank 1, on task 15, the program ended with status 3" in done.stderr
    assert "run 1 resumes" in run(arguments).stderr
    assert results("out", "a") == ["190"]


def test_signals_at_random_moments_lose_and_repeat_nothing(start):
    body = "[ -e hurry ] || sleep 0.01; answer $task -$task"
    arguments = searching(script("tasks=900 a=sum b=min", body), "--threads 2 --out out --resume")
    chance = random.Random(1)
    for ending in (signal.SIGTERM, signal.SIGKILL, signal.SIGINT):
        process = start(arguments)
        wait_until(Path("out/tasks.csv").exists)
        time.sleep(chance.uniform(0.3, 0.5))
        process.send_signal(ending)
        process.communicate()
    Path("hurry").touch()
    run(arguments)
    assert results("out", "a") + results("out", "b") == ["404550", "-899"]


def test_resuming_is_refused_after_a_change():
    Path("data").write_text("1")
    program = script("tasks=$(cat count) a=sum", "[ $task = 2 ] && exit 1; answer 1")
    arguments = searching(f"{program} --in=data", "--threads 1 --out out --resume")
    Path("count").write_text("4")
    run(arguments, status=1)

    Path("count").write_text("5")
    assert 'from "tasks=4 a=sum" to "tasks=5 a=sum"' in refusal([*arguments, "--same-search"])
    Path("count").write_text("4")
    Path("data").write_text("2")
    assert "contents of data have changed" in refusal(arguments)
    Path("data").write_text("1")
    script("tasks=4 a=sum", "answer $((task < 2 ? 1 : 10))")
    assert "contents of it.sh have changed" in refusal(arguments)

    run("sweep out/manifest.json --out out --resume --allow-commands --same-search")
    assert results("out", "a") == ["22"]
    run(arguments)


def test_merging_is_refused_after_a_change_and_starts_no_program():
    for shard, tasks, remark in (("0/2", 4, ""), ("1/2", 4, "# New."), ("1/2", 6, "")):
        program = script(f"tasks={tasks} a=sum", "answer 1", before=f"touch started {remark}")
        run(searching(program, f"--shard {shard} --out {shard[0]}-of-{tasks}"))
    Path("started").unlink()
    assert "first line" in refusal("merge 0-of-4 1-of-6 --out merged --same-search")
    assert "--same-search" in refusal("merge 0-of-4 1-of-4 --out merged")
    run("merge 0-of-4 1-of-4 --out merged --same-search")
    assert results("merged", "a") == ["4"]
    run("status merged")
    run(searching(program, "--dry-run"))
    assert not Path("started").exists()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("search", "needs --run"),
        ("search --run no-such-program", "not found"),
        ("search --run 'true {size}'", "needs --size"),
        ("search --run 'true {threads}'", "neither {threads}"),
        ("search --run true --expect many", "whole number"),
        ("search --run true --expect queens", "published count"),
        ("search --run true --name a --name b", "one for each"),
    ],
)
def test_bad_options_are_refused(arguments, cause):
    assert cause in refusal(arguments)
