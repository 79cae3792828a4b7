"""Several programs in one sweep, some of which misbehave."""

import subprocess
from pathlib import Path

import pytest

from harness import column, printed_rows, refusal, run, table
from other_programs import lines_of, python, script

COUNT = """
#include <stdio.h>
#include <stdlib.h>
static int size;
static long count(int row, int columns, int rising, int falling, int only) {
  long found = row == size;
  for (int safe = only & ~(columns | rising | falling); safe; safe &= safe - 1) {
    int bit = safe & -safe, all = (1 << size) - 1;
    found += count(row + 1, columns | bit, (rising | bit) * 2, (falling | bit) / 2, all);
  }
  return found;
}
"""
OPENMP = """int main(int, char** argv) {
  size = atoi(argv[1]);
  long total = 0;
#pragma omp parallel for reduction(+ : total)
  for (int column = 0; column < size; ++column) total += count(0, 0, 0, 0, 1 << column);
  printf("%ld\\n", total);
}"""
THREADS = """#include <pthread.h>
static long odd;
int main(int, char** argv) {
  size = atoi(argv[1]);
  pthread_t other;
  const auto half = [](void* none) { return odd = count(0, 0, 0, 0, 0xaaa % (1 << size)), none; };
  pthread_create(&other, 0, half, 0);
  long even = count(0, 0, 0, 0, 0x555 % (1 << size));
  pthread_join(other, 0);
  printf("Solutions: %ld\\n", even + odd);
}"""
PYTHON = """import sys, itertools
n = int(sys.argv[1])
print(sum(all(len({c + s * r for r, c in enumerate(p)}) == n for s in (1, -1))
          for p in itertools.permutations(range(n))))
"""


def compiled(name, source, flag):
    command = ["c++", "-x", "c++", "-", flag, "-o", name]
    subprocess.run(command, input=COUNT + source, text=True, check=True)
    return f"./{name}"


def test_five_solvers_give_one_ranking_and_the_one_that_hangs_is_waited_for_once():
    solvers = {
        "openmp": compiled("openmp", OPENMP, "-fopenmp"),
        "threads": compiled("threads", THREADS, "-pthread"),
        "python": python("solver.py", PYTHON),
        "odd": script("odd", "echo $((4 + $1 % 2))"),
        "hangs": script("hangs", "echo $1 >> waits; sleep 600"),
    }
    blocks = [
        f"[[command]]\nname = '{name}'\nrun = '{it} {{size}}'" for name, it in solvers.items()
    ]
    top = "size = [5, 6]\nthreads = 2\nrepeat = 6\nexpect = 'queens'\ntime-limit = 30\n"
    Path("it.toml").write_text(top + "\n".join(blocks) + "\ntime-limit = 0.3\n")
    run("sweep it.toml --allow-commands --drop-slow --out out", status=1)

    assert len(lines_of("waits")) == 1
    for question in ("queens 5", "queens 6"):
        rows = [row for row in table("out", "ranking") if row["question"] == question]
        places = {row["method"]: row["place"] for row in rows if row["verdict"] != "disqualified"}
        assert len(rows) == 5
        assert set(places) == {"openmp", "threads", "python"}
        assert min(places.values()) == "1"
        assert "wrong" in next(row["reason"] for row in rows if row["method"] == "odd")


def test_a_name_stands_for_one_method_at_every_size():
    run("command --run 'echo 4' --name 'at {size}' --size 5,6 --expect queens --out out", status=1)
    assert column("out", "ranking", "method") == ["at {size}"] * 2
    assert column("out", "ranking", "reason") == ["wrong at size 5"] * 2


def test_the_others_are_compared_when_the_first_fails():
    rows = printed_rows("command --run false --run true --run 'sleep 0.05'", status=1)
    assert [row["relative_to"] for row in rows[::2]] == ["", rows[1]["job"]]
    assert float(rows[2]["relative"]) > 0


def test_a_missing_program_refuses_the_sweep_unless_it_is_to_keep_going():
    command = "command --run true --run ./missing --run 'touch ran' --out out"
    assert "./missing is not found" in refusal(command)
    assert not Path("ran").exists()
    run(f"{command} --keep-going", status=1)
    assert column("out", "command_runs", "status") == ["ok", "failed", "ok"]


def test_the_values_of_a_param_are_ranked():
    run("command --run 'sleep {pause}' --name nap --param pause=1,0 --out out")
    best, slower = sorted(table("out", "ranking"), key=lambda row: row["place"])
    assert (best["job"], slower["job"]) == ("2", "1")
    assert "pause" in slower["setting"]


def test_among_seeds_giving_up_adds_time_and_disqualifies_only_one_that_never_succeeds():
    script("it", "test $1 -gt $2")
    options = "--param hard=0,1,99 --seed 1..6 --unsolved-status 1"
    run(f"command --run './it {{seed}} {{hard}}' {options} --out out")
    rows = {row["setting"]: row for row in table("out", "ranking")}
    assert [name for name, row in rows.items() if row["verdict"] == "disqualified"] == ["hard 99"]
    spent = sum(map(float, column("out", "command_runs", "time_s")[6:12]))
    assert float(rows["hard 1"]["time_s"]) == pytest.approx(spent / 5)


@pytest.mark.parametrize("workload", ["search", "command --answer 'task=0 (.*)'"])
def test_variants_that_disagree_get_no_verdict_unless_they_answer_different_questions(workload):
    script("it", "echo tasks=1 n=sum; read _; echo task=0 $((2160 / $1))")
    study = f"{workload} --run './it {{depth}}' --param depth=1,2 --threads 1 --repeat 6"
    assert "--question" in run(f"{study} --quiet --out disputed").stdout
    assert "disagreement" in column("disputed", "warnings", "kind")
    for row in table("disputed", "ranking"):
        assert (row["verdict"], row["place"]) == ("undecided", "")
        assert '"1080"' in row["reason"] and '"2160"' in row["reason"]
    gate = f"{study} --baseline depth=1 --fail-above 1e9"
    assert "--fail-above: the answers differ" in run(gate, status=1).stderr

    run(f"{study} --question depth --out apart")
    assert column("apart", "ranking", "question") == ["depth 1", "depth 2"]
    assert "disagreement" not in column("apart", "warnings", "kind")


def test_the_gate_pairs_programs_at_equal_params():
    """The programs state their times, so that no noise can decide."""
    script("new", "[ $1 = 1 ] && echo 3 || echo $1")
    options = "--param t=9,1 --metric 'own=.*' --time-from own --repeat 6 --fail-above 20"
    run(f"command --run 'echo {{t}}' --run '/bin/echo {{t}}' {options}")
    done = run(f"command --run 'echo {{t}}' --run './new {{t}}' {options}", status=1)
    assert done.stderr.count("200.0% slower") == done.stderr.count("slower than") == 1


def test_a_program_races_a_kernel_and_fails_if_it_is_slower_or_has_no_answer():
    Path("it.toml").write_text(
        "size = 6\nthreads = 1\nrepeat = 6\n[[queens]]\n"
        "[[command]]\nname = 'mine'\nexpect = 'queens'\n"
        f"run = '{script('slow', 'sleep 0.1; echo 4')}'\n"
    )
    race = "sweep it.toml --allow-commands"
    ours, mine = printed_rows(f"{race} --fail-above 1e9")
    assert (mine["method"], mine["relative_to"]) == ("mine", ours["job"])
    assert "slower than queens 6" in run(f"{race} --fail-above 10", status=1).stderr
    assert "missing" in run(f"{race} --fail-above 1e9 --time-limit 0.05", status=1).stderr
