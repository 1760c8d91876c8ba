"""A reading from a table of line numbers."""

import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from workbench.annotations.reading import CONFIDENCES, Turn, place_of
from workbench.errors import WorkbenchError
from workbench.readers.spreadsheets import (
    column_name,
    number_in,
    read_records,
    read_rows,
    ungrouped,
)
from workbench.text.citations import excerpt, span_of_lines
from workbench.text.model import Text
from workbench.text.words import words_in

_LINE_COLUMNS = (
    "printed_line line lines line_number line_no line_no. first_line start_line start from "
    "paragraph"
)
_LAST_COLUMNS = ("last_line", "end_line", "end", "to")
_COLUMNS = {
    "voice": ("voice", "speaker", "name", "who"),
    "note": ("note", "notes", "comment", "comments"),
    "confidence": ("confidence",),
}
_CONFIDENCE = dict(zip(["", "1", "2", "3"], CONFIDENCES, strict=True)) | {c: c for c in CONFIDENCES}
_CITATION = re.compile(
    r"'?(?:(?:ll?\.|lines?)\s*)?(#?\d[\w.]*?(?:\s*[-–—]\s*\d[\w.]*?)?)(?:[.,]0+)?\.?", re.I
)
_DATE = re.compile(r"\d\d?[-. ][A-Za-z]{3}|[A-Za-z]{3}-\d\d?|\d+/\d+/\d+|\d{4}-\d\d-\d\d.*")
_Record = tuple[str, dict[str, str]]


def _records(path: Path) -> list[_Record]:
    """Rows with the column of lines called "line", whether or not the file has headings."""
    rows = read_rows(path)
    for row in rows[:10]:
        names = [column_name(cell) for cell in row.cells]
        if lines := [name for name in _LINE_COLUMNS.split() if name in names]:
            if not (records := read_records(path, lines[:1])):
                raise WorkbenchError(f"{path} has headings, and no lines under them.")
            return [(place, record | {"line": record[lines[0]]}) for place, record in records]
    if len(rows) == 1 and all(map(_CITATION.fullmatch, cells := " ".join(rows[0].cells).split())):
        return [(rows[0].place, {"line": cell}) for cell in cells]
    for place, cells in rows:
        if not _CITATION.fullmatch(cells[0]) or any(map(str.isdecimal, cells[1:2])):
            raise WorkbenchError(
                f"{place} is not a line number and a voice; give the table the headings "
                "line and voice, with one row for each boundary."
            )
    fields = ("line", "voice", "note", "confidence")
    return [(place, dict(zip(fields, cells, strict=False))) for place, cells in rows]


def _cell(record: dict[str, str], names: tuple[str, ...]) -> str:
    cell = next((record[name] for name in names if name in record), "")
    return re.sub(r"^'(?=[=+@-])", "", cell)


def _as_typed(cell: str) -> str:
    """A line number that a spreadsheet has dressed as 1.3E+01, 13.00 or 1,013, undressed."""
    plain = ungrouped(unicodedata.normalize("NFKC", cell))
    number = number_in(plain) if re.search(r"[eE]|[.,]0+$", plain) else None
    return str(int(number)) if number is not None and number.is_integer() else plain


def _start(text: Text, record: dict[str, str], cited: str) -> int:
    """The line's start, or the offset that one of our own tables gives, if it still fits."""
    typed = record.get("offset", "")
    if typed.isdecimal() and len(typed) < 12 and "opens_with" in record:
        there = words_in(excerpt(text, int(typed)))
        if there != words_in(record["opens_with"]):
            raise WorkbenchError("the text there is not as the table says; has it changed?")
        if str(text.printed_line_at(int(typed))) == cited:
            return int(typed)
    return span_of_lines(text, cited)[0]


def _turns(text: Text, record: dict[str, str]) -> tuple[Turn, int | None]:
    """A row's turn and, if the row is a run of lines, where that ends."""
    if _DATE.fullmatch(record["line"]):
        raise WorkbenchError(
            f"{record['line']!r} is a date, which a spreadsheet makes of a range such as 1-8; "
            "put the first and last lines in two columns, start and end."
        )
    if not (citation := _CITATION.fullmatch(_as_typed(record["line"]))):
        raise WorkbenchError(f"{record['line']!r} is not a line number.")
    voice, note, confidence = (_cell(record, names) for names in _COLUMNS.values())
    if confidence.lower() not in _CONFIDENCE:
        raise WorkbenchError(f"a confidence is low, medium or high, not {confidence!r}.")
    start = place_of(text, _start(text, record, citation[1]))
    last = _as_typed(_cell(record, _LAST_COLUMNS))
    cited = f"{citation[1]}-{last}" if last else citation[1]
    end = span_of_lines(text, cited)[1] if re.search("[-–—]", cited) else None
    return Turn(start, voice, note, _CONFIDENCE[confidence.lower()]), end


def _resumed(text: Text, runs: list[tuple[Turn, int | None]]) -> Iterator[Turn]:
    """Where a run of lines ends, the run around it goes on, or else an unnamed voice."""
    open_runs: list[tuple[Turn, int]] = []
    for turn, end in [*sorted(runs, key=lambda run: run[0].offset), (Turn(len(text.string)), None)]:
        while open_runs and (over := open_runs[-1][1]) <= turn.offset:
            while open_runs and open_runs[-1][1] <= over:
                open_runs.pop()
            if over < text.lines[-1][1]:
                voice = open_runs[-1][0].voice if open_runs else ""
                yield Turn(place_of(text, over), voice)
        if end is None:
            open_runs.clear()
        else:
            open_runs.append((turn, end))


def turns_in_table(path: Path, text: Text) -> list[Turn]:
    """A turn for each row, and another after any run of lines that no row follows."""
    runs: dict[int, tuple[Turn, int | None]] = {}
    for place, record in _records(path):
        try:
            turn, end = _turns(text, record)
        except WorkbenchError as error:
            raise WorkbenchError(f"{place}: {error}") from None
        if runs.setdefault(turn.offset, (turn, end))[0] != turn:
            raise WorkbenchError(f"{place} repeats a line with other details; keep one of the two.")
    return [*_resumed(text, list(runs.values())), *(turn for turn, _ in runs.values())]
