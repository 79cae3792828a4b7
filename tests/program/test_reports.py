"""Reports of real runs in the settings that made-up folders imitate least well."""

import os
import subprocess
import sys
from pathlib import Path

from harness import ROOT, column, mpirun, run, table


def report(folder):
    subprocess.run([sys.executable, ROOT / "scripts/report.py", folder], check=True)
    return {path.name for path in Path(folder, "plots").iterdir()}


def test_ranks_get_their_speedup_and_the_factors_of_their_efficiency():
    run("queens --size 11 --ranks 1,2 --threads 1 --out out", launcher=mpirun(2))
    assert {"ranks-speedup-queens.pdf", "efficiency-queens.pdf"} <= report("out")
    row = table("out", "summary")[1]
    names = "load_balance", "scheduling_efficiency", "work_scaling"
    balance, scheduling, work = (float(row[name]) for name in names)
    assert abs(balance * scheduling * work / float(row["efficiency"]) - 1) < 1e-9


def test_a_device_is_ranked_beside_the_processor():
    run("queens --size 8 --device cpu,opencl --threads 1 --out out")
    assert "rankings.tex" in report("out")
    device = table("out", "queens_runs")[1]["device"]
    assert any(device in row["Series"] for row in table("out/plots", "rankings"))


def test_a_study_of_schedulers_on_more_threads_than_cores_gives_its_figure():
    settings = f"--scheduler static,steal --split-depth 1,3 --threads 1,{os.cpu_count() + 1}"
    run(f"queens --size 9 --kernel bitmask {settings} --out out")
    assert "queens-load-balance-split-depth.pdf" in report("out")
    assert "more threads than cores" in Path("out/report.html").read_text()


def test_more_threads_than_cores_under_load_are_marked_and_get_no_other_diagnosis():
    cores = len(os.sched_getaffinity(0))
    spin = ["sh", "-c", "while :; do :; done"]
    load = [subprocess.Popen(spin) for _ in range(cores)]
    try:
        settings = f"--split-depth 4 --threads 1,{max(2, cores)},{2 * cores + 1}"
        run(f"queens --size 13 --kernel bitmask {settings} --repeat 6 --out out")
    finally:
        for process in load:
            process.kill()
            process.wait()
    report("out")
    fitting, too_many = table("out/plots", "where-the-time-went")
    assert "disturbed" in fitting["Lost to"] and "too few cores" in too_many["Lost to"]
    assert "Load balance (%)" not in fitting
    for name in ("speed-up-by-threads", "all-times"):
        *_, fitting, too_many = table("out/plots", name)
        assert "disturbed" in fitting["Note"] and "too few cores" in too_many["Note"]
    page = Path("out/report.html").read_text()
    assert "disturbed by other work" in page and "waiting for a core" in page
    assert "split deeper" not in page and "--pin" not in page


def test_variants_that_disagree_are_marked_wherever_their_times_stand():
    run(r"command --name a --run 'echo total {d}' --param d=2,3 --answer 'total (\d+)' --out out")
    report("out")
    assert "Some answers to one question differ" in Path("out/report.html").read_text()
    for name in ("time-by-d", "all-times"):
        assert all("answers differ" in note for note in column("out/plots", name, "Note"))


def test_a_disputed_problem_is_in_neither_the_ranking_nor_the_cactus_plot():
    for number in range(4):
        Path(f"{number}.txt").write_text(f"1\n{1 if number else 2}\n")
    runs = "--name a --run 'sed -n 1p {problem}' --name b --run 'sed -n 2p {problem}'"
    run(rf"command {runs} --problems '*.txt' --answer '(\d+)' --out out")
    report("out")
    assert column("out/plots", "rankings", "Solved") == ["3", "3"]
    assert column("out/plots", "problems-solved-by-time", "Attempts") == ["3", "3"]
    assert (
        "The answers differ: a, problem 0.txt; b, problem 0.txt."
        in Path("out/report.html").read_text()
    )


def test_the_metric_of_a_run_without_a_success_can_be_drawn():
    program = "--name a --shell --run 'echo cost {c}; exit 1' --unsolved-status 1"
    run(rf"command {program} --param c=7,9 --metric 'cost=cost (\d+)' --out out")
    assert "metric-cost.pdf" in report("out")
    rows = table("out/plots", "metric-cost")
    assert [row["Cost"] for row in rows] == ["7", "9"] and "gave up" in rows[0]["Note"]


def test_a_program_that_is_named_after_its_param_is_labelled_once():
    run("command --name {v} --run 'true {v} {size}' --param v=all,odd --size 1,2 --out named")
    request = "named --x size --y median_s --by method --out times.md"
    subprocess.run([sys.executable, ROOT / "scripts/plot.py", *request.split()], check=True)
    assert Path("times.md").read_text().count("odd") == 1
