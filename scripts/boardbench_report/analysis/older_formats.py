"""Works out the ratios that a folder of format version 1 or 2 does not record in full."""

from collections.abc import Hashable

from ..results.folder import Results
from ..results.model import grouped
from ..results.point import Point
from .ratios import within_rounds


def complete(results: Results) -> Results:
    version = results.source.manifest.version
    points = [point for point in results.points if point.time.known and not point.job.by_chance]
    for point in points if version < 2 else ():
        if point.serial and point.serial is not point:
            point.speedup = within_rounds(point.serial, point)
    for rivals in grouped(points, _contest).values() if version < 3 else ():
        first = {p.setting: p for p in reversed(rivals) if p.job is rivals[0].job}
        for point in rivals:
            if point.job is not rivals[0].job:
                point.baseline = first.get(point.setting, rivals[0])
                point.relative = within_rounds(point, point.baseline)
    return results


def _contest(point: Point) -> Hashable:
    """Shared by the points that do the same work with the same workers."""
    job = point.job
    batch = tuple(map(job.settings.get, job.workload.batch))
    return job.problem, batch, point.ranks, point.threads, point.setting["platform"]
