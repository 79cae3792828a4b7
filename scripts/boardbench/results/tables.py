"""Reads the CSV tables of a results folder, a block at a time, while they may still be growing."""

import csv
import io
import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pandas as pd

from . import text
from .errors import InputError

BLOCK_BYTES = 8 << 20
RESTORE = "Give the command that recorded the folder again, with --resume, to restore it."
Row = dict[str, Any]


@dataclass(frozen=True)
class Schema:
    """A table, and the columns to read. An `int` must have a value; an empty `float` is NaN.

    Counts that may pass 2^53, or be empty, are read as `str`.
    """

    file: str
    required: Mapping[str, type]
    optional: Mapping[str, type] = field(default_factory=dict)
    keeps_other_columns: bool = False


def columns(ints: str = "", floats: str = "", texts: str = "") -> dict[str, type]:
    kinds = ((ints, int), (floats, float), (texts, str))
    return {name: kind for names, kind in kinds for name in names.split()}


class Tables:
    """A folder's tables. One that is absent, or has no whole header yet, has no rows."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.torn: set[str] = set()

    def blocks(self, schema: Schema) -> Iterator[pd.DataFrame]:
        """The rows in order, in frames of bounded size."""
        header = self.header(schema)
        if not header:
            return
        with (self.folder / schema.file).open("rb") as file:
            file.readline()
            rest = b""
            while block := file.read(BLOCK_BYTES):
                whole, rest = _split_after_last_row(rest + block)
                if whole.strip():
                    yield self._parse(schema, header, whole)
        if rest:
            self.torn.add(schema.file)

    def rows(self, schema: Schema) -> Iterator[Row]:
        for block in self.blocks(schema):
            names, values = list(block), (block[column].tolist() for column in block)
            yield from (dict(zip(names, row, strict=True)) for row in zip(*values, strict=True))

    def groups(self, schema: Schema, column: str, wanted: set[int]) -> dict[int, pd.DataFrame]:
        """The rows for each of the wanted values of a column, where it has any."""
        blocks = self.blocks(schema) if wanted else ()
        return split_by(column, [block[block[column].isin(wanted)] for block in blocks])

    def header(self, schema: Schema) -> list[str]:
        path = self.folder / schema.file
        if not path.exists():
            return []
        with path.open(encoding="utf-8-sig", errors="replace") as file:
            line = file.readline(csv.field_size_limit())
        if not line.endswith("\n"):
            if line:
                self.torn.add(schema.file)
            return []
        header = next(csv.reader([line]))
        if missing := [column for column in schema.required if column not in header]:
            raise InputError(f"{path} {_fault(line, missing)}. {RESTORE}")
        return header

    def _parse(self, schema: Schema, header: list[str], rows: bytes) -> pd.DataFrame:
        others: dict[str, type] = dict.fromkeys(header, str) if schema.keeps_other_columns else {}
        kinds: dict[str, Any] = {**others, **schema.required, **schema.optional}
        present = [column for column in header if column in kinds]
        try:
            frame = pd.read_csv(
                io.BytesIO(rows),
                names=header,
                usecols=present,
                index_col=False,
                dtype={column: kinds[column] for column in present},
                keep_default_na=False,
                na_values={column: [""] for column in present if kinds[column] is float},
                encoding_errors="replace",
            )
        except (ValueError, OverflowError) as error:
            path = self.folder / schema.file
            raise InputError(f"{path} is damaged: {str(error).strip()}. {RESTORE}") from error
        for column in kinds.keys() - present:
            frame[column] = math.nan if kinds[column] is float else ""
        return frame


def _fault(header: str, missing: list[str]) -> str:
    for sign, what in (("\0", "in UTF-16"), (";", "with semicolons"), ("\t", "with tabs")):
        if sign in header:
            return f"was saved again {what}, as a spreadsheet may do"
    return f"has no column {', '.join(map(repr, missing))}"


def user_text(field: str) -> str:
    """A field without its secrets, and without the quote that guards it from spreadsheets."""
    return text.printable(text.masked(field.removeprefix("'")))


def guarded(field: str) -> str:
    """A field that no spreadsheet takes for a formula."""
    return f"'{field}" if field.startswith(tuple("=+-@' \t")) else field


def split_by(column: str, frames: list[pd.DataFrame]) -> dict[int, pd.DataFrame]:
    """The frames' rows for each value of a column, in their order."""
    if not frames:
        return {}
    return {int(key): rows for key, rows in pd.concat(frames, ignore_index=True).groupby(column)}


def _split_after_last_row(data: bytes) -> tuple[bytes, bytes]:
    """Cuts after the last newline that is outside quotes."""
    end = data.rfind(b"\n") + 1
    quotes = data.count(b'"', 0, end)
    while quotes % 2:
        earlier = data.rfind(b"\n", 0, data.rfind(b'"', 0, end)) + 1
        quotes -= data.count(b'"', earlier, end)
        end = earlier
    return data[:end], data[end:]
