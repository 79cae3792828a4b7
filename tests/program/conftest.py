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
