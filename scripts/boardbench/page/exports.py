"""Tables as CSV, Markdown and LaTeX."""

import csv
import io
import math
import re
import string
import textwrap
from collections.abc import Iterable
from dataclasses import dataclass

from ..figures.section import Table
from ..results import text
from ..results.errors import InputError
from ..results.tables import guarded

# What LaTeX with no packages needs in place of a sign, to set it as it was typed.
_LATEX_SIGNS = {
    **{sign: f"\\{sign}" for sign in "#$%&_{}"},
    **{sign: f"\\texttt{{\\char{ord(sign)}}}" for sign in '\\^~<>|"'},
    **{sign: f"{{{sign}}}" for sign in "[]*"},
    "-": "-{}",
    "'": "\\textquotesingle{}",
    "`": "\\textasciigrave{}",
    "×": "$\\times$",
    "µ": "$\\mu$",
    "\n": "\\newline ",
    "–": "--",
    "…": "\\dots{}",
    "“": "``",
    "”": "''",
}
# A longer word may be broken, so that it stays within its column.
_LONGEST_WORD = 12
_TIE = "\N{NO-BREAK SPACE}"

# In points, for \scriptsize on the page of a plain article.
_TEXT_WIDTH, _CHARACTER, _PADDING = 345, 4.3, 5
_POINTS_IN_AN_INCH = 72.27
_RELATIVE_WIDTHS = dict.fromkeys(" .,()", 0.74) | dict.fromkeys(string.ascii_uppercase + "mw%", 1.5)
_LINES_ON_A_PAGE = 56
# In characters.
_LONGEST_UNWRAPPED, _NARROWEST_WORDS, _NARROWEST_SQUEEZED = 20, 16, 10
# The space before the bracket in "21.3 ms (20.1–22.0)".
_BEFORE_INTERVAL = re.compile(r" (?=\(-?\d[^()]*–[^()]*\)$)", re.MULTILINE)


@dataclass(frozen=True)
class Part:
    """Columns that fit side by side. `head` opens their tabular, and `rows` of it fit a page."""

    columns: list[int]
    wrapped: list[int]
    head: str
    rows: int


def as_csv(table: Table) -> str:
    """With bare numbers in base units."""
    names = [table.csv_names(index) for index in range(len(table.header))]
    file = io.StringIO()
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(guarded(name) for column in names for name in column)
    for row in table.rows:
        writer.writerow(
            field for cell, own in zip(row, names, strict=True) for field in _fields(cell, len(own))
        )
    return file.getvalue()


def as_markdown(table: Table) -> str:
    def line(cells: Iterable[str]) -> str:
        return f"| {' | '.join(cells)} |\n"

    header, *rows = (
        line(re.sub(r"[\\`*_\[\]<>|&~$]", r"\\\g<0>", cell).replace("\n", ", ") for cell in row)
        for row in (table.header, *table.rows)
    )
    return header + line(":--" if is_words else "--:" for is_words in table.words) + "".join(rows)


def as_latex(table: Table, inches: float | None = None) -> str:
    """Several tabulars where one would be longer than a page, or too wide even when squeezed."""
    width = inches * _POINTS_IN_AN_INCH if inches else _TEXT_WIDTH
    layouts = _Layout(table, width, squeezed=False), _Layout(table, width, squeezed=True)
    layout = min(layouts, key=lambda each: (not each.fits, len(each.groups)))
    if inches and not layout.fits:
        raise InputError(
            f"--width: not even one column of this table fits {inches:g} inches. Give it more "
            "room, or shorten its names with --rename"
        )
    blocks = (
        part.head
        + "".join(_latex_row(row, part) for row in layout.rows[start : start + part.rows])
        + "\\hline\n\\end{tabular}}\\par\\medskip\n"
        for part in map(layout.part, layout.groups)
        for start in range(0, len(layout.rows), part.rows)
    )
    return "".join(blocks)


def escape_latex(words: str) -> str:
    pieces = re.split(rf"(\S{{{_LONGEST_WORD}}})(?=\S)", words)
    escaped = ("".join(_LATEX_SIGNS.get(sign, sign) for sign in piece) for piece in pieces)
    return "".join(
        f"{each}\\allowbreak{{}}" if nth % 2 else each for nth, each in enumerate(escaped)
    )


def _fields(cell: str, many: int) -> list[str]:
    if isinstance(cell, text.Shown) and cell.values:
        return list(map(text.exact, cell.values))
    return [guarded(cell), *[""] * (many - 1)]


