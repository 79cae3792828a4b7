import json
import os
from pathlib import Path

import pytest

from harness import column, run


def machine_of(folder):
    return json.loads(Path(folder, "manifest.json").read_text())["machine"]


@pytest.mark.parametrize("scheduler", ["static", "queue", "steal"])
def test_threads_that_cannot_be_started_get_a_message(scheduler):
    little_memory = ["sh", "-c", 'ulimit -v 1000000 && exec "$0" "$@"']
    done = run(f"queens --threads 400 --scheduler {scheduler}", status=1, launcher=little_memory)
    assert "ulimit -v" in done.stderr


def test_the_manifest_records_a_machine_of_2048_cpus(monkeypatch):
    monkeypatch.setenv("HWLOC_SYNTHETIC", "package:4 numa:2 core:128 pu:2")
    run("queens --threads 2 --pin --out out")
    machine = machine_of("out")
    assert (machine["cores"], machine["hardware_threads"], machine["numa_nodes"]) == (1024, 2048, 8)


def test_the_topology_is_that_of_the_affinity_mask():
    run("queens --out out", launcher=["taskset", "-c", str(max(os.sched_getaffinity(0)))])
    assert (machine_of("out")["cores"], machine_of("out")["hardware_threads"]) == (1, 1)


def test_all_is_what_slurm_grants(monkeypatch):
    monkeypatch.setenv("SLURM_CPUS_PER_TASK", "1")
    run("queens --out out")
    assert column("out", "queens_runs", "threads") == ["1"]
