"""Success and time by the percentage of cells given."""

from ...analysis.findings import Finding, caveats
from ...analysis.requests import Answer, Request
from ...figures.section import Section
from ...figures.topics import topics
from ...results import naming, text
from ...results.model import grouped
from ...results.study import Study

_LABEL = "Cells given (%)"


def by_givens(study: Study) -> list[Section]:
    topic = next((each for each in topics(study) if each.workload.name == "sudoku"), None)
    if not topic:
        return []
    sections = []
    tried = [case for case in topic.every if case.estimate("share_solved").known or case.gave_up]
    if swept := topic.swept(tried, "givens"):
        title = "Success by percentage given"
        request = Request("givens", "share_solved", xlabel=_LABEL)
        reading = (
            "Few givens leave many solutions, and many leave little to search: the hard puzzles "
            "lie between."
        )
        sections.append(topic.section(title, reading, "givens-success", request, swept)[0])
    if swept := topic.swept(topic.cases, "givens"):
        title, request = "Time by percentage given", Request("givens", topic.time, xlabel=_LABEL)
        reading = "The time for each solved puzzle, which includes the time that was spent in vain."
        section, found = topic.section(title, reading, "givens-time", request, swept)
        section.findings = _hardest(found)
        sections.append(section)
    return sections


def _hardest(found: Answer) -> list[Finding]:
    """The slowest point of the line that solves something at the most percentages, and fastest."""
    lines = grouped((point for point in found.points if point.y.known), lambda point: point.line)
    if not lines:
        return []
    best = min(lines.values(), key=lambda line: (-len(line), sum(p.y.value for p in line)))
    hardest = max(best, key=lambda point: point.y.value)
    series = hardest.case.series
    name = naming.names([series], omit=("instance",), always=("size",))[0]
    detail = (
        f"For {name}, these take longest: {text.seconds(hardest.y.value)} for each one solved. "
        f"{caveats([series])}"
    )
    return [Finding("Hardest puzzles", f"{hardest.x:g}% given", detail.strip(), rank=3)]
