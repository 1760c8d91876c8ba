"""Tables as people type them or a spreadsheet saves them."""

import csv
import re
from collections.abc import Collection
from io import StringIO
from math import isfinite
from typing import NamedTuple

from workbench.errors import WorkbenchError
from workbench.files.decoding import tidy
from workbench.files.kinds import file_string
from workbench.files.writing import PathLike, as_path

_SEPARATOR_LINE = re.compile(r"\"?sep=(.)\"?[,;\t]*\r?\n", re.IGNORECASE)
_QUOTED = re.compile(r'"[^"]*"')
_NUMBER = re.compile(r"[-+]?(?:\d+[.,]?\d*|[.,]\d+)(?:[eE][-+]?\d+)?")
_GROUPED = re.compile(r"[1-9]\d{0,2}(?:[,\s'’]\d{3})+")


class Row(NamedTuple):
    """The cells of one row, and where to tell the user to look for it."""

    place: str
    cells: list[str]


def _delimiter(string: str) -> str:
    """The tab, semicolon, comma or bar that gives all rows as many cells, or that most hold."""
    rows = [row for row in _QUOTED.sub("q", string[:100_000]).splitlines()[:200] if row.strip()]
    rows = [row.strip(" ") for row in rows if not row.startswith("#")] or rows
    common = [mark for mark in "\t;,|" if sum(mark in row for row in rows) > len(rows) / 2]
    for mark in common:
        counts = {row.count(mark) for row in rows[:20]}
        if len(counts) == 1 and min(counts) > 1:
            return mark
    return common[0] if common else ","


def read_rows(path: PathLike) -> list[Row]:
    """The rows that are neither blank nor comments, without spaces around their cells."""
    string = tidy(file_string(as_path(path))).replace("\r\r\n", "\n")
    declared = _SEPARATOR_LINE.match(string)
    delimiter = declared[1] if declared else _delimiter(string)
    body = StringIO(string[declared.end() :] if declared else string, newline=None)
    reader = csv.reader(body, delimiter=delimiter, skipinitialspace=True, strict=False)
    rows = []
    try:
        for raw in reader:
            cells = [cell.strip() for cell in raw]
            while cells and not cells[-1]:
                cells.pop()
            if cells and not re.match(r"#(?!\w)|```", cells[0]):
                rows.append(Row(f"Row {reader.line_num + bool(declared)} of {path}", cells))
    except csv.Error as error:
        raise WorkbenchError(f"{path} cannot be read as a table: {error}.") from None
    if not rows:
        raise WorkbenchError(f"{path} is empty.")
    return rows


def column_name(cell: str) -> str:
    """A heading in lower case, with underscores for spaces."""
    return re.sub(r"[\s-]+", "_", cell.strip().lower())


def read_records(path: PathLike, required: Collection[str]) -> list[tuple[str, dict[str, str]]]:
    """Each row under the headings, with its place. Rows above the headings are a title."""
    rows = read_rows(path)
    for index, row in enumerate(rows[:10]):
        names = [column_name(cell) for cell in row.cells]
        if set(required) <= set(names):
            if twice := [name for name in names if name and names.count(name) > 1]:
                raise WorkbenchError(f"{path} has two columns called {twice[0]!r}; keep one.")
            body = [below for below in rows[index + 1 :] if below.cells != row.cells]
            return [(below.place, _record(names, below)) for below in body]
    missing = [name for name in required if name not in map(column_name, rows[0].cells)]
    raise WorkbenchError(f"{path} has no column called {missing[0]!r} in its first row.")


def _record(names: list[str], row: Row) -> dict[str, str]:
    if len(row.cells) > len(names):
        raise WorkbenchError(
            f"{row.place} has more cells than there are headings; put quotation marks around any "
            "cell that holds the separator."
        )
    return dict(zip(names, row.cells + [""] * len(names), strict=False))


def number_in(cell: str) -> float | None:
    """A cell's number, with a decimal point or comma, or None if it holds anything else."""
    plain = cell.lstrip("'").replace("−", "-").replace("–", "-")
    if not _NUMBER.fullmatch(plain):
        return None
    number = float(plain.replace(",", "."))
    return number if isfinite(number) else None


def ungrouped(cell: str) -> str:
    """A whole number, such as a line or a year, without the marks between its thousands."""
    return re.sub(r"\D", "", cell) if _GROUPED.fullmatch(cell) else cell
