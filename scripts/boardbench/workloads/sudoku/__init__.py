"""Sudoku: restarts of a search, which fill a grid or solve puzzles."""

import codecs
import hashlib
from collections import Counter
from functools import cache

from ...figures.grid import box_phrase
from ...results import naming, text
from ...results.model import Job, Run, Workload
from . import collisions, givens, grids, races, solved
from .jobs import is_race, outcome


def _instance(name: str) -> str:
    if name == "empty":
        return ""
    return name if name.endswith("% given") else f"“{name}”"


def _amount(value: str, noun: str) -> str:
    return text.counted(int(value), noun) if value.isdecimal() else f"{value} {noun}s"


def _answer(run: Run) -> str:
    """A race's outcome differs from run to run."""
    counts = run.counts
    if is_race(run.job) or "restarts" not in counts:
        return ""
    return naming.title(
        f"{counts.get('solved', 0):,} of {counts['restarts']:,} solved",
        f"{counts['unsolvable']:,} unsolvable" if counts.get("unsolvable") else "",
        text.counted(counts["solutions"], "solution") if "solutions" in counts else "",
        naming.checksum(run),
    )


@cache
def _puzzle_file_digest(job: Job) -> str:
    """Of the folder's copy, whose namesakes are told apart as `name (2)` and so on."""
    copies = job.source.tables.folder.glob("puzzles/*/*")
    namesakes: Counter[str] = Counter()
    for copy in sorted(copies, key=lambda path: (len(path.parent.name), path)):
        namesakes[copy.name] += 1
        name = copy.name + (f" ({namesakes[copy.name]})" if namesakes[copy.name] > 1 else "")
        if text.printable(name) == job.settings.get("instance"):
            lines = copy.read_bytes().removeprefix(codecs.BOM_UTF8).splitlines()
            return hashlib.sha256(b"\n".join(lines).strip()).hexdigest()
    return ""


WORKLOAD = Workload(
    name="sudoku",
    title="Sudoku",
    method_noun="strategy",
    size_axis="Grid size",
    board="{0}×{0}",
    phrases={
        "instance": _instance,
        "box": box_phrase,
        "givens": lambda _: "",
        "puzzles": lambda _: "",
        "restarts": lambda value: _amount(value, "restart"),
        "max_steps": lambda value: f"at most {_amount(value, 'step')}",
        "count_solutions": lambda value: f"counting to {value}",
        "policy": lambda value: f"{value} policy" if value != "none" else "",
        "race": lambda value: "race" if value == "1" else "",
    },
    notable=("policy", "race"),
    colours={
        "climb": "#5B4BB5",
        "scan": "#56B4E9",
        "anneal": "#CC79A7",
        "tabu": "#117733",
        "exact": "#B8860B",
    },
    problem=("instance", "box"),
    batch=("restarts", "puzzles"),
    follows_size=("restarts", "max_steps", "policy_steps", "box", "puzzles"),
    linked={"policy": ("policy_steps",), "givens": ("instance",)},
    not_axes=("instance", "givens", "puzzles", "restarts", "seed", "race", "count_solutions"),
    by_chance=is_race,
    input_digest=_puzzle_file_digest,
    counts=("restarts", "solved", "unsolvable", "solutions", "steps"),
    unit="solved grid",
    delivered=outcome,
    answer=_answer,
    check=lambda _: "the rules of Sudoku",
)
SECTIONS = (
    givens.by_givens,
    grids.solutions_counted,
    collisions.collisions_by_step,
    solved.solved_by_steps,
    solved.puzzle_by_puzzle,
    solved.when_to_restart,
    races.racing,
    grids.finished_grid,
)
