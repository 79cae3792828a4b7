"""Names for jobs and series: as short as they can be while still telling them apart."""

from collections.abc import Sequence

from . import text
from .model import Job, Run, grouped
from .series import Series

Facets = dict[str, str]
Named = Job | Series

# Named whenever they differ, as is the problem. Other settings are named only between items that
# agree on these.
_MAJOR = ("label", "method", "size", "device", "workers")
# In `always` and `omit`, it stands for the size and the settings that make the problem.
PROBLEM = "<problem>"
_USUAL = {"device": "cpu", "platform": "1"}


def workers(ranks: int, threads: int) -> str:
    per_rank = text.counted(threads, "thread") if threads else "various threads"
    return per_rank if ranks <= 1 else f"{ranks:,} ranks × {per_rank}"


def board(job: Job) -> str:
    return job.topic.board.format(job.size) if "size" in job.settings else ""


def problem(job: Job) -> str:
    """The board, and what else says which problem is solved on it."""
    return title(board(job), *map(job.phrase, job.asked))


def job_of(item: Named) -> Job:
    return item.job if isinstance(item, Series) else item


def facets(item: Named) -> Facets:
    """A phrase for each setting that is worth a mention."""
    job = job_of(item)
    phrases = {"label": job.source.label, "method": job.method, "size": board(job)}
    for name in (*job.asked, *job.settings):
        phrases.setdefault(name, job.phrase(name) if name != "workload" else "")
    if isinstance(item, Series):
        phrases |= _setting_facets(item)
    return {name: phrase for name, phrase in phrases.items() if phrase}


def _setting_facets(series: Series) -> Facets:
    """A value that is a word speaks for itself. A number follows the name of its axis."""
    values = {
        axis: value for axis, value in series.setting.values if value != _USUAL.get(axis, "0")
    }
    phrases = {"device": "", "isa": "", "workers": workers(series.ranks, series.threads)}
    return phrases | {
        axis: f"{axis} {value}" if value.isdecimal() else value
        for axis, value in values.items()
        if axis not in ("ranks", "threads")
    }


def full_name(item: Named, omit: Sequence[str] = ()) -> str:
    return ", ".join(_without(facets(item), set(omit)).values())


def names(
    items: Sequence[Named], *, omit: Sequence[str] = (), always: Sequence[str] = ()
) -> list[str]:
    """A name for each item. `omit` is for what an axis or column shows already."""
    hidden = _expanded(items, omit)
    described = [_without(facets(item), hidden) for item in items]
    common = {"method", *_expanded(items, always), *(varying(described) & _major(items))}
    labels = [_join(each, common) for each in described]
    for alike in grouped(range(len(items)), labels.__getitem__).values():
        extra = varying([described[index] for index in alike])
        for index in alike:
            labels[index] = _join(described[index], common | extra)
    return labels


def series_names(
    items: Sequence[Named], *, omit: Sequence[str] = (), always: Sequence[str] = ()
) -> list[str]:
    """Like `names`, but jobs of identical settings are told apart by their numbers."""
    labels = names(items, omit=omit, always=always)
    for alike in grouped(range(len(items)), labels.__getitem__).values():
        for index in alike if len(alike) > 1 else ():
            labels[index] += f", job {job_of(items[index]).number}"
    return labels


def shared(items: Sequence[Named], *, omit: Sequence[str] = ()) -> str:
    """What `names` leaves out because the items all agree on it, for a title."""
    hidden = _expanded(items, ("method", *omit))
    described = [_without(facets(item), hidden) for item in items]
    return _join(described[0], _major(items) - varying(described))


def checksum(run: Run) -> str:
    value = run.fields.get("checksum")
    return f"checksum {text.printable(value)}" if value else ""


def title(*parts: str) -> str:
    return ", ".join(filter(None, parts))


def _major(items: Sequence[Named]) -> set[str]:
    notable = {
        name
        for item in items
        for name in (*job_of(item).workload.notable, *job_of(item).parameters)
    }
    return _expanded(items, (*_MAJOR, *notable, PROBLEM))


def _expanded(items: Sequence[Named], settings: Sequence[str]) -> set[str]:
    if PROBLEM not in settings:
        return set(settings)
    return {
        "size",
        *settings,
        *(name for item in items for name in job_of(item).asked),
    }


def _without(phrases: Facets, omit: set[str]) -> Facets:
    return {name: phrase for name, phrase in phrases.items() if name not in omit}


def varying(described: list[Facets]) -> set[str]:
    every = {name for each in described for name in each}
    return {name for name in every if len({each.get(name) for each in described}) > 1}


def _join(phrases: Facets, shown: set[str]) -> str:
    return ", ".join(phrase for name, phrase in phrases.items() if name in shown)
