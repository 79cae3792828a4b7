"""End-to-end tests of the built program. Each runs in an empty folder of its own."""

import contextlib
import os
import signal
import subprocess

import pytest

from harness import command_line


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True)
def on_this_machine_alone(monkeypatch):
    """Ranks talk through shared memory, and may outnumber the cores."""
    monkeypatch.setenv("OMPI_MCA_pml", "ob1")
    monkeypatch.setenv("OMPI_MCA_btl", "self,vader")
    monkeypatch.setenv("OMPI_MCA_oob_tcp_if_include", "lo")
    monkeypatch.setenv("OMPI_MCA_rmaps_base_oversubscribe", "1")
    monkeypatch.setenv("PRTE_MCA_rmaps_default_mapping_policy", ":oversubscribe")  # Open MPI 5.
    if os.geteuid() == 0:
        monkeypatch.setenv("OMPI_ALLOW_RUN_AS_ROOT", "1")
        monkeypatch.setenv("OMPI_ALLOW_RUN_AS_ROOT_CONFIRM", "1")


@pytest.fixture
def start():
    """Starts the program in the background, and kills whatever is left when the test ends."""
    started = []

    def start_program(arguments, launcher=(), **options):
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True} | options
        command = command_line(arguments, launcher)
        started.append(subprocess.Popen(command, start_new_session=True, **streams))
        return started[-1]

    yield start_program
    for process in started:
        if process.poll() is None:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGTERM)
                os.killpg(process.pid, signal.SIGCONT)
        process.communicate()
