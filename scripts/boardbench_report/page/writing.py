"""Writes report.html and the figures under plots/."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path

import jinja2

from ..analysis import findings
from ..figures import (
    folders,
    history,
    methods,
    prediction,
    ranks,
    scaling,
    settings,
    sizes,
    style,
    timeline,
)
from ..figures.files import FORMATS, house_style, save_all
from ..figures.section import Section, in_turn
from ..results import text
from ..results.study import Study
from ..workloads import SECTIONS
from . import opening, records

Maker = Callable[[Study], Section | list[Section] | None]

GENERAL: dict[str, Sequence[Maker]] = {
    "Time": (
        history.history,
        folders.folder_by_folder,
        sizes.time_by_size,
        methods.time_by_method,
        methods.relative_times,
        methods.rates,
        settings.time_by_settings,
    ),
    "Scaling": (
        scaling.speedup,
        scaling.efficiency,
        ranks.by_ranks,
        timeline.timeline,
        prediction.prediction,
    ),
}
RECORDS: Sequence[Maker] = (records.jobs, records.times, records.machines)
MAX_UNFOLDED = 6
_USUAL_RANK = 4

# The second form is that of version 1.0's pages.
_FIGURE = re.compile(rb'(?:data-figure="|href="plots/)([a-z0-9-]+)')
_COLOUR = re.compile(r'(?:fill|stroke)="(#[0-9a-f]{6})"')


def write_report(study: Study, out: Path) -> Path:
    """Returns the page's path. An earlier report there is replaced, with its figures."""
    page, folder = out / "report.html", out / "plots"
    folder.mkdir(parents=True, exist_ok=True)
    with house_style():
        chapters = draw(study)
        plots = [plot for each in chapters.values() for section in each for plot in section.plots]
        drawings = save_all(plots, folder)
    earlier = page.read_bytes() if page.exists() else b""
    draft = page.with_suffix(".html.tmp")
    draft.write_bytes(_render(study, chapters, drawings).encode())
    draft.replace(page)
    for stale in {name.decode() for name in _FIGURE.findall(earlier)} - drawings.keys():
        for extension in FORMATS:
            (folder / f"{stale}.{extension}").unlink(missing_ok=True)
    return page


def draw(study: Study) -> dict[str, list[Section]]:
    """The sections for which there is data, by chapter."""
    own = {workload.title: SECTIONS.get(workload, ()) for workload in study.workloads}
    chapters: dict[str, list[Section]] = {}
    for title, makers in [*GENERAL.items(), *own.items(), ("Records", RECORDS)]:
        for make in makers:
            if made := make(study):
                chapters.setdefault(title, []).extend(made if isinstance(made, list) else [made])
    return chapters


def _unfolded(chapters: dict[str, list[Section]]) -> list[Section]:
    """The leading sections, with room for each chapter, or else the first that has anything."""
    every = [section for sections in chapters.values() for section in sections]
    leading = [[s for s in sections if s.leading and s.plots] for sections in chapters.values()]
    chosen = sorted(in_turn(leading), key=_urgency)[:MAX_UNFOLDED] or every[:1]
    return sorted((section for section in every if section in chosen), key=_urgency)


def _urgency(section: Section) -> int:
    """A section that holds what the study was about goes before the usual ones."""
    return min([_USUAL_RANK, *(finding.rank for finding in section.findings)])


def _render(study: Study, chapters: dict[str, list[Section]], drawings: dict[str, str]) -> str:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent / "templates"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"slug": text.slug, "exact": text.exact}
    environment.globals |= {"opening": opening, "label_colour": style.label_colour}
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
        dark={colour: style.on_dark(colour) for colour in colours},
    )
