"""Waiting for a core, pinning, and what is said of a lost speed-up, on real programs.

Other tests run beside these, so nothing here counts on an idle machine.
"""

import json
import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from harness import BUILD, TOY, column, mpirun, printed_rows, refusal, run, table
from searches import script, searching

CPUS = sorted(os.sched_getaffinity(0))
ONE_CPU = ["taskset", "-c", str(CPUS[0])]
SPIN = "i=0; while [ $i -lt 30000 ]; do i=$((i + 1)); done"
FACTORS = (
    "efficiency",
    "load_balance",
    "scheduling_efficiency",
    "work_scaling",
    "core_share",
    "cpu_scaling",
)
needs_two_cpus = pytest.mark.skipif(len(CPUS) < 2, reason="needs two CPUs")


@pytest.fixture
def rival():
    """A busy process on the first CPU."""
    process = subprocess.Popen([*ONE_CPU, "sh", "-c", "while :; do :; done"])
    yield
    process.kill()
    process.wait()


def manifest(folder):
    return json.loads(Path(folder, "manifest.json").read_text())


def study_of(kind):
    if kind == "search":
        return searching(script("tasks=2 a=sum", f"{SPIN}; answer 1"), "")
    if kind == "command":
        return ["command", "--shell", "--run", f"{SPIN}; {SPIN}"]
    return ["queens", "--size", "14", "--kernel", "bitmask"]


@pytest.mark.parametrize("kind", ["queens", "search", "command"])
def test_a_busy_machine_is_the_only_cause_and_is_shown_even_when_quiet(kind, rival):
    done = run([*study_of(kind), "--repeat", "3", "--quiet", "--out", "out"], launcher=ONE_CPU)
    [row] = table("out", "summary")
    assert (row["disturbed"], row["lost_to"]) == ("1", "busy")
    assert "disturbed" in done.stdout and "the machine was busy" in done.stdout
    assert "busy" in column("out", "warnings", "kind")
    for record in table("out", f"{kind}_runs"):
        assert 0 <= float(record["waited_s"]) <= float(record["wall_s"])


def test_the_mark_is_in_every_format(rival):
    study = "queens --size 13 --kernel bitmask --repeat 3 --quiet"
    printed = json.loads(run(f"{study} --format json", launcher=ONE_CPU).stdout)
    assert {entry["label"] for entry in printed["benchmarks"]} == {"disturbed"}
    assert "disturbed" in run(f"{study} --format latex", launcher=ONE_CPU).stdout
    assert "disturbed" in run(f"{study} --format csv --columns median_s", launcher=ONE_CPU).stderr


@pytest.mark.parametrize(
    "study", [f"{TOY} squares --size 2 --pause 300000", "command --run 'sleep 0.6'"]
)
def test_sleeping_is_not_waiting(study, rival):
    [row] = printed_rows(f"{study} --repeat 3", launcher=ONE_CPU)
    assert row["disturbed"] == "0"


def test_more_threads_than_cores_get_that_diagnosis_alone(rival):
    rows = printed_rows(
        "queens --size 12 --kernel bitmask --threads 1,4 --repeat 3", launcher=ONE_CPU
    )
    assert [row["oversubscribed"] for row in rows] == ["0", "1"]
    assert rows[1]["lost_to"] == "oversubscribed"


@pytest.mark.parametrize("scheduler", ["static", "queue", "steal"])
def test_the_waiting_is_a_part_of_the_time_in_tasks(scheduler):
    study = f"queens --size 14 --kernel bitmask --threads 4 --scheduler {scheduler} --out out"
    run(study, launcher=ONE_CPU)
    [record] = table("out", "queens_runs")
    assert 0.3 < float(record["waited_s"]) / float(record["busy_s"]) < 1


@needs_two_cpus
def test_a_search_that_shares_one_of_its_two_cpus_is_disturbed(rival):
    """Its worker mostly waits between the tasks, as it passes them on."""
    program = shlex.join([str(BUILD / "bench/planted_program"), "even"])
    [row] = printed_rows(f"search --run {shlex.quote(program)} --threads 2 --repeat 10")
    assert row["lost_to"] == "busy"


