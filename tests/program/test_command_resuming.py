"""A resumed command never mixes the times of two versions of its program."""

import signal
from pathlib import Path

import pytest

from harness import column, contents, refusal, run, wait_until
from other_programs import lines_of, script

HANGS_IN_SECOND_RUN = "echo x >> runs; [ $(wc -l < runs) = 2 ] && touch hung && sleep 600; true"


def interrupt(start, options):
    """Leaves one finished run in `out`, and returns the command that carries on."""
    command = f"command {options} --repeat 3 --out out --resume"
    engine = start(command)
    wait_until(Path("hung").exists)
    engine.send_signal(signal.SIGINT)
    assert engine.wait(60) == 130
    return command


def change(name):
    with Path(name).open("a") as file:
        file.write("# Changed.\n")


@pytest.mark.parametrize(
    ("options", "changed"),
    [
        ("--run ./it", "./it"),
        ("--run 'sh it'", "it"),
        ("--run './it --from=data'", "data"),
        ("--shell --run 'true; ./it < data'", "data"),
        ("--run ./it --input data", "data"),
        ("--run './it {problem}' --problems data", "data"),
        ("--run ./built --setup 'cp it built'", "it"),
    ],
)
def test_a_changed_file_is_refused_unless_the_user_vouches_for_it(start, options, changed):
    script("it", HANGS_IN_SECOND_RUN)
    Path("data").touch()
    command = interrupt(start, options)
    change(changed)
    assert f"the contents of {changed} have changed" in refusal(command)
    run(f"{command} --same-search")
    assert column("out", "command_runs", "status") == ["ok"] * 3


def test_files_that_the_sweep_itself_writes_are_no_change(start):
    script("it", f"echo ran >> $1; {HANGS_IN_SECOND_RUN}")
    for name in ("log", "built"):
        Path(name).write_text("old\n")
    run(interrupt(start, "--run 'sh built log' --setup 'cp it built'"))
    assert lines_of("log") == ["old", *["ran"] * 4]


def test_a_finished_folder_keeps_the_checksums_of_what_was_measured():
    command = f"command --run {script('it', 'true')} --out out --resume"
    run(command)
    before = contents("out")
    change("it")
    run(command)
    assert contents("out") == before


def test_a_change_in_mid_sweep_is_warned_of():
    script("it", "echo x >> runs; [ $(wc -l < runs) = 2 ] && echo new > data; true")
    Path("data").touch()
    assert "found data changed" in run("command --run './it data' --repeat 3").stderr
