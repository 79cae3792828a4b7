"""The command line of report.py."""

import argparse
import sys
from pathlib import Path

from ..results.text import counted
from .compare import add_history_options, history_study


def main() -> int:
    parser = argparse.ArgumentParser(
        description="Turn results folders into report.html, one page that needs no other file, "
        "with each figure as PNG and PDF under plots/. A sweep may be unfinished or still running.",
        epilog="example: %(prog)s results/laptop results/server --out results/both",
    )
    parser.add_argument(
        "folders",
        metavar="DIR",
        type=Path,
        nargs="+",
        help="a results folder; several are overlaid",
    )
    parser.add_argument(
        "--label",
        metavar="NAME",
        nargs="+",
        action="extend",
        default=[],
        help="a name for each folder, in their order (default: the folders' names)",
    )
    parser.add_argument(
        "--out", metavar="DIR", type=Path, help="write here, not in the first folder"
    )
    add_history_options(parser)
    arguments = parser.parse_args()
    if arguments.history and len(arguments.folders) < 2:
        parser.error("--history needs two folders or more")

    from ..page.opening import cautions
    from ..page.writing import write_report
    from ..workloads import load_study

    if arguments.history:
        study = history_study(arguments)
    else:
        study = load_study(arguments.folders, arguments.label)
    page = write_report(study, arguments.out or study.folders[0].path)
    if study.wrong_jobs:
        print(
            f"warning: {counted(len(study.wrong_jobs), 'job')} gave a wrong answer.",
            file=sys.stderr,
        )
    for caution in cautions(study):
        print(f"warning: {caution}", file=sys.stderr)
    print(page)
    return 0
