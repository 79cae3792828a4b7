"""The one list of the workloads that have words and figures of their own, and loading with it."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

from ..analysis.older_formats import complete
from ..results import text
from ..results.folder import Results, read_folder
from ..results.model import Workload
from ..results.study import Study, labels_for
from . import programs, puzzles, queens, sudoku

SECTIONS = {each.WORKLOAD: each.SECTIONS for each in (queens, sudoku, puzzles)} | programs.SECTIONS


@cache
def find(name: str) -> Workload:
    """A workload that is not in the list gets the general figures."""
    return next((each for each in SECTIONS if each.name == name), Workload(name, name.capitalize()))


def load(path: Path, name: str = "", place: int | None = None) -> Results:
    return complete(read_folder(path, find, name, place))


def load_study(paths: Sequence[Path], labels: Sequence[str] = ()) -> Study:
    """A lone folder has no label: its figures tell methods apart by colour."""
    names = labels_for(paths, labels)
    several = len(paths) > 1
    folders = [load(path, names[nth], nth if several else None) for nth, path in enumerate(paths)]
    return Study(folders, text.listed(names))


def load_history(
    paths: Sequence[Path], labels: Sequence[str] = (), order: str = "start"
) -> list[Results]:
    """In the order in which they were started, unless `order` is "given"."""
    nights = list(map(load, paths, labels_for(paths, labels)))
    if order == "start":
        nights.sort(key=lambda night: night.source.manifest.sweep.get("Started", ""))
    return nights
