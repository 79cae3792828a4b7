"""--problems, --answers and --question."""

import json
import zlib
from pathlib import Path

import pytest

from harness import column, printed_rows, refusal, run, table
from other_programs import lines_of, script

CAT = "command --run 'cat {problem}'"


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text)


def problems_in(folder):
    return [row["value"] for row in table(folder, "parameters") if row["name"] == "problem"]


def test_patterns_and_names_give_each_file_once_and_the_manifest_repeats_them():
    names = ["set/-a b.txt", "set/a[1].txt", "set/deep/er/$(c).txt"]
    write(dict.fromkeys([*names, "set/other.md"], "92"))
    run(f"{CAT} --problems 'set/**/*.txt' './set/a[1].txt' --expect 92 --out out")
    assert problems_in("out") == names
    write({"set/new.txt": "91"})
    run("sweep out/manifest.json --allow-commands --out again")
    assert problems_in("again") == names
    manifest = json.dumps(json.loads(Path("out/manifest.json").read_text()))
    assert f"2 bytes, CRC-32 {zlib.crc32(b'92'):08x}" in manifest


def test_a_configs_problems_start_from_its_folder_and_status_needs_none_of_them():
    config = "[[command]]\nrun = 'cat {problem}'\nproblems = '../in/*'\nanswers = 'right.csv'"
    write(
        {"st[u]dy/it.toml": config, "st[u]dy/right.csv": "problem,answer\n../in/a,1", "in/a": "1"}
    )
    run(["sweep", str(Path("st[u]dy/it.toml").absolute()), "--allow-commands", "--out", "out"])
    assert problems_in("out") == ["in/a"]
    assert column("out", "command_runs", "check") == ["checked"]
    Path("in/a").unlink()
    assert "finished" in run("status out").stdout


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--problems a/x missing --keep-going", "cannot read missing"),
        ("--problems 'a/*.cnf'", "a/*.cnf matches no file"),
        ("--problems a", "give 'a/*'"),
        ("", "needs --problems"),
        ("--problems a/x --param problem=1", "choose another name"),
        ("--problems a/x --question depth", "not the name of a --param"),
        ("--problems a/x --answers stray.csv", 'stray.csv:3: "y" is none of the --problems'),
        ("--problems '?/x' --answers short.csv", "may be a/x or b/x"),
        ("--problems a/x --answers twice.csv", 'the answer "2" here, and "1" before'),
        ("--problems a/x --answers wide.csv", "more cells than the header"),
        ("--problems a/x --answers bare.csv", "no header"),
        ("--problems a/x --answers short.csv --expect 1", "give one of the two"),
    ],
)
def test_a_fault_in_the_set_is_refused_before_any_work(options, message):
    rows = {"stray": "x,1\ny,2", "short": "x,1", "twice": "x,1\na/x,2", "wide": "x,14,200"}
    write({f"{name}.csv": f"problem,answer\n{text}" for name, text in rows.items()})
    write({"a/x": "1", "b/x": "1", "bare.csv": "x,1"})
    assert message in refusal(f"{CAT} {options} --out out")
    assert not Path("out").exists()


@pytest.mark.parametrize(
    "answers",
    [
        "problem,answer\nin/a,14200\nb,no\nc,\n",
        '\ufeffResults\r\n;;\r\n Answer ;Note;PROBLEM\r\n14,200;"x;\r\n""y""";a\r\nno;;./in/b\r\n;;\r\n',
        'problem\tanswer\ra\t"14,200"\r\rb\tno',
    ],
)
def test_answers_are_read_as_a_spreadsheet_saves_them(answers):
    write({"in/a": "14200", "in/b": "not", "in/c": "anything"})
    Path("right.csv").write_bytes(answers.encode())
    run(f"{CAT} --problems 'in/*' --answers right.csv --out out", status=1)
    outcomes = [(row["status"], row["check"]) for row in table("out", "command_runs")]
    assert outcomes == [("ok", "checked"), ("wrong", ""), ("ok", "")]


def test_a_resumed_set_must_have_the_same_files():
    write({"in/a": "1", "in/c": "1"})
    command = f"{CAT} --problems 'in/*' --out out --resume"
    run(command)
    write({"in/b": "1"})
    assert "the problems differ in in/b" in refusal(command)


def test_problems_share_a_setup_unless_it_names_them():
    write({"in/a": "", "in/b": ""})
    run(f"{CAT} --problems 'in/*' --setup 'echo once >> log' --cleanup 'echo done >> log'")
    run(f"{CAT} --problems 'in/*' --setup 'echo {{problem}} >> log'")
    assert lines_of("log") == ["once", "done", "in/a", "in/b"]


def test_a_param_whose_values_are_files_gets_a_hint_unless_they_are_programs():
    write({"a": "", "b": ""})
    assert "--problems" in run("command --run 'cat {f}' --param f=a,b").stderr
    programs = f"{script('one', 'true')},{script('two', 'true')}"
    assert "--problems" not in run(f"command --run {{f}} --param f={programs}").stderr


def test_every_program_is_asked_each_question():
    programs = "--name echo --run 'echo {k}' --name one --run 'echo 1'"
    run(f"command {programs} --param k=1,2 --question k --expect 1 --out out", status=1)
    rows = table("out", "summary")
    assert [(row["method"], row["status"]) for row in rows] == [
        ("echo", "ok"),
        ("echo", "wrong"),
        ("one", "ok"),
        ("one", "ok"),
    ]
    assert rows[0]["question"] == rows[2]["question"] != rows[3]["question"]


def test_a_range_keeps_its_leading_zeros():
    rows = printed_rows("command --run 'true {a}' --param a=08..10,0..1 --dry-run")
    assert [row["params"] for row in rows] == ["a 08", "a 09", "a 10", "a 0", "a 1"]