class _Layout:
    """A table's columns, in `groups` that each fit `width` points. Other widths are in characters.

    If it is `squeezed`, each interval has a line of its own, and words wrap sooner.
    """

    def __init__(self, table: Table, width: float, squeezed: bool) -> None:
        self._table, self._width = table, width
        self.rows = [
            [_BEFORE_INTERVAL.sub("\n", cell) if squeezed else cell for cell in row]
            for row in table.rows
        ]
        self._wanted: list[int] = []
        self._least: list[int] = []
        for heading, *cells in zip(table.header, *self.rows, strict=True):
            unbroken = _widest(_tied(heading).split(" "))
            wanted = _widest(line for cell in cells for line in cell.split("\n"))
            least = _NARROWEST_WORDS if wanted > _LONGEST_UNWRAPPED else wanted
            if squeezed:
                least = min(least, max(_NARROWEST_SQUEEZED, _widest(" ".join(cells).split())))
            self._wanted.append(max(wanted, unbroken))
            self._least.append(max(least, unbroken))
        self.groups = self._group()
        self.fits = all(self._spare(columns) >= 0 for columns in self.groups)

    def _group(self) -> list[list[int]]:
        """Each group repeats the columns that name a row."""
        header = self._table.header
        names = list(range(max(1, min(self._table.labels, 2))))
        groups = [list(names)]
        for index in range(len(names), len(header)):
            taken = len(groups[-1]) - len(names)
            if taken and self._spare([*groups[-1], index]) < 0:
                keeps_interval = header[index].endswith("interval") and taken > 1
                groups.append([*names, *([groups[-1].pop()] if keeps_interval else [])])
            groups[-1].append(index)
        return groups

    def _spare(self, columns: list[int]) -> int:
        room = (self._width - _PADDING * len(columns)) / _CHARACTER
        return math.floor(room) - sum(self._least[index] for index in columns)

    def part(self, columns: list[int]) -> Part:
        """The columns that wrap share what the others leave. A cell may have line breaks too."""
        table, wanted, least = self._table, self._wanted, self._least
        breaks = {index: max(row[index].count("\n") for row in self.rows) for index in columns}
        wrapped = [index for index in columns if least[index] < wanted[index] or breaks[index]]
        extra = max(0, self._spare(columns)) // max(1, len(wrapped))
        widths = {index: min(wanted[index], least[index] + extra) for index in wrapped}
        sides = {index: "l" if table.words[index] or index in wrapped else "r" for index in columns}
        kinds = "".join(
            f"p{{{widths[index] * _CHARACTER:.0f}pt}}" if index in wrapped else sides[index]
            for index in columns
        )
        headings = " & ".join(
            _stacked(table.header[index], sides[index], widths.get(index, wanted[index]))
            for index in columns
        )
        head = (
            f"\\noindent{{\\scriptsize\\setlength{{\\tabcolsep}}{{{_PADDING / 2}pt}}"
            f"\\begin{{tabular}}{{{kinds}}}\n\\hline\n{headings} \\tabularnewline\n\\hline\n"
        )
        lines = max(
            (math.ceil(1.3 * wanted[index] / widths[index]) + breaks[index] for index in wrapped),
            default=1,
        )
        return Part(columns, wrapped, head, max(1, _LINES_ON_A_PAGE // lines))


def _widest(lines: Iterable[str]) -> int:
    """In characters of the usual width."""
    widths = (sum(_RELATIVE_WIDTHS.get(sign, 1) for sign in line) for line in lines)
    return math.ceil(max(widths, default=0))


def _tied(heading: str) -> str:
    """The number in "static, 2 threads" stays with its word."""
    return re.sub(r"(?<=\d) (?=[a-z])", _TIE, heading)


def _stacked(heading: str, side: str, width: int) -> str:
    lines = textwrap.wrap(_tied(heading), width, break_long_words=False, break_on_hyphens=False)
    words = "\\\\".join(escape_latex(line.replace(_TIE, " ")) for line in lines)
    return f"\\shortstack[{side}]{{\\strut {words}}}"


def _latex_row(row: list[str], part: Part) -> str:
    ragged = dict.fromkeys(part.wrapped, "\\raggedright ")
    cells = (ragged.get(index, "") + escape_latex(row[index]) for index in part.columns)
    return " & ".join(cells) + " \\tabularnewline\n"
