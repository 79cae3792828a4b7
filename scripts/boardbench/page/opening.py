"""What the page opens with, besides the findings: what ran, where, and whether to trust it."""

import shlex
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from ..results import naming, text
from ..results.folder import Results
from ..results.model import Job, grouped
from ..results.study import Study, labels_for

_TROUBLES = {
    "wrong": "Wrong answer",
    "failed": "Failed",
    "timeout": "Timed out",
    "unsolved": "Unsolved",
    "partial": "Only a shard",
}
_MAX_NAMED = 4
_FOUND = "The expected text was found in the output, which is less than a check (use --answer)"
_FAULTS = "wrong", "failed"
_MAX_FAULTS = 40


@dataclass(frozen=True)
class Verdict:
    """`level` is good, unsure or bad. `flags` name the jobs that are wrong or unfinished."""

    level: str
    headline: str
    detail: str
    flags: list[str]


def what_ran(study: Study) -> str:
    if not study.runs:
        return "No run has finished yet."
    parts = []
    for topic, jobs in grouped(study.jobs, lambda job: job.topic).items():
        by_size = sorted((job for job in jobs if naming.board(job)), key=lambda job: job.size)
        boards = " to ".join(dict.fromkeys(map(naming.board, by_size[:1] + by_size[-1:])))
        methods = text.listed(job.method for job in jobs)
        parts.append(f"{naming.title(topic.title, boards)}, by {methods}.")
    timings = Counter(run.timing for run in study.runs)
    exceptions = (
        (sum(run.status == "timeout" for run in study.runs), "timed out"),
        (sum(run.status == "unsolved" for run in study.runs), "gave up"),
        (timings["resumed"], "finished in pieces and so gave no time"),
        (timings["merged"], "came from merged shards and so gave no wall time"),
        (timings["suspended"], "stood suspended and so gave no time"),
        (
            sum(len(s.runs) for s in study.all_series if s.oversubscribed),
            "had more threads than cores",
        ),
        (sum(len(s.runs) for s in study.all_series if s.disturbed), "disturbed by other work"),
    )
    jobs_run = text.counted(len({run.job for run in study.runs}), "job")
    remarks = "".join(f"; {many:,} {words}" for many, words in exceptions if many)
    return f"{' '.join(parts)} {text.counted(len(study.runs), 'run')} of {jobs_run}{remarks}."


def where(folder: Results) -> str:
    manifest = folder.source.manifest
    cores, build = manifest.total_cores or manifest.usable_cores, manifest.build
    version = " ".join(filter(None, map(build.get, ("Version", "Commit"))))
    facts = (
        naming.title(manifest.machine.get("CPU", ""), text.counted(cores, "core") if cores else ""),
        version and f"boardbench {version}",
        build.get("Compiler", ""),
        manifest.date,
    )
    return " · ".join(filter(None, facts))


def facts(folder: Results) -> dict[str, str]:
    """The machine, the build, and the settings that a machine or a release chooses by default."""
    manifest, settings = folder.source.manifest, [series.setting for series in folder.all_series]
    used = {
        "Code paths used": text.listed(sorted(filter(None, (s["isa"] for s in settings)))),
        "Schedulers used": text.listed(sorted(filter(None, (s["scheduler"] for s in settings)))),
    }
    return manifest.machine | manifest.build | {name: some for name, some in used.items() if some}


def differences(study: Study) -> str:
    """Of the facts that every folder records."""
    every = list(map(facts, study.folders))
    names = [name for name in every[0] if all(name in each for each in every)]
    differing = [name for name in names if len({each[name] for each in every}) > 1]
    if len(every) == 1:
        return ""
    if not differing:
        return "The machines and builds are the same, as far as the folders record."
    words = (name if name.split()[0].isupper() else name.lower() for name in differing)
    return f"The folders differ in {text.listed(words, most=8)}."


