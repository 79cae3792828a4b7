"""One results folder or several, seen as one."""

import math
import os
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from . import text
from .errors import InputError
from .folder import Results
from .model import Job, Run, Source, Workload
from .ranking import Standing
from .series import Series


class Study:
    """`earlier` has the nights before its one folder, if it is the end of a history."""

    def __init__(self, folders: Sequence[Results], name: str, earlier: Sequence[Results] = ()):
        self.folders, self.name, self.earlier = folders, name, earlier
        self.jobs = [job for folder in folders for job in folder.jobs.values()]
        self.runs = [run for folder in folders for run in folder.runs]
        self.all_series = [series for folder in folders for series in folder.all_series]
        self.rankings = [ranking for folder in folders for ranking in folder.rankings]

    @cached_property
    def standings(self) -> dict[Series, Standing]:
        """Over several seeds, only the first seed's series has one."""
        return {each.series: each for ranking in self.rankings for each in ranking.standings}

    @property
    def sources(self) -> list[Source]:
        return [folder.source for folder in self.folders]

    @property
    def workloads(self) -> list[Workload]:
        return list(dict.fromkeys(job.workload for job in self.jobs))

    @cached_property
    def wrong_jobs(self) -> set[Job]:
        return {series.job for series in self.all_series if series.status == "wrong"}

    @cached_property
    def answers(self) -> dict[Job, Run]:
        """An `ok` run for each job that has one, unless the job is wrong."""
        sound = (series for series in self.all_series if series.job not in self.wrong_jobs)
        return {run.job: run for series in sound for run in series.runs if run.status == "ok"}

    def jobs_of(self, workload: str) -> list[Job]:
        return [job for job in self.jobs if job.workload.name == workload]

    @cached_property
    def listed_series(self) -> list[Series]:
        """The series that get a row of their own in a table: all but those of a set of problems."""
        return [series for series in self.all_series if not series.job.in_set]

    @cached_property
    def timed_series(self) -> list[Series]:
        """The series with a time or a timeout. Those whose work is left to chance are apart."""
        return [
            series
            for series in self.all_series
            if not series.job.by_chance and math.isfinite(series.duration_s)
        ]


def labels_for(paths: Sequence[Path], given: Sequence[str]) -> list[str]:
    """The user's labels, or else as much of each path as tells the folders apart."""
    labels = list(map(text.printable, given))
    if not given:
        whole = [path.resolve() for path in paths]
        if len(set(whole)) < len(whole):
            raise InputError(f"{max(whole, key=whole.count)} is given twice")
        labels = [path.name for path in whole]
        if len(set(labels)) < len(labels):
            labels = [os.path.relpath(path, os.path.commonpath(whole)) for path in whole]
        return list(map(text.printable, labels))
    if len(labels) != len(paths):
        raise InputError(
            f"--label: {text.counted(len(labels), 'name')} for {text.counted(len(paths), 'folder')}"
        )
    if len(set(labels)) < len(labels) or not all(map(str.strip, labels)):
        raise InputError("--label: each folder needs a name of its own")
    return labels
