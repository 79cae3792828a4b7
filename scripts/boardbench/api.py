"""The package's public functions, `load` and `plot`, which plot.py calls too."""

import io
import os
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd
from matplotlib.figure import Figure

from .analysis import frames
from .analysis.cases import Data, as_text
from .analysis.requests import Answer, Request, answer
from .figures import charts
from .figures.files import write_file
from .figures.style import house_style
from .page import exports
from .results.errors import InputError
from .results.study import Study
from .workloads import load_study

FIGURES = ".pdf", ".png", ".svg"
TABLES = ".tex", ".csv", ".md"

Location = str | os.PathLike[str]


class Results:
    """The results of one folder or several. You may filter `series`, or add columns to it."""

    def __init__(self, study: Study) -> None:
        self._study = study

    @cached_property
    def runs(self) -> pd.DataFrame:
        """A row for each run, with its job, setting, params, results and metrics."""
        return frames.run_frame(self._study)

    @cached_property
    def series(self) -> pd.DataFrame:
        """A row for each series, with the medians of the same and the columns of summary.csv."""
        return frames.series_frame(self._study)

    @cached_property
    def rankings(self) -> pd.DataFrame:
        """The rows of ranking.csv, with the problems solved and PAR2 of a set. It is not drawn."""
        return frames.ranking_frame(self._study)

    def answer(self, request: Request) -> Answer:
        return answer(Data(self._study, self.series), request)

    def __repr__(self) -> str:
        study = self._study
        return f"<Results of {study.name}: {len(study.runs):,} runs, {len(self.series):,} series>"


def load(*folders: Location | Iterable[Location], labels: Sequence[str] = ()) -> Results:
    """Reads results folders of any format, given one by one or as a list.

    The column `folder` has each one's name, or its entry in `labels`.
    """
    lists = ([each] if isinstance(each, str | os.PathLike) else each for each in folders)
    paths = [Path(path).expanduser() for own in lists for path in own]
    if not paths:
        raise InputError("there is no folder to load")
    return Results(load_study(paths, _texts(labels)))


def plot(
    results: Results,
    x: str,
    y: str,
    *,
    by: str | Sequence[str] = (),
    panels: str | None = None,
    where: Mapping[str, Any] | None = None,
    best: str | Sequence[str] = (),
    against: Mapping[str, Any] | None = None,
    rename: Mapping[Any, str] | None = None,
    log: str | None = None,
    title: str = "",
    xlabel: str = "",
    ylabel: str = "",
    width: float | None = None,
    grey: bool = False,
    out: Location | None = None,
) -> Figure:
    """Draws one column of `results.series` against another, and returns matplotlib's Figure.

    The arguments are the options of plot.py. A value of `where` may be one value or a list. With
    `out`, the figure or its table is also written to that file. A request that would mix settings,
    or that has a mistyped name, raises InputError.
    """
    request = Request(
        x=x,
        y=y,
        by=_texts(by),
        panels=panels or "",
        where={column: _texts(values) for column, values in (where or {}).items()},
        best=_texts(best),
        against={column: as_text(value) for column, value in (against or {}).items()},
        rename={as_text(old): new for old, new in (rename or {}).items()},
        log=log or "",
        title=title,
        xlabel=xlabel,
        ylabel=ylabel,
        width=width,
        grey=grey,
    )
    found = results.answer(request)
    if out is not None:
        save(found, Path(out))
    return _figure(found)


def save(found: Answer, path: Path) -> None:
    """Writes a figure or a table, as the file's suffix says."""
    suffix = path.suffix.lower()
    if suffix in TABLES:
        content = _table(found, suffix).encode()
    elif suffix in FIGURES:
        picture = io.BytesIO()
        _figure(found).savefig(picture, format=suffix[1:])
        content = picture.getvalue()
    else:
        raise InputError(f"--out: {path.name} ends in none of {', '.join((*FIGURES, *TABLES))}")
    path.parent.mkdir(parents=True, exist_ok=True)
    write_file(path, content)


def _table(found: Answer, suffix: str) -> str:
    table = charts.pivot(found, bare=suffix == ".csv")
    if suffix == ".tex":
        return exports.as_latex(table, found.request.width)
    return exports.as_csv(table) if suffix == ".csv" else exports.as_markdown(table)


def _figure(found: Answer) -> Figure:
    with house_style():
        drawn = charts.draw(found)
        drawn.finish()
    return drawn.figure


def _texts(values: object) -> list[str]:
    if isinstance(values, str) or not isinstance(values, Iterable):
        return [as_text(values)]
    return list(map(as_text, values))
