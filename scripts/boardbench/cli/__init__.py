"""The command lines. Each imports its libraries late, so that --help answers at once."""

import argparse
import gc
import io
import signal
import sys
from collections.abc import Callable
from pathlib import Path

from ..results.errors import InputError
from ..results.text import printable

IO_FAILURE = 1
BAD_INPUT = 2


def run(command: Callable[[], int]) -> int:
    """The exit status of a command, with any failure told in one line."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    gc.set_threshold(100_000)  # Nearly all objects stay, so frequent collections find little.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        return command()
    except (InputError, OSError) as error:
        print(f"error: {printable(str(error))}", file=sys.stderr)
        return BAD_INPUT if isinstance(error, InputError) else IO_FAILURE


def add_folders(parser: argparse.ArgumentParser) -> None:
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


def add_order(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--order",
        choices=("start", "given"),
        default="start",
        help="with --history, order the folders by when they were recorded, or take them as they "
        "are given, which suits old commits that were recorded late (default: %(default)s)",
    )