def test_the_factors_multiply_to_the_efficiency_in_a_real_round():
    row = printed_rows("queens --size 13 --kernel bitmask --threads 1,2")[1]
    factor = {name: float(cell) for name, cell in row.items() if name in FACTORS}
    assert factor["core_share"] * factor["cpu_scaling"] == pytest.approx(factor["work_scaling"])
    product = factor["load_balance"] * factor["scheduling_efficiency"] * factor["work_scaling"]
    assert product == pytest.approx(factor["efficiency"])


def test_every_rank_reports_its_waiting(rival):
    study = "queens --size 14 --kernel bitmask --threads 1 --out out"
    run(study, launcher=[*ONE_CPU, *mpirun(2)])
    [record] = table("out", "queens_runs")
    assert float(record["waited_s"]) > float(record["busy_s"]) / 2


@needs_two_cpus
def test_a_study_of_thread_counts_gives_a_command_that_many_cpus():
    Path("cpus.py").write_text("import os\nprint('cpus', len(os.sched_getaffinity(0)))\n")
    program = shlex.quote(f"{sys.executable} cpus.py")
    study = f"command --run {program} --metric 'cpus=cpus (\\d+)' --threads"
    for folder, options, cpus, pinned in [
        ("study", "1,2", [1, 2], True),
        ("free", "1,2 --no-pin", [len(CPUS)] * 2, False),
        ("single", "1", [len(CPUS)], False),
    ]:
        assert [
            int(row["cpus"]) for row in printed_rows(f"{study} {options} --out {folder}")
        ] == cpus
        assert manifest(folder)["plan"]["blocks"][0]["pin"] is pinned
    assert "pin" in refusal(f"{study} 1,2 --no-pin --out study --resume")


@pytest.mark.parametrize(
    ("options", "pinned"), [("--repeat 2", True), ("--repeat 2 --no-pin", False), ("", False)]
)
def test_the_manifest_says_whether_a_search_was_pinned(options, pinned):
    run(searching(script("tasks=1 a=sum", "answer 1"), f"--threads 1 {options} --out out"))
    assert manifest("out")["plan"]["blocks"][0]["pin"] is pinned
    assert set(column("out", "summary", "pinned")) == {str(int(pinned))}


def test_a_start_up_is_recorded_and_lowers_the_ceiling():
    Path("slow.sh").write_text(
        'sleep 0.4; echo "tasks=8 a=sum"\n'
        'while read -r task; do sleep 0.01; echo "task=$task 1"; done\n'
    )
    done = run("search --run 'sh slow.sh' --threads 1 --out out")
    [record] = table("out", "search_runs")
    startup, busy = float(record["startup_s"]), float(record["busy_s"])
    assert startup >= 0.4 and "start-up" in done.stdout
    [ceiling] = map(float, column("out", "summary", "speedup_ceiling"))
    assert 1 < ceiling < (startup + busy) / startup
    assert max(map(float, column("out", "predictions", "speedup"))) <= ceiling + 1e-9


def test_only_the_variables_of_threading_runtimes_are_recorded_and_compared(monkeypatch):
    for name in [name for name in os.environ if name.endswith("_NUM_THREADS")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("OMP_WAIT_POLICY", "passive")
    monkeypatch.setenv("OMP_API_TOKEN", "secret")
    run("command --run true --out out")
    assert manifest("out")["machine"]["thread_variables"] == {"OMP_WAIT_POLICY": "passive"}
    monkeypatch.delenv("OMP_WAIT_POLICY")
    again = run("sweep out/manifest.json --allow-commands --out again")
    assert "OMP_WAIT_POLICY is not set now, but was passive" in again.stderr


def test_a_speedup_needs_a_run_on_one_thread():
    assert "needs a run on one thread" in run("queens --threads 2,4").stderr
    assert "needs a run on one thread" not in run("queens --threads 1,2").stderr


def test_an_estimate_of_a_search_says_that_the_machine_was_busy(rival):
    study = searching(script("tasks=4 a=sum", f"{SPIN}; answer 1"), "--estimate")
    assert "the machine was busy" in run(study, launcher=ONE_CPU).stdout


def test_a_program_gets_its_whole_time_limit_on_a_busy_machine(rival):
    run("command --run 'sleep 5' --time-limit 0.02 --repeat 8 --out out", launcher=ONE_CPU)
    assert min(map(float, column("out", "command_runs", "wall_s"))) >= 0.02


def test_a_pooled_core_share_claims_no_interval():
    row = printed_rows("command --run 'sleep 0.01' --threads 1,2 --repeat 6")[1]
    assert row["core_share"] != "" and row["core_share_low"] == ""
