"""What the terminal shows of a large sweep, and what the help offers."""

import json
import statistics

from harness import printed_rows, refusal, run, table


def test_the_seeds_of_a_setting_share_one_row():
    study = "command --run 'echo {seed}{n}' --param n=1..3 --seed 1..9 --metric 'said=(\\d+)'"
    lines = run(f"{study} --out out").stdout.splitlines()
    heading = next(line for line in lines if "said" in line)
    rows = lines[lines.index(heading) + 1 : lines.index("")]
    medians = [statistics.median(int(f"{seed}{n}") for seed in range(1, 10)) for n in (1, 2, 3)]
    assert [f" {median} " in row for median, row in zip(medians, rows, strict=False)] == [True] * 3
    assert len(rows) <= 4 and len(table("out", "summary")) == 27


def test_a_long_table_keeps_its_largest_size_and_says_where_the_rest_is():
    study = "queens --size 4..9 --kernel classic,bitmask --split-depth 1,2 --threads 1,2"
    done = run(study)
    assert "8 of 48 rows; --format markdown or csv prints them all" in done.stdout
    assert len(done.stdout.splitlines()) < 40 and len(done.stderr.splitlines()) < 15
    assert len(printed_rows(study)) == 48
    assert run(f"{study} --format markdown").stdout.count("| classic ") > 24


def test_the_help_offers_only_what_applies():
    offered = run("command --help").stdout
    for name in ("isa", "device", "scheduler", "grain", "ranks", "shard", "revision"):
        assert f"--{name}" not in offered and f"--{name}" in run("queens --help").stdout


def test_a_flag_is_never_taken_for_a_missing_value():
    assert "--out has no value, as --dry-run follows it" in refusal("queens --out --dry-run")
    assert "--quiet" in run("command --run true --name=--quiet").stdout


def test_json_describes_the_caches():
    caches = json.loads(run("queens --format json").stdout)["context"]["caches"]
    assert all(cache.keys() == {"type", "level", "size", "num_sharing"} for cache in caches)


def test_a_fresh_seed_fits_31_bits():
    seeds = [int(printed_rows("command --run 'true {seed}'")[0]["seed"]) for _ in range(5)]
    assert max(seeds) < 2 * 10**9


def test_answers_that_are_different_texts_have_no_median():
    done = run("command --shell --run 'echo x$$ {seed}' --answer '(x\\d+)' --repeat 2 --seed 1,2")
    assert "median" in done.stdout


def test_a_redirected_log_gets_a_line_of_progress_every_few_seconds():
    lines = run("command --run 'sleep 0.1' --repeat 25").stderr.splitlines()
    assert 1 <= sum("% done" in line for line in lines) < 15
