"""Sets of problems: their files, their answers and their ranking."""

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
        "\ufeffResults\r\n;;\r\n Answer ;Note;PROBLEM\r\n"
        '14,200;"x;\r\n""y""";a\r\nno;;./in/b\r\n;;\r\n',
        'problem\tanswer\ra\t"14,200"\r\rb\tno',
    ],
)
def test_answers_are_read_as_a_spreadsheet_saves_them(answers):
    write({"in/a": "14200", "in/b": "not", "in/c": "anything"})
    Path("right.csv").write_bytes(answers.encode())
    run(f"{CAT} --problems 'in/*' --answers right.csv --out out", status=1)
    outcomes = [(row["status"], row["check"]) for row in table("out", "command_runs")]
    assert outcomes == [("ok", "checked"), ("wrong", ""), ("ok", "")]


def test_an_accent_in_a_name_may_be_composed_either_way():
    write({"in/e\u0301": "1", "right.csv": "problem,answer\n\u00e9,1"})
    run(f"{CAT} --problems 'in/*' --answers right.csv --out out")
    assert column("out", "command_runs", "check") == ["checked"]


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


def six_problems():
    write({f"in/{number}": f"{number}\n" for number in range(1, 7)})
    return "--problems 'in/*'"


def solvers(**mischief):
    """Programs that print the number in their problem, unless their mischief comes first."""
    for name, body in mischief.items():
        script(name, f"read n < $1; {body}; echo $n")
    return " ".join(f"--name {name} --run './{name} {{problem}}'" for name in mischief)


def scores(folder):
    rows = table(folder, "ranking")
    return {row["method"]: row for row in rows if row["question"].startswith("problems")}


def test_a_set_has_one_ranking_whose_scores_follow_from_the_runs():
    programs = solvers(one="[ $n -gt 1 ] && exit 1", five="[ $n = 6 ] && exit 3", six="true")
    options = f"{six_problems()} --unsolved-status 1 --time-limit 100 --out out"
    printed = run(f"command {programs} {options}", status=1).stdout
    assert printed.startswith("Ranking of problems") and printed.count("Ranking") == 1
    assert "five crashed on in/6" in printed
    assert "round" not in printed

    solved = [(name, row["solved"]) for name, row in scores("out").items()]
    assert solved == [("six", "6"), ("five", "5"), ("one", "1")]
    for name, row in scores("out").items():
        runs = [one for one in table("out", "command_runs") if one["name"] == name]
        times = [float(one["wall_s"]) if one["status"] == "ok" else 200 for one in runs]
        assert float(row["par2_s"]) == pytest.approx(sum(times) / 6)


def test_a_liar_is_found_by_the_answers_and_disputed_without_them():
    race = f"command {solvers(honest='true', liar='[ $n = 2 ] && n=7')} {six_problems()}"
    write({"right.csv": "problem,answer\n1,1\n2,2"})
    run(f"{race} --answers right.csv --out checked", status=1)
    assert scores("checked")["liar"]["reason"] == "wrong on in/2"

    done = run(rf"{race} --answer '\d+' --out disputed")
    assert "Left out, since the answers differ: in/2." in done.stdout
    assert '"7" from command liar on in/2' in done.stderr
    assert [row["problems"] for row in scores("disputed").values()] == ["5", "5"]
    run(rf"{race} --answer '\d+' --fail-above 1e9", status=1)


def test_different_exit_statuses_on_one_problem_are_warned_of():
    programs = solvers(a="exit 10", b="exit $((n == 4 ? 20 : 10))")
    done = run(f"command {programs} {six_problems()} --accept-status 10,20")
    assert "in/4 (10 and 20)" in done.stderr


def search_over_problems():
    """Each of its two tasks answers with the number in the problem. It may hang on problem 6."""
    loop = "while read task; do [ $n = 6 ] && [ -e slow ] && sleep 600; echo task=$task $n; done"
    program = script("it", f"read n < $1; echo tasks=2 total=sum; {loop}")
    return f"search --run '{program} {{problem}}' {six_problems()} --threads 1"


def test_a_search_is_checked_against_the_answers():
    search = search_over_problems()
    write({"sums.csv": "problem,answer\n1,2\n2,4.0\n3,5", "words.csv": "problem,answer\n1,yes"})
    done = run(f"{search} --answers sums.csv --out out", status=1)
    assert "total is 6, not the expected 5" in done.stderr
    assert column("out", "search_runs", "status") == ["ok", "ok", "wrong", "ok", "ok", "ok"]
    assert problems_in("out") == [f"in/{number}" for number in range(1, 7)]
    assert "whole number" in refusal(f"{search} --answers words.csv")
    assert "cannot read missing" in refusal(f"{search} --problems missing")


def test_resuming_gives_no_problem_more_time_than_the_others_had():
    search = f"{search_over_problems()} --out out --resume"
    Path("slow").touch()
    run(f"{search} --time-limit 1")
    Path("slow").unlink()
    run(f"{search} --time-limit 1")
    assert column("out", "search_runs", "status")[-1] == "timeout"
    assert "time-limit is 9, not 1" in refusal(f"{search} --time-limit 9")


def test_shards_of_a_set_add_up_but_have_no_par2():
    for index in range(2):
        run(f"{search_over_problems()} --time-limit 100 --shard {index}/2 --out shards/{index}")
    run("merge shards --out merged")
    assert column("merged", "results", "value") == ["2", "4", "6", "8", "10", "12"]
    for folder in ("shards/0", "merged"):
        assert [(row["solved"], row["par2_s"]) for row in scores(folder).values()] == [("6", "")]
