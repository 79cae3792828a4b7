"""The command line of report.py."""

import argparse
import sys
from pathlib import Path

from ..figures import MAX_FIGURES
from ..results.text import counted
from . import add_folders, add_order


def main() -> int:
    parser = argparse.ArgumentParser(
        description="Turn results folders into report.html, one page that needs no other file, "
        "with each figure as PNG and PDF under plots/. A sweep may be unfinished or still running.",
        epilog="example: %(prog)s results/laptop results/server --out results/both",
    )
    add_folders(parser)
    parser.add_argument(
        "--out", metavar="DIR", type=Path, help="write here, not in the first folder"
    )
    parser.add_argument(
        "--figures",
        metavar="N",
        type=int,
        default=MAX_FIGURES,
        help="draw at most so many figures, the most important first (default: %(default)s)",
    )
    parser.add_argument(
        "--history",
        action="store_true",
        help="the folders are recordings of one study over time: report on the latest, and follow "
        "each setting through them all",
    )
    add_order(parser)
    arguments = parser.parse_args()
    if arguments.figures < 0:
        parser.error("--figures needs a number of 0 or more")

    from ..page.opening import cautions
    from ..page.writing import write_report
    from ..results.study import Study
    from ..workloads import load_history, load_study

    if arguments.history:
        *earlier, latest = load_history(arguments.folders, arguments.label, arguments.order)
        name = " to ".join(night.source.name for night in (*earlier[:1], latest))
        study = Study([latest], name, earlier)
    else:
        study = load_study(arguments.folders, arguments.label)
    script = Path(sys.argv[0])
    plotter = script.with_name("plot.py") if script.suffix == ".py" else Path("boardbench-plot")
    page = write_report(study, arguments.out or study.folders[0].path, arguments.figures, plotter)
    if study.wrong_jobs:
        print(
            f"warning: {counted(len(study.wrong_jobs), 'job')} gave a wrong answer.",
            file=sys.stderr,
        )
    for caution in cautions(study):
        print(f"warning: {caution}", file=sys.stderr)
    print(page)
    return 0
