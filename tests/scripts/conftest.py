import subprocess
import sys
from pathlib import Path

import pytest

from boardbench import cli
from boardbench.cli.compare import main as compare_main
from boardbench.cli.plot import main as plot_main
from boardbench.results.errors import InputError
from synthetic import Folder

SCRIPTS = Path(__file__).resolve().parents[2] / "scripts"


@pytest.fixture
def folder(tmp_path):
    return Folder(tmp_path / "results")


@pytest.fixture
def newer(tmp_path):
    """A folder of format version 2."""
    return Folder(tmp_path / "newer", format_version=2)


@pytest.fixture
def latest(tmp_path):
    """A folder of format version 3, whose ratios and rankings are only those that a test stores."""
    return Folder(tmp_path / "latest", format_version=3)


@pytest.fixture
def current(tmp_path):
    """The same in format version 4."""
    return Folder(tmp_path / "current", format_version=4)


@pytest.fixture
def plot_py(monkeypatch, capsys):
    """Runs plot.py in this process, and gives what it warned of. Bad input raises InputError."""

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["plot.py", *map(str, arguments)])
        assert plot_main() == 0
        return capsys.readouterr().err

    return run


@pytest.fixture
def compare_py(monkeypatch, capsys):
    """Runs compare.py in this process, which is quicker, and gives its status and its output."""

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["compare.py", *map(str, arguments)])
        try:
            status = compare_main()
        except InputError:
            status = cli.BAD_INPUT
        except SystemExit as refusal:
            status = refusal.code
        return status, capsys.readouterr().out

    return run


@pytest.fixture
def script():
    """Runs one of the scripts, by name or path, with the Python that runs the tests."""

    def run(name, *arguments):
        command = [sys.executable, SCRIPTS / name, *arguments]
        return subprocess.run(command, capture_output=True, text=True, check=False)

    return run
