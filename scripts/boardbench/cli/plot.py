"""The command line of plot.py."""

import argparse
import re
import sys
from pathlib import Path
from typing import Any

from ..results.errors import InputError
from . import add_folders

_FOLDER_TABLE = re.compile(
    r"(jobs|summary|ranking|results|parameters|warnings|tasks|predictions|cutoffs|puzzles"
    r"|(queens|sudoku)_\w+|\w+_runs)\.csv"
)
_OF_FIGURES = "log", "title", "grey"
# These are not refused, so that a figure's command gives a table with only its --out changed.
_IGNORED = {".tex": _OF_FIGURES, ".csv": (*_OF_FIGURES, "width"), ".md": (*_OF_FIGURES, "width")}


def main() -> int:
    arguments = vars(_parser().parse_intermixed_args())
    folders, labels, out = (arguments.pop(name) for name in ("folders", "label", "out"))
    where: dict[str, list[str]] = {}
    for column, values in arguments["where"]:
        where.setdefault(column, []).append(values)
    arguments |= {name: dict(arguments[name]) for name in ("against", "rename")} | {"where": where}
    if any((folder / "manifest.json").exists() and _is_table_of(folder, out) for folder in folders):
        raise InputError(f"--out: {out} would replace a table of the results folder")

    from ..analysis.requests import Request
    from ..api import load, save

    found = load(folders, labels=labels).answer(Request(**arguments))
    save(found, out)
    for omission in found.omissions:
        print(f"warning: left out: {omission}", file=sys.stderr)
    if unused := [f"--{name}" for name in _IGNORED.get(out.suffix.lower(), ()) if arguments[name]]:
        print(f"warning: a {out.suffix} table ignores {', '.join(unused)}", file=sys.stderr)
    print(out)
    return 0


def _is_table_of(folder: Path, out: Path) -> bool:
    is_inside = out.resolve().parent == folder.resolve()
    return is_inside and bool(_FOLDER_TABLE.fullmatch(out.name))


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        description="Draw one column of the results against another, or set it out as a table. "
        "The columns are the settings, params, results and metrics, and those of summary.csv. "
        "Seeds are pooled. Any other setting that varies has to be named in an option.",
        epilog="example: %(prog)s results/first --x threads --y speedup --by method "
        "--where size=16 --out speedup.pdf",
    )
    add_folders(parser)
    add = parser.add_argument
    add("--x", metavar="COLUMN", required=True, help="numbers give lines, and words give bars")
    add("--y", metavar="COLUMN", required=True, help="such as median_s, speedup or a metric")
    add(
        "--out",
        metavar="FILE",
        type=Path,
        required=True,
        help="a figure (.pdf, .png, .svg) or a table (.tex, .csv, .md)",
    )

    def add_repeated(flag: str, metavar: str, words: str) -> None:
        kind: Any = _pair if "=" in metavar else str
        add(
            flag,
            metavar=metavar,
            type=kind,
            action="append",
            default=[],
            help=f"{words}; repeatable",
        )

    add_repeated("--by", "COLUMN", "a line for each of its values")
    add("--panels", metavar="COLUMN", default="", help="a panel for each of its values")
    add_repeated("--where", "COLUMN=LIST", "keep only these values, as in size=12,14..16")
    add_repeated("--best", "COLUMN", "take its fastest value at each point, and show which")
    add_repeated("--against", "COLUMN=VALUE", "draw the speed-up over that series")
    add_repeated("--rename", "OLD=NEW", "show a value or a column under another name")
    add("--log", choices=("x", "y", "xy"), default="", help="the logarithmic axes")
    add("--title", metavar="TEXT", default="", help="a title above the figure")
    add("--xlabel", metavar="TEXT", default="", help="the label of the x axis")
    add("--ylabel", metavar="TEXT", default="", help="the label of the y axis")
    add(
        "--width",
        metavar="INCHES",
        type=float,
        help="of a figure (default: 3.4, or 7 with panels), or the most for a LaTeX table",
    )
    add("--grey", action="store_true", help="tell lines apart without colour")
    return parser


def _pair(typed: str) -> tuple[str, str]:
    name, sign, value = typed.partition("=")
    if not (name and sign):
        raise argparse.ArgumentTypeError(f"{typed!r} is not a name, = and a value, as in size=14")
    return name, value
