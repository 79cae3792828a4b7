"""Writes report.html and the figures under plots/."""

import re
import tempfile
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import product
from pathlib import Path

import jinja2

from ..analysis import findings
from ..figures import (
    MAX_FIGURES,
    efficiency,
    folders,
    history,
    overview,
    prediction,
    rankings,
    solvers,
    style,
    timeline,
)
from ..figures.files import FORMATS, save_all, write_file
from ..figures.section import Section, Table, in_turn
from ..results import text
from ..results.study import Study
from ..workloads import SECTIONS
from . import exports, opening, records

Maker = Callable[[Study], Section | list[Section] | None]

GENERAL: dict[str, Sequence[Maker]] = {
    "Time": (
        history.history,
        folders.folder_by_folder,
        rankings.rankings,
        solvers.solvers,
        overview.times,
    ),
    "Scaling": (
        overview.scaling,
        efficiency.time_spent,
        overview.balance,
        timeline.timeline,
        prediction.prediction,
    ),
}
RECORDS: Sequence[Maker] = (records.jobs, records.times, records.machines, records.words)
MAX_UNFOLDED = 8
_USUAL_RANK = 4

# The second form is that of version 1.0's pages.
_FIGURE = re.compile(rb'(?:data-figure="|href="plots/)([a-z0-9-]+)')
_TABLE = re.compile(rb'data-table="([a-z0-9-]+)')
_TABLE_FORMATS: dict[str, Callable[[Table], str]] = {"csv": exports.as_csv, "tex": exports.as_latex}
_COLOUR = re.compile(r'(?:fill|stroke)="(#[0-9a-f]{6})"')


def write_report(
    study: Study,
    out: Path,
    most_figures: int = MAX_FIGURES,
    plotter: Path = Path("scripts/plot.py"),
) -> Path:
    """Returns the page's path. An earlier report there is replaced, with its figures and tables.

    All is written beside it first, so that a failure leaves it as it was. `plotter` is the program
    in the command under each figure.
    """
    page, folder = out / "report.html", out / "plots"
    folder.mkdir(parents=True, exist_ok=True)
    earlier = page.read_bytes() if page.exists() else b""
    with tempfile.TemporaryDirectory(prefix=".report-", dir=out) as name:
        drafts = Path(name)
        _write_drafts(study, drafts / page.name, most_figures, plotter)
        for kind, extensions in ((_FIGURE, FORMATS), (_TABLE, _TABLE_FORMATS)):
            for stale, extension in product(kind.findall(earlier), extensions):
                (folder / f"{stale.decode()}.{extension}").unlink(missing_ok=True)
        for draft in drafts.iterdir():
            draft.replace(page if draft.name == page.name else folder / draft.name)
    return page


def _write_drafts(study: Study, page: Path, most_figures: int, plotter: Path) -> None:
    drafts = page.parent
    with style.house_style():
        chapters = draw(study)
        keep_figures(chapters, most_figures)
        sections = [section for each in chapters.values() for section in each]
        drawings = save_all([plot for section in sections for plot in section.plots], drafts)
    for section, (extension, export) in product(sections, _TABLE_FORMATS.items()):
        if section.table and section.table.rows:
            path = drafts / f"{text.slug(section.title)}.{extension}"
            write_file(path, export(section.table).encode())
    write_file(page, _render(study, chapters, drawings, plotter).encode())


def draw(study: Study) -> dict[str, list[Section]]:
    """The sections for which there is data, by chapter."""
    own = {workload.title: SECTIONS.get(workload, ()) for workload in study.workloads}
    chapters: dict[str, list[Section]] = {}
    for title, makers in [*GENERAL.items(), *own.items(), ("Records", RECORDS)]:
        for make in makers:
            if made := make(study):
                chapters.setdefault(title, []).extend(made if isinstance(made, list) else [made])
    return chapters


def keep_figures(chapters: dict[str, list[Section]], most: int) -> None:
    """Keeps the first figure of each leading section, then of the others, and then further ones."""
    sections = sorted(in_turn(list(chapters.values())), key=_urgency)
    every = [(section, nth) for section in sections for nth in range(len(section.plots))]
    kept = sorted(every, key=lambda each: (each[1] > 0, not each[0].leading, each[1]))[:most]
    counts = Counter(section for section, _ in kept)
    for section in sections:
        if left_out := len(section.plots) - counts[section]:
            del section.plots[counts[section] :]
            section.notes = [note for note in section.notes if not note.startswith("Drawn")]
            section.note(
                f"Left out: {text.counted(left_out, 'figure')}, to keep the page to {most}. "
                f"report.py --figures {len(every)} draws them all."
            )


def _unfolded(chapters: dict[str, list[Section]]) -> list[Section]:
    """The leading sections, with room for each chapter, or else the first that has anything."""
    every = [section for sections in chapters.values() for section in sections]
    leading = [[s for s in sections if s.leading and s.plots] for sections in chapters.values()]
    chosen = sorted(in_turn(leading), key=_urgency)[:MAX_UNFOLDED] or every[:1]
    return sorted((section for section in every if section in chosen), key=_urgency)


def _urgency(section: Section) -> int:
    """A section that holds what the study was about goes before the usual ones."""
    return min([_USUAL_RANK, *(finding.rank for finding in section.findings)])


def _render(
    study: Study, chapters: dict[str, list[Section]], drawings: dict[str, str], plotter: Path
) -> str:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent / "templates"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"slug": text.slug, "exact": text.exact}
    environment.globals |= {
        "opening": opening,
        "exports": exports,
        "label_colour": style.label_colour,
    }
    unfolded = _unfolded(chapters)
    folded = {title: [s for s in each if s not in unfolded] for title, each in chapters.items()}
    found = findings.findings(study)
    found += [each for sections in chapters.values() for s in sections for each in s.findings]
    found.sort(key=lambda finding: finding.rank)
    colours = sorted({colour for svg in drawings.values() for colour in _COLOUR.findall(svg)})
    return environment.get_template("report.html").render(
        study=study,
        findings=found,
        unfolded=unfolded,
        folded={title: sections for title, sections in folded.items() if sections},
        drawings=drawings,
        plotter=plotter,
        dark={colour: style.on_dark(colour) for colour in colours},
    )
