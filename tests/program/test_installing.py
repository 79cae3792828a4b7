"""What `cmake --install` gives, and how the set-up scripts get a compiler and libraries."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from harness import BUILD, PATIENCE, ROOT, column, run


def shell(command, status=0, **variables):
    done = subprocess.run(
        [shutil.which("bash"), "-euo", "pipefail", "-c", command],
        capture_output=True,
        text=True,
        timeout=PATIENCE,
        env=os.environ | variables,
    )
    assert done.returncode == status, f"{command}\n{done.stderr}"
    return done


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    """An install that has been moved since."""
    folder = tmp_path_factory.mktemp("install")
    shell(f"cmake --install '{BUILD}' --prefix {folder}/first")
    return (folder / "first").rename(folder / "moved")


def test_the_installed_program_and_scripts_work(prefix):
    program, data = prefix / "bin/boardbench", prefix / "share/boardbench"
    assert "with MPI" in shell(f"{program} info").stdout
    shell(f"{program} sweep {data}/configs/default.toml --dry-run")
    shell(f"{program} queens --size 8,9 --out out")
    assert shell(f"{program}-report out").stdout.endswith("report.html\n")
    assert "no evidence" in shell(f"{program}-compare out out").stdout
    assert "--against" in shell(f"{program}-plot --help").stdout
    count = "import boardbench; print(len(boardbench.load('out').series))"
    printed = shell(f'{sys.executable} -c "{count}"', PYTHONPATH=f"{data}/scripts").stdout
    assert printed == "2\n"


@pytest.mark.parametrize("name", [path.name for path in sorted(ROOT.glob("examples/*.toml"))])
def test_an_example_config_runs_where_it_is_installed(prefix, name):
    data = prefix / "share/boardbench"
    # A command starts in the current folder, as that config says. A search names its own.
    start = data if name == "race.toml" else Path.cwd()
    shell(
        f"cd {start}; {prefix}/bin/boardbench sweep {data}/examples/{name} --allow-commands"
        f" --repeat 1 --threads 1 --out {Path.cwd()}/out"
    )
    assert set(column("out", "summary", "runs")) == {"1"}


def test_the_examples_in_the_help_can_be_pasted():
    example = "  boardbench queens --size 15..17 --threads 1..all --repeat 10 --out results/first"
    assert example in run("--help").stdout.splitlines()
    assert "  boardbench merge shards --out results/19" in run("merge --help").stdout.splitlines()


class Machine:
    """A checkout of the scripts on a machine whose package tools only log how they were called."""

    def __init__(self):
        self.home = Path.cwd()
        shutil.copytree(ROOT / "scripts", "scripts", ignore=shutil.ignore_patterns("boardbench"))
        shutil.copy(ROOT / "environment.yml", ".")
        Path("bin").mkdir()
        for name in [
            "cat",
            "dirname",
            "env",
            "grep",
            "mkdir",
            "nproc",
            "readlink",
            "rm",
            "sed",
            "sh",
        ]:
            Path("bin", name).symlink_to(shutil.which(name))
        self.add("cmake")
        self.add("id", "echo 1000")

    def add(self, name, body="", folder="bin"):
        tool = self.home / folder / name
        tool.parent.mkdir(parents=True, exist_ok=True)
        tool.write_text(f'#!/bin/sh\necho "{name} $*" >>{self.home}/log\n{body}\n')
        tool.chmod(0o755)

    def add_conda(self, name="micromamba", status=0):
        self.add(name, f"mkdir -p build-env/bin; exit {status}")

    def add_apt(self, has_packages=False):
        self.add("apt-get")
        self.add("dpkg-query", "echo installed" if has_packages else "exit 1")

    def shell(self, command, status=0, **variables):
        unset = ["BOARDBENCH_PACKAGES", "CONDA_EXE", "MAMBA_EXE", "MPICXX", "PYTHON"]
        path = f"{self.home}/site/bin:{self.home}/bin"
        Path("log").write_text("")
        return shell(command, status, **dict.fromkeys(unset, "") | {"PATH": path} | variables)

    def build(self, status=0, **variables):
        command = "source scripts/setup.sh; set_up g++; build build all"
        return self.shell(command, status, **variables).stderr

    def calls(self, name):
        lines = map(str.split, Path("log").read_text().splitlines())
        return [arguments for tool, *arguments in lines if tool == name]


@pytest.fixture
def machine(in_empty_folder):
    return Machine()


@pytest.mark.parametrize("tool", ["micromamba", "mamba", "conda"])
def test_without_root_the_environment_is_made_once_from_conda_forge(machine, tool):
    machine.add_apt()
    machine.add("sudo", "exit 1")
    machine.add_conda(tool)
    machine.build()
    (arguments,) = machine.calls(tool)
    assert "--override-channels --channel conda-forge" in " ".join(arguments)
    assert {"gxx", "spdlog>=1.15", "mpich", "pandas"} <= set(arguments)
    assert not {"nodefaults", "#"} & set(arguments)
    assert machine.calls("apt-get") == []
    machine.build()
    assert machine.calls(tool) == [] and machine.calls("cmake") != []


def test_with_no_tool_two_lines_say_what_to_get(machine):
    lines = machine.build(status=1).splitlines()
    assert len(lines) == 2 and "micromamba, mamba or conda" in lines[0]
    assert machine.calls("cmake") == []
    machine.build(BOARDBENCH_PACKAGES="none")
    assert machine.calls("cmake") != []


def test_apt_comes_first_where_it_can_be_used(machine):
    machine.add_conda()
    machine.add_apt(has_packages=True)
    machine.build()
    assert machine.calls("apt-get") == machine.calls("micromamba") == []
    machine.add_apt()
    machine.add("sudo", '[ "$1" = -n ] || exec "$@"')
    machine.build()
    assert machine.calls("apt-get")[-1][-1] == "g++" and machine.calls("micromamba") == []


def test_the_variable_chooses_conda_and_the_choice_is_kept(machine):
    machine.add_conda()
    machine.add_apt(has_packages=True)
    assert "must be apt, conda or none" in machine.build(1, BOARDBENCH_PACKAGES="mamba")
    Path("build").mkdir()
    Path("build/CMakeCache.txt").touch()
    machine.build()
    assert Path("build/CMakeCache.txt").exists()
    machine.build(BOARDBENCH_PACKAGES="conda")
    assert not Path("build/CMakeCache.txt").exists()
    assert "Building with" in machine.build()


def test_an_unfinished_or_outdated_environment_is_made_again(machine):
    machine.add_conda(status=1)
    machine.build(status=1)
    machine.add_conda()
    machine.build()
    assert len(machine.calls("micromamba")) == 1
    with Path("environment.yml").open("a") as file:
        file.write("  - seaborn\r\n")
    machine.build()
    assert machine.calls("micromamba")[0][-1] == "seaborn"


def test_a_loaded_mpi_replaces_the_environments_and_is_remembered(machine):
    machine.add_conda()
    machine.build()
    machine.add("mpicxx", folder="site/bin")
    machine.build()
    option = f"-DMPI_CXX_COMPILER={machine.home}/site/bin/mpicxx"
    assert "mpich" not in machine.calls("micromamba")[0] and option in machine.calls("cmake")[0]
    machine.build(PATH=f"{machine.home}/bin")
    assert machine.calls("micromamba") == [] and option in machine.calls("cmake")[0]
    assert "no such program" in machine.build(status=1, MPICXX="mpiicpx")


@pytest.mark.parametrize("script", ["report.py", "compare.py", "plot.py"])
def test_a_script_finds_the_environments_python(machine, script):
    machine.add("python", folder="build-env/bin")
    Path("bin/link").symlink_to(machine.home / "scripts" / script)
    machine.shell("bin/link results")
    assert machine.calls("python") == [["bin/link", "results"]]
    machine.add("other")
    machine.shell("bin/link results", PYTHON="other")
    assert machine.calls("python") == [] and machine.calls("other") != []
