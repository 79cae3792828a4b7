"""The command line of compare.py."""

import argparse
import math
import sys
from pathlib import Path

from ..analysis import DRIFT_ALLOWANCE
from ..results.errors import InputError
from ..results.text import printable
from . import add_order

SLOWER = 1


def main() -> int:
    arguments = _compare_arguments()

    from ..analysis.comparison.formats import FORMATS
    from ..analysis.comparison.judging import compare_sides, compare_with_history
    from ..workloads import load, load_history

    new, options = list(map(load, arguments.new)), (arguments.allowance, arguments.across_machines)
    if arguments.history:
        # A pattern such as nightly/* names the new folder too.
        earlier = [path for path in arguments.history if path.resolve() != new[0].path.resolve()]
        nights = load_history(earlier, order=arguments.order)
        comparison = compare_with_history(nights + new, *options)
    else:
        comparison = compare_sides(list(map(load, arguments.old)), new, *options)
    print(FORMATS[arguments.format](comparison, arguments.fail_above))
    if arguments.fail_above is None:
        return 0
    failures = comparison.failures(arguments.fail_above)
    if not failures and not comparison.is_first_night and (obstacle := comparison.obstacle()):
        raise InputError(obstacle)
    for failure in failures:
        print(f"failed: {printable(failure)}", file=sys.stderr)
    return SLOWER if failures else 0


def _compare_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        usage="%(prog)s OLD_DIR NEW_DIR [OPTION...]\n"
        "       %(prog)s --old DIR... --new DIR... [OPTION...]\n"
        "       %(prog)s --history DIR... --new DIR [OPTION...]",
        description="Pair the runs of results folders by their settings, and tell which became "
        "faster or slower. Record each side three times, in turns, to tell a change from drift.",
        epilog="example: %(prog)s --old results/before-* --new results/after-* --fail-above 5",
    )
    for side, role in (("old", "the results to compare against"), ("new", "the results to judge")):
        parser.add_argument(
            f"one_{side}", metavar=f"{side.upper()}_DIR", type=Path, nargs="?", help=role
        )
        parser.add_argument(
            f"--{side}",
            metavar="DIR",
            type=Path,
            nargs="+",
            action="extend",
            default=[],
            help=f"{role}, each folder a sample",
        )
    parser.add_argument(
        "--history",
        metavar="DIR",
        type=Path,
        nargs="+",
        action="extend",
        default=[],
        help="earlier recordings, in which steps and slow trends are looked for",
    )
    add_order(parser)
    parser.add_argument(
        "--format",
        choices=("table", "csv", "markdown", "json"),
        default="table",
        help="markdown suits a pull request (default: %(default)s)",
    )
    parser.add_argument(
        "--fail-above",
        metavar="PERCENT",
        type=_percentage,
        help="exit 1 on a certain slow-down of more than this, if the new sweep is unfinished, "
        "or if a new setting is wrong, missing, out of time or gives another answer; exit 2 if "
        "nothing could be judged, except on the first night of a history",
    )
    parser.add_argument(
        "--allowance",
        metavar="PERCENT",
        type=_percentage,
        default=DRIFT_ALLOWANCE,
        help="with one folder a side, how far the machine may have drifted (default: %(default)g)",
    )
    parser.add_argument(
        "--across-machines",
        action="store_true",
        help="compare machines on purpose: pair runs whose ISA or thread count differs too, and "
        "keep the nights of a history that ran on another kind of machine",
    )
    return _with_sides(parser.parse_intermixed_args(), parser)


def _with_sides(
    arguments: argparse.Namespace, parser: argparse.ArgumentParser
) -> argparse.Namespace:
    singles = [path for path in (arguments.one_old, arguments.one_new) if path]
    if arguments.history:
        if singles or arguments.old or len(arguments.new) != 1:
            parser.error("--history takes one --new DIR, and no other side")
    elif len(singles) == 2 and not (arguments.old or arguments.new):
        arguments.old, arguments.new = singles[:1], singles[1:]
    elif singles or not (arguments.old and arguments.new):
        parser.error("give OLD_DIR NEW_DIR, or else --old DIR... --new DIR...")
    for paths in (arguments.old, arguments.new):
        if len({path.resolve() for path in paths}) < len(paths):
            parser.error("a folder that is given twice on one side is not a second sample")
    return arguments


def _percentage(text: str) -> float:
    try:
        value = float(text.removesuffix("%"))
    except ValueError:
        value = math.nan
    if not 0 <= value < math.inf:
        raise argparse.ArgumentTypeError(f"{text!r} is not a number of 0 or more, such as 2.5")
    return value