def verdict(study: Study) -> Verdict:
    checks = {job: job.workload.check(run) for job, run in study.answers.items()}
    against = f"against {text.listed(filter(None, checks.values()))}."
    flags = _flags(study)
    unchecked = [job for job, check in checks.items() if not check]
    for is_found, jobs in grouped(unchecked, lambda j: j.workload.found(study.answers[j])).items():
        found = f"{_FOUND}: {text.listed(job.method for job in jobs)}."
        flags.append(found if is_found else f"Nothing to check against: {_named(jobs)}.")
    if faults := _faults(study):
        return Verdict(
            "bad", f"{faults}.", "Those runs give no time to any figure or finding.", flags
        )
    if any(ranking.dispute for ranking in study.rankings):
        detail = "At least one is wrong, so that question has no verdict."
        return Verdict("bad", "Some answers to one question differ.", detail, flags)
    if not checks:
        return Verdict("unsure", "There is no answer to check.", "", flags)
    if unchecked:
        rest = f"The rest were right, {against}" if any(checks.values()) else ""
        return Verdict("unsure", "Not every answer could be checked.", rest, flags)
    is_whole = all(series.status == "ok" for series in study.all_series) and not cautions(study)
    every = (
        "Every answer" if is_whole and len(checks) == len(study.jobs) else "Every finished answer"
    )
    level = "unsure" if flags else "good"
    return Verdict(level, f"{every} was checked and right,", against, flags)


def _faults(study: Study) -> str:
    failed = {series.job for series in study.all_series if series.status == "failed"}
    counts = (len(study.wrong_jobs), "gave a wrong answer"), (len(failed), "failed")
    return text.listed(f"{text.counted(many, 'job')} {did}" for many, did in counts if many)


def _flags(study: Study) -> list[str]:
    by_status = grouped(study.all_series, lambda series: series.status)
    flags = [
        f"{words}: {_named([s.job for s in by_status[status]], pool=status not in _FAULTS)}."
        for status, words in _TROUBLES.items()
        if status in by_status
    ]
    if disputed := [series.job for series in study.all_series if series.disputed]:
        flags.append(f"The answers differ: {_named(disputed, pool=False)}.")
    started = {series.job for series in study.all_series}
    dropped = {standing.series.job for standing in study.standings.values()} - started
    waiting = grouped((job for job in study.jobs if job not in started), dropped.__contains__)
    for is_dropped, jobs in waiting.items():
        flags.append(
            f"{'Dropped after a timeout' if is_dropped else 'Not run yet'}: {_named(jobs)}."
        )
    for topic, all_series in grouped(study.all_series, lambda series: series.job.topic).items():
        if without_success := [s.job for s in all_series if s.time.known and not s.cost.known]:
            flags.append(f"No {topic.unit}: {_named(without_success)}.")
    if disturbed := [series.job for series in study.all_series if series.disturbed]:
        flags.append(
            f"Disturbed by other work on the machine, so measure again: {_named(disturbed)}."
        )
    if implausible := [series for series in study.all_series if series.implausible]:
        series = max(implausible, key=lambda each: each.speedup.value)
        flags.append(
            f"Implausible: {naming.full_name(series)} has a speed-up of "
            f"{text.factor(series.speedup.value)}, which is more than the cores can give."
        )
    return flags + cautions(study)


def cautions(study: Study) -> list[str]:
    return [folder.labelled(words) for folder in study.folders for words in folder.cautions()]


def _named(jobs: list[Job], pool: bool = True) -> str:
    """With `pool`, jobs that differ only in their seed or problem file are counted, not named."""
    unique = list(dict.fromkeys(jobs))
    alike = list(grouped(unique, lambda job: job.apart_from(*job.replicates)).values())
    always = "label", naming.PROBLEM, *(name for job in unique for name in job.parameters)
    if pool and len(alike) < len(unique):
        named = naming.names([own[0] for own in alike], always=always, omit=("seed", "problem"))
        names = [_with_count(name, own) for name, own in zip(named, alike, strict=True)]
    else:
        names = naming.names(unique, always=always)
    more = f"; and {len(names) - _MAX_NAMED:,} more" if len(names) > _MAX_NAMED else ""
    return "; ".join(names[:_MAX_NAMED]) + more


