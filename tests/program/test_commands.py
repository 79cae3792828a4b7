"""From the options of the command workload to the programs that it starts."""

from pathlib import Path

import pytest

from harness import refusal, run, table
from other_programs import lines_of, script

LOG = 'printf "%s/" "$OMP_NUM_THREADS" "$@" >> seen; echo >> seen'


def test_placeholders_are_filled_in_and_no_shell_reads_the_rest():
    text = script("log", LOG) + " n={size} \\\n '{threads} {seed}' {other} $(touch x) >y"
    run(["command", "--run", text, "--size", "5,6", "--threads", "3", "--seed", "7"])
    assert lines_of("seen") == [f"3/n={size}/3 7/{{other}}/$(touch/x)/>y/" for size in (5, 6)]
    assert sorted(map(str, Path().iterdir())) == ["log", "seen"]


@pytest.mark.parametrize("placeholder", ["{size*threads}", "{sise}"])
def test_an_unknown_placeholder_is_warned_of(placeholder):
    warning = run(f"command --run 'true {placeholder} {{x}}' --param x=1").stderr
    assert f"{placeholder} in" in warning
    assert "{size}, {threads}, {seed}, {problem}, {x}" in warning


def test_what_only_a_shell_can_do_works_or_names_the_cure(monkeypatch):
    monkeypatch.setenv("HOME", str(Path.cwd()))
    script("log", LOG)
    Path("a.txt").touch()
    run("command --run 'OMP_NUM_THREADS=x ./log'")
    assert "--shell" in run("command --run './log *.txt' --threads 1").stderr
    assert "sh -c" in refusal("command --run '~/log'")
    run("command --run '~/log *.txt | cat' --shell --threads 1")
    assert lines_of("seen") == ["x/", "1/*.txt/", "1/a.txt/"]


@pytest.mark.parametrize("shell", [[], ["--shell"]])
def test_a_value_stays_one_word_of_text(shell):
    value = "it's $(touch x); {size} *"
    text = script("log", LOG) + """ {x} '{x}' "{x}" """
    run(["command", "--run", text, "--param", f"x={value}", "--size", "1", *shell])
    assert lines_of("seen")[0].split("/")[1:-1] == [value] * 3
    assert not Path("x").exists()


@pytest.mark.parametrize(
    "params",
    [
        "param = ['rate=0.1..0.2:0.1', 'way=up,a\\,b']",
        "param = { rate = [0.1, 0.2], way = ['up', 'a,b'] }",
        "[command.param]\nrate = '0.1,0.2'\nway = ['up', 'a,b']",
    ],
)
def test_params_multiply_out_for_the_programs_that_use_them(params):
    script("log", LOG)
    keys = "threads = 1\nrun = ['./log {rate} {way}', './log']\nname = ['go {way}', 'plain']"
    Path("it.toml").write_text(f"[[command]]\n{keys}\n{params}\n")
    run("sweep it.toml --allow-commands --out out")
    pairs = [(rate, way) for rate in ("0.1", "0.2") for way in ("up", "a,b")]
    assert lines_of("seen") == [f"1/{rate}/{way}/" for rate, way in pairs] + ["1/"]
    assert [row["method"] for row in table("out", "jobs")] == ["go up", "go a,b"] * 2 + ["plain"]
    assert [tuple(row.values()) for row in table("out", "parameters")] == [
        (str(job), name, value)
        for job, pair in enumerate(pairs, 1)
        for name, value in zip(("rate", "way"), pair, strict=True)
    ]
    run("sweep out/manifest.json --allow-commands --out again")
    assert table("again", "parameters") == table("out", "parameters")


def test_a_fresh_seed_suits_programs_that_take_32_bits():
    script("log", 'echo "$1" >> seen')
    for _ in range(3):
        run("command --run './log {seed}'")
    assert [0 <= int(seed) < 2_000_000_000 for seed in lines_of("seen")] == [True] * 3


def test_each_run_reads_its_input_from_the_start():
    for size in (1, 2):
        Path(f"{size}.txt").write_text(f"input {size}\n")
    run("command --run 'tee -a seen' --input {size}.txt --size 1,2 --repeat 2")
    assert sorted(lines_of("seen")) == ["input 1"] * 2 + ["input 2"] * 2


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--run 'touch ran' --run no-such-program", "no-such-program is not found"),
        ("--run /", "not an executable file"),
        ("--run 'echo {size}'", "--size"),
        ("--run true --expect queens", "published count"),
        ("--run true --run false --name one", "1 for 2 commands"),
        ("--run true --setup a --setup b", "2 for 1 commands"),
        ("--run true --setup 'touch {threads}'", "--prepare"),
        ("--run true --shard 0/2", "--shard"),
        ("--run true --param depth", "NAME=LIST"),
        ("--run true --param size=1", "--size"),
        ("--run true --input absent", "absent is not a file"),
        ("--run true --input .", ". is not a file"),
        ("--run true --output file", "pipe, keep or null"),
        ("--run true --output null --expect 1", "discard"),
        ("--run true --answer '(1'", "missing )"),
        ("--run true --metric nodes", "NAME=REGEX"),
        ("--run true --metric 'nodes=(1'", "missing )"),
        ("--run true --accept-status 256", "0 to 255"),
        ("", "--run"),
    ],
)
def test_refusals_come_before_any_work(arguments, cause):
    assert cause in refusal(f"command {arguments} --out out")
    assert not list(Path().iterdir())


def test_a_file_starts_no_program_unless_the_user_allows_it():
    Path("it.toml").write_text("[[command]]\nrun = 'touch ran'\n")
    assert "--allow-commands" in refusal("sweep it.toml")
    assert "touch ran" in run("sweep it.toml --dry-run").stdout
    run("sweep it.toml --estimate")
    Path("self.toml").write_text("allow-commands = true\n" + Path("it.toml").read_text())
    assert "unknown key" in refusal("sweep self.toml")
    assert not Path("ran").exists()

    run("sweep it.toml --allow-commands --out theirs")
    for name in ("ran", "theirs/command_runs.csv"):
        Path(name).unlink()
    Path("theirs/journal.log").write_text("")
    assert "--allow-commands" in refusal("sweep theirs/manifest.json --out theirs --resume")
    assert "run is true, not touch ran" in refusal("command --run true --out theirs --resume")
    refusal("merge theirs --out merged")
    run("status theirs")
    assert not Path("ran").exists()
