"""`join` on OpenCL. The tests use the best device, which may be PoCL's, and fail without one."""

import shutil
import signal
import subprocess
from pathlib import Path

import pytest

from harness import (
    DATA,
    PATIENCE,
    PROGRAM,
    ROOT,
    column,
    force_checkpoint,
    printed_rows,
    refusal,
    run,
    table,
)

JOIN = "queens --kernel join"
TOTALS = {int(row["size"]): row["solutions"] for row in table(DATA, "queens-totals")}


@pytest.fixture(scope="module")
def device():
    """The line of `info` for the best device."""
    listing = run("info").stdout
    lines = [line for line in listing.splitlines() if "= opencl" in line]
    assert lines, listing
    return lines[0]


@pytest.fixture
def pocl(device):
    if "Portable Computing Language" not in device:
        pytest.skip("the best device is not PoCL's")


def test_small_boards_are_right_and_the_column_names_the_device(device):
    run(f"{JOIN} --size 1..13 --device opencl --out out")
    rows = table("out", "queens_runs")
    assert {int(r["size"]): r["solutions"] for r in rows} == {n: TOTALS[n] for n in range(1, 14)}
    assert all(f"  {row['device']} (" in device for row in rows)


def test_a_config_sweeps_devices_and_other_kernels_run_once(device):
    Path("study.toml").write_text("""threads = 1
[[queens]]
size = 11
kernel = ["bitmask", "join"]
device = ["cpu", "opencl"]
distinct = true
scheduler = ["static", "steal"]
""")
    run("sweep study.toml --out out")
    rows = table("out", "queens_runs")
    assert sorted(row["kernel"] for row in rows if row["device"] != "cpu") == ["join"] * 2
    assert [(row["solutions"], row["distinct"]) for row in rows] == [("2680", "341")] * 6


def test_shards_from_the_cpu_and_a_device_merge(device):
    run(f"{JOIN} --size 15 --device cpu --shard 0/2 --out first")
    run(f"{JOIN} --size 15 --device opencl --shard 1/2 --out second")
    run("merge first second --out whole")
    assert column("whole", "queens_runs", "solutions") == ["2279184"]


def test_an_interrupted_count_carries_on_on_the_cpu(pocl, start):
    """A GPU would finish before the signal."""
    counting = start(f"{JOIN} --size 18 --device opencl --out out")
    force_checkpoint([counting.pid], "out")
    [running] = printed_rows("status out")
    counting.send_signal(signal.SIGINT)
    assert counting.wait(PATIENCE) == 130
    [stopped] = printed_rows("status out")
    assert float(stopped["cpu_s"]) >= float(running["cpu_s"]) > 0
    run(f"{JOIN} --size 18 --device cpu --out out --resume")
    (row,) = table("out", "queens_runs")
    assert (row["solutions"], row["timing"]) == (TOTALS[18], "resumed")


def test_a_time_limit_stops_a_device(device):
    run(f"{JOIN} --size 26 --device opencl --time-limit 0.2 --out out")
    assert column("out", "queens_runs", "status") == ["timeout"]


def test_an_audit_checks_a_device_against_the_cpu(device):
    run(f"{JOIN} --size 13 --device opencl --audit 10 --seed 1 --out out")
    rows = table("out", "queens_audit")
    assert any(row["counted"] != "0" for row in rows)
    assert all(row["counted"] == row["recounted"] for row in rows)


def test_an_estimate_samples_a_device(device):
    assert "opencl" in run(f"{JOIN} --size 12 --device opencl --estimate").stdout


def test_a_device_with_no_kernel_named_means_join(device):
    run("queens --size 9 --device opencl --out out")
    assert column("out", "queens_runs", "kernel") == ["join"]


def test_the_manual_says_what_the_cpu_time_of_a_device_depends_on():
    assert "depends on whether the driver spins" in (ROOT / "docs/gpu.md").read_text()


@pytest.mark.parametrize(("threads", "is_warned"), [("1,2", False), ("1,3", True), ("3", False)])
def test_a_speed_up_across_kinds_of_core_is_flagged(monkeypatch, threads, is_warned):
    monkeypatch.setenv("HWLOC_XMLFILE", str(DATA / "hybrid-processor.xml"))
    run(f"queens --size 8 --threads {threads} --pin --out out")
    assert ("mixed_cores" in column("out", "warnings", "kind")) == is_warned


def test_a_device_that_does_not_exist_is_refused(device):
    message = refusal(f"{JOIN} --size 8 --device opencl:99 --out out")
    assert "opencl:99" in message
    assert "opencl:0 (" in message
    assert not Path("out").exists()


@pytest.mark.parametrize(
    ("setting", "size", "cause"),
    [
        ("POCL_EXTRA_BUILD_FLAGS=-Dfirst_query=first_blocked", 8, "do not build"),
        ("POCL_MEMORY_LIMIT=1", 28, "too little device memory"),
    ],
)
def test_an_unfit_device_is_refused_before_any_work(pocl, monkeypatch, setting, size, cause):
    monkeypatch.setenv(*setting.split("=", 1))
    assert cause in refusal(f"{JOIN} --size {size} --device cpu,opencl --out out")
    assert not Path("out").exists()


def test_without_a_driver_only_the_device_is_refused(device, monkeypatch, tmp_path):
    monkeypatch.setenv("OCL_ICD_VENDORS", str(tmp_path))
    assert "no OpenCL device" in refusal(f"{JOIN} --size 8 --device opencl")
    assert "no OpenCL device" in run("info").stdout
    assert "92" in run(f"{JOIN} --size 8").stdout


def test_without_the_module_only_the_device_is_refused():
    alone = shutil.copy(PROGRAM, "boardbench")
    command = [f"./{alone}", *JOIN.split(), "--size", "8"]
    assert "92" in subprocess.check_output(command, text=True)
    done = subprocess.run([*command, "--device", "opencl"], capture_output=True, text=True)
    assert done.returncode == 2
    assert "boardbench_opencl.so is missing" in done.stderr
    assert str(Path.cwd()) in done.stderr
    assert "boardbench_opencl.so" in subprocess.check_output([f"./{alone}", "info"], text=True)


def test_the_program_does_not_link_opencl():
    assert "OpenCL" not in subprocess.check_output(["ldd", PROGRAM], text=True)
