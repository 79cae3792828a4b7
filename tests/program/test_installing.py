import shutil
import subprocess
import sys

from harness import BUILD, PATIENCE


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
