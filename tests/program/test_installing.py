import re
import shutil
import subprocess
import sys
from pathlib import Path

from harness import BUILD, PATIENCE, ROOT


def shell(command):
    done = subprocess.run(
        ["bash", "-euc", command], capture_output=True, text=True, timeout=PATIENCE
    )
    assert done.returncode == 0, f"{command}\n{done.stderr}"
    return done.stdout


def test_an_install_works_after_its_prefix_has_moved():
    subprocess.run(["cmake", "--install", BUILD, "--prefix", "first"], check=True)
    shutil.move("first", "moved")
    assert "with MPI" in shell("moved/bin/boardbench info")
    shell("moved/bin/boardbench sweep moved/share/boardbench/configs/default.toml --dry-run")
    shell("moved/bin/boardbench queens --out out")
    assert shell(f"{sys.executable} moved/bin/boardbench-report out").endswith("report.html\n")
    assert "1 no evidence" in shell(f"{sys.executable} moved/bin/boardbench-compare out out")


def test_the_commands_in_the_readme_work():
    """They run in a stand-in checkout: this one's scripts and build, with a fresh results/."""
    blocks = re.findall(r"```sh\n(.*?)```", (ROOT / "README.md").read_text(), re.DOTALL)
    commands = [line.split("#")[0].strip() for block in blocks for line in block.splitlines()]
    assert "scripts/run.sh" in commands
    commands.remove("scripts/test.sh")  # It is running now.

    shutil.copytree(ROOT / "scripts", "scripts")
    for name in ("build", "configs", "examples"):
        Path(name).symlink_to(ROOT / name)
    with Path("scripts/setup.sh").open("a") as setup:
        setup.write("set_up() { :; }\nbuild() { :; }\n")  # The set-up has just been done.
    for command in commands:
        printed = shell(command)
        assert printed or command.startswith("g++")
        if command == "scripts/run.sh":
            assert Path(printed.splitlines()[-1]).read_text().startswith("<!")