def _with_count(name: str, jobs: list[Job]) -> str:
    noun = "problem" if jobs[0].in_set else "seed"
    values = {job.settings[noun] for job in jobs if noun in job.settings}
    return f"{name} ({text.counted(len(values), noun)})" if values else name


def warnings(study: Study) -> list[str]:
    """What each wrong or failed program printed, and the first message of every other kind."""
    stored = {
        (row["kind"], folder.labelled(row["message"])): (folder, row["job"])
        for folder in study.folders
        for row in folder.stored_warnings()
    }

    def program(warning: tuple[str, str]) -> object:
        folder, number = stored[warning]
        job = folder.jobs.get(int(number)) if number.isdecimal() else None
        return job and (job.source, job.method)

    lines = []
    kinds = grouped(stored, lambda warning: warning[0])
    for kind in sorted(kinds, key=lambda kind: kind not in _TROUBLES):
        groups = list(grouped(kinds[kind], program).values()) if kind in _FAULTS else [kinds[kind]]
        for (_, first), *others in groups[:_MAX_FAULTS]:
            more = f" (the first of {len(others) + 1:,} of the kind {kind} in warnings.csv)"
            lines.append(first + more if others else first)
        if unseen := len(groups[_MAX_FAULTS:]):
            lines.append(f"warnings.csv has the kind {kind} for {unseen:,} more programs.")
    return lines


def plot_command(study: Study, program: Path, name: str, arguments: list[str]) -> str:
    """It is to be run from where the report was."""
    folders = [_typed(folder.path) for folder in study.folders]
    names = [source.name for source in study.sources]
    is_labelled = names != labels_for([folder.path for folder in study.folders], ())
    options = *arguments, "--out", f"{name}.pdf", *(["--label", *names] if is_labelled else [])
    return text.printable(" ".join((_typed(program), *folders, shlex.join(options))))


def _typed(path: Path) -> str:
    """A path for a shell. A page may be published, so it never spells out the user's home."""
    here, home = Path.cwd(), Path.home()
    if path.is_relative_to(here) and here != here.parent:
        path = path.relative_to(here)
    elif path.is_relative_to(home) and home != home.parent:
        return f"~/{shlex.quote(str(path.relative_to(home)))}"
    is_bare = str(path).startswith(("-", "~")) or str(path) == "plot.py"
    return shlex.quote(f"./{path}" if is_bare else str(path))


def manifest_name(folder: Results) -> str:
    """The name under which the page hands out the folder's manifest."""
    return f"{_stem(folder)}-manifest.json"


def repeat_command(folder: Results) -> str:
    """A manifest serves as a config. The command names nothing on the author's machine."""
    manifest = folder.source.manifest
    launcher = (
        ["mpirun", "-n", str(manifest.ranks), "--bind-to", "none"] if manifest.ranks > 1 else []
    )
    flags = dict.fromkeys(
        flag for job in folder.jobs.values() for flag in job.workload.repeat_flags
    )
    shard = ["--shard", manifest.sweep["Shard"]] if "Shard" in manifest.sweep else []
    sweep = "boardbench", "sweep", manifest_name(folder), *flags, *shard
    return text.printable(
        shlex.join((*launcher, *sweep, "--out", f"results/{_stem(folder)}-again"))
    )


def repeat_note(folder: Results) -> str:
    """What the command needs besides the manifest."""
    manifest = folder.source.manifest
    files = text.listed(manifest.inputs)
    needs = files and f"It also needs {files} from the results folder, at the same place beside it."
    masks = (
        "Put back the secrets that stand as *** in the manifest." if "=***" in manifest.json else ""
    )
    variables = manifest.machine.get("Thread variables", "none")
    environment = "" if variables == "none" else f"It ran with {variables}."
    return " ".join(filter(None, (needs, masks, environment)))


def _stem(folder: Results) -> str:
    """Among several folders it has a number, as two names may give one slug."""
    source = folder.source
    number = f"-{source.place + 1}" if source.label else ""
    return (text.slug(source.name) or "study") + number
