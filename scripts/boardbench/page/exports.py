"""Tables as CSV, Markdown and LaTeX."""

import csv
import io
import math
import re
import textwrap
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain

from ..figures.section import Table
from ..results import text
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

# In points, for \scriptsize on the page of a plain article.
_TEXT_WIDTH, _CHARACTER, _PADDING = 345, 4.3, 5
_LINES_ON_A_PAGE = 56
_NARROWEST_WORDS = 16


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


def as_latex(table: Table) -> str:
    """Several tabulars where one would be wider or longer than a page."""
    blocks = (
        part.head
        + "".join(_latex_row(row, part) for row in table.rows[start : start + part.rows])
        + "\\hline\n\\end{tabular}}\\par\\medskip\n"
        for part in _latex_parts(table)
        for start in range(0, len(table.rows), part.rows)
    )
    return "".join(blocks)


def _latex_parts(table: Table) -> list[Part]:
    """Each part repeats the columns that name a row."""
    wanted = [
        max(map(len, chain(heading.split(), *(row[index].split("\n") for row in table.rows))))
        for index, heading in enumerate(table.header)
    ]
    least = [min(width, _NARROWEST_WORDS) if width > 20 else width for width in wanted]
    names = list(range(max(1, min(table.labels, 2))))
    groups = [list(names)]
    for index in range(len(names), len(wanted)):
        if _spare([*groups[-1], index], least) < 0:
            keeps_interval = (
                table.header[index].endswith("interval") and len(groups[-1]) > len(names) + 1
            )
            groups.append([*names, *([groups[-1].pop()] if keeps_interval else [])])
        groups[-1].append(index)
    return [_part(table, columns, wanted, least) for columns in groups]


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


def _spare(columns: list[int], widths: list[int]) -> int:
    """In characters."""
    room = (_TEXT_WIDTH - _PADDING * len(columns)) / _CHARACTER
    return math.floor(room) - sum(widths[index] for index in columns)


def _part(table: Table, columns: list[int], wanted: list[int], least: list[int]) -> Part:
    """The columns that wrap share what the others leave. A cell may also break its own lines."""
    breaks = {index: max(row[index].count("\n") for row in table.rows) for index in columns}
    wrapped = [index for index in columns if least[index] < wanted[index] or breaks[index]]
    extra = max(0, _spare(columns, least)) // max(1, len(wrapped))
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


def _stacked(heading: str, side: str, width: int) -> str:
    lines = textwrap.wrap(heading, width, break_long_words=False, break_on_hyphens=False)
    words = "\\\\".join(map(escape_latex, lines))
    return f"\\shortstack[{side}]{{\\strut {words}}}"


def _latex_row(row: list[str], part: Part) -> str:
    ragged = dict.fromkeys(part.wrapped, "\\raggedright ")
    cells = (ragged.get(index, "") + escape_latex(row[index]) for index in part.columns)
    return " & ".join(cells) + " \\tabularnewline\n"
