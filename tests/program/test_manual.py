"""The manual's commands run as they are written, and it names only what exists."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from harness import BUILD, PATIENCE, PROGRAM, ROOT, run

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
REFERENCE = [page for page in PAGES if page.parent.name == "docs" and page.stem != "architecture"]
CODE_BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.DOTALL | re.MULTILINE)
SOURCE_FOLDERS = ("bench", "configs", "docs", "engine", "examples", "scripts", "tests", ".ci")

# What each guide tells its reader to expect, as far as that does not depend on a time.
PROMISES = {
    "first-study": ["365596", "Efficiency and its factors", "utilisation", r"\begin{tabular}"],
    "tuning": [
        "no success",
        "The best cutoff is 38 nodes",
        "--policy fixed --policy-steps 6800 --max-steps 1000000",
        "53835",
        "48580",
    ],
    "ranking-solvers": ["wrong at size 11", "disqualified", "Ranking of problems", "PAR2"],
    "nightly-check": ["solver, 1 thread"],
    "own-search": ["task=0 168 997", "9592", "99991", "41538"],
    "paper-figure": [r"\begin{tabular}", "73712"],
    "cluster-count": ["Missing or stopped: 2", "2279184"],
}


def name_of(page):
    return str(page.relative_to(ROOT))


def prose(page):
    return CODE_BLOCK.sub("", page.read_text())


@pytest.fixture
def checkout(in_empty_folder):
    """Makes the current folder a stand-in for a checkout that is already built."""
    shutil.copytree(ROOT / "scripts", "scripts")
    with Path("scripts/setup.sh").open("a") as setup:
        setup.write("set_up() { :; }\nbuild() { :; }\n")
    for name in ("configs", "examples"):
        Path(name).symlink_to(ROOT / name)
    Path("build").mkdir()
    Path("build/boardbench").symlink_to(PROGRAM)
    Path("build/examples").symlink_to(BUILD / "examples")


def run_block(block):
    # The scripts would look for the environment's Python beside their copies.
    variables = os.environ | {"PYTHON": sys.executable}
    command = ["bash", "-euc", block]
    done = subprocess.run(
        command, capture_output=True, text=True, timeout=2 * PATIENCE, env=variables
    )
    assert done.returncode == 0, f"{block}\n{done.stderr}"
    return done


def follow(page):
    """Runs a page's shell blocks, for their output."""
    blocks = CODE_BLOCK.findall(page.read_text())
    return "".join(run_block(block).stdout for language, block in blocks if language == "sh")


def test_the_readme_leads_to_a_plot_of_speed_up(checkout):
    printed = follow(ROOT / "README.md")
    (default_report,) = Path("results").glob("default-*/report.html")
    assert str(default_report) in printed
    assert "Speed-up by threads" in Path("results/first/report.html").read_text()
    assert Path("results/first/plots/speedup-queens.png").exists()
    assert Path("speedup.pdf").read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize("guide", sorted((ROOT / "docs/guides").glob("*.md")), ids=name_of)
def test_a_guide_gives_what_it_promises(guide, checkout):
    printed = follow(guide)
    assert [promise for promise in PROMISES[guide.stem] if promise not in printed] == []


@pytest.mark.parametrize("page", REFERENCE, ids=name_of)
def test_a_reference_page_opens_with_a_command_and_its_output(page, checkout):
    """Times, and the notes that follow from them, differ from one run to the next."""
    blocks = CODE_BLOCK.findall(page.read_text())
    first = [language for language, _ in blocks].index("sh")
    (_, command), (language, shown) = blocks[first : first + 2]
    done = run_block(command)
    words = set(re.findall(r"[a-z]{3,}", shown))
    printed = set(re.findall(r"[a-z]{3,}", done.stdout + done.stderr))
    assert language == "text" and len(words & printed) > len(words) / 3, words - printed


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def is_broken(link, page):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return not target.exists() or (anchor != "" and anchor not in anchors(target))


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links_lead_somewhere(page):
    links = re.findall(r'(?:\]\(|src=")(?!https?:)([^)"]+)', prose(page))
    assert [link for link in links if is_broken(link, page)] == []


def test_the_files_that_are_named_exist():
    """A path is whole if it starts at a top folder. A source file may be named by its end."""
    sources = [f"/{name_of(path)}" for top in SOURCE_FOLDERS for path in (ROOT / top).rglob("*")]
    whole = re.compile(rf"(?<![\w/.-])(?:{'|'.join(SOURCE_FOLDERS)})/[\w./-]*\w")
    ends = re.compile(r"`(?!build/)([\w/]+(?:\.cpp|\.hpp|\.cl|\.py|CMakeLists\.txt))`")
    missing = []
    for page in PAGES:
        text = page.read_text()
        missing += [path for path in whole.findall(text) if not (ROOT / path).exists()]
        missing += [
            end for end in ends.findall(text) if not any(s.endswith(f"/{end}") for s in sources)
        ]
    assert missing == []


def test_the_reference_names_every_option():
    reference = "".join(page.read_text() for page in (ROOT / "docs").glob("*.md"))
    commands = re.findall(r"^  (\w+)  ", run("--help").stdout, re.MULTILINE)
    assert "queens" in commands
    helps = "".join(run(f"{command} --help").stdout for command in commands)
    options = set(re.findall(r"^  (--[\w-]+)", helps, re.MULTILINE))
    assert options - set(re.findall(r"--[\w-]+", reference)) == set()
