"""A reading from a table of line numbers."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from workbench.annotations.anchors import Anchor, AnchorFinder, anchor_at
from workbench.annotations.casting import require_a_name
from workbench.annotations.file_format import TELLER
from workbench.annotations.reading import (
    CONFIDENCES,
    MAJORITY,
    TELLS,
    Boundary,
    Reading,
    item_of,
    mark_item,
    migrate_reading,
    place_of,
    reading_of,
)
from workbench.errors import WorkbenchError
from workbench.files.spreadsheets import (
    column_name,
    number_in,
    read_records,
    read_rows,
    ungrouped,
)
from workbench.text.citations import excerpt, span_of_lines
from workbench.text.model import LINE_WORD, Text
from workbench.text.words import words_in

_LINE_COLUMNS = (
    "printed_line line lines line_number line_no line_no. first_line start_line start from "
    "paragraph citation"
)
_OUR_COLUMNS = ("offset", "opens_with", "citation", "majority_of", TELLS)
_LAST_COLUMNS = ("last_line", "end_line", "end", "to")
_COLUMNS = {
    "voice": ("voice", "speaker", "character", "persona", "name", "who"),
    "note": ("note", "notes", "comment", "comments", "remark", "remarks"),
    "confidence": ("confidence", "certainty"),
}
_CONFIDENCE = dict(zip(["", "1", "2", "3"], CONFIDENCES, strict=True)) | {c: c for c in CONFIDENCES}
_CITATION = re.compile(
    r"'?(?:(?:ll?\.|lines?)\s*)?(#?\d[\w.]*?(?:\s*[-–—]\s*\d[\w.]*?)?)(?:[.,]0+)?\.?", re.I
)
_PLACE = re.compile(rf"(.+{LINE_WORD}\s*\d.*)", re.I)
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


def _said(record: dict[str, str], offset: int) -> Boundary:
    voice, note, confidence = (_cell(record, names) for names in _COLUMNS.values())
    if confidence.lower() not in _CONFIDENCE:
        raise WorkbenchError(f"a confidence is low, medium or high, not {confidence!r}.")
    return Boundary(offset, voice, note, _CONFIDENCE[confidence.lower()])


def _run(text: Text, record: dict[str, str]) -> tuple[Boundary, int | None]:
    """A row's boundary and, if the row is a run of lines, where that ends."""
    if _DATE.fullmatch(record["line"]):
        raise WorkbenchError(
            f"{record['line']!r} is a date, which a spreadsheet makes of a range such as 1-8; "
            "put the first and last lines in two columns, start and end."
        )
    typed = _as_typed(record["line"])
    if not (citation := _CITATION.fullmatch(typed) or _PLACE.fullmatch(typed)):
        raise WorkbenchError(f"{record['line']!r} is not a line number.")
    start = _offset(record)
    if start is None or str(text.printed_line_at(start)) != citation[1]:
        start = span_of_lines(text, citation[1])[0]
    last = _as_typed(_cell(record, _LAST_COLUMNS))
    cited = f"{citation[1]}-{last}" if last else citation[1]
    end = span_of_lines(text, cited)[1] if re.search(r"[-–—]\s*\d[\w.]*$", cited) else None
    return _said(record, place_of(text, start)), end


def _offset(record: dict[str, str]) -> int | None:
    """The offset in a row of one of our own tables, which also gives the words there."""
    typed = _as_typed(record.get("offset", ""))
    return (
        int(typed) if typed.isdecimal() and len(typed) < 12 and record.get("opens_with") else None
    )


def _has_changed(text: Text, records: list[_Record]) -> bool:
    """Whether our table's words have left their offsets, or its lines have all slipped together."""
    slips = Counter[int]()
    for _, record in records:
        if (at := _offset(record)) is not None:
            if words_in(excerpt(text, at)) != words_in(record["opens_with"]):
                return True
            slips[text.printed_line_at(at) - int(number_in(record["line"]) or 0)] += 1
    return any(slip and count > 1 for slip, count in slips.items())


def _left_out(records: list[_Record]) -> tuple[str, ...]:
    columns = [name for name in records[0][1] if any(record.get(name) for _, record in records)]
    kinds = [*_COLUMNS.values(), _LAST_COLUMNS]
    taken = {next((name for name in names if name in records[0][1]), "") for names in kinds}
    known = {*taken, *_LINE_COLUMNS.split(), *_OUR_COLUMNS} - {""}
    left = ", ".join(repr(name or "(no heading)") for name in columns if name not in known)
    hint = "Only the line, voice, note and confidence are read; rename a column to one of those."
    return (f"Columns not taken: {left}. {hint}",) if left else ()


def _resumed(text: Text, runs: list[tuple[Boundary, int | None]]) -> Iterator[Boundary]:
    """Where a run of lines ends, the run around it goes on, or else an unnamed voice."""
    open_runs: list[tuple[Boundary, int]] = []
    for boundary, end in [
        *sorted(runs, key=lambda run: run[0].offset),
        (Boundary(len(text.string)), None),
    ]:
        while open_runs and (over := open_runs[-1][1]) <= boundary.offset:
            while open_runs and open_runs[-1][1] <= over:
                open_runs.pop()
            if over < text.lines[-1][1]:
                voice = open_runs[-1][0].voice if open_runs else ""
                yield Boundary(place_of(text, over), voice)
        if end is None:
            open_runs.clear()
        else:
            open_runs.append((boundary, end))


def reading_in_table(path: Path, text: Text) -> Reading:
    """A boundary for each row, and another after any run of lines that no row follows."""
    records = _records(path)
    is_changed, runs, items = (
        _has_changed(text, records),
        dict[int, tuple[Boundary, int | None]](),
        {},
    )
    tellers: dict[int, Boundary] = {}
    for place, record in records:
        try:
            teller = " ".join(_cell(record, (TELLS,)).split())
            is_boundary = not teller or any(_said(record, 0))
            if is_changed and (at := _offset(record)) is not None:
                anchor = anchor_at(record["opens_with"].replace(" / ", "\n"), 0)._asdict()
                line = int(number_in(record["line"]) or 1)
                was = {"line": line, "anchor": anchor}
                if teller:
                    items[f"{TELLER}{at}"] = mark_item(text, TELLER, Boundary(0, teller)) | was
                if is_boundary:
                    items[str(at)] = item_of(text, _said(record, 0)) | was
                continue
            boundary, end = _run(text, record)
            if teller:
                require_a_name(teller)
                tellers[boundary.offset] = Boundary(boundary.offset, teller)
        except WorkbenchError as error:
            raise WorkbenchError(f"{place}: {error}") from None
        if is_boundary and runs.setdefault(boundary.offset, (boundary, end))[0] != boundary:
            raise WorkbenchError(f"{place} repeats a line with other details; keep one of the two.")
    boundaries = [
        *_resumed(text, list(runs.values())),
        *(boundary for boundary, _ in runs.values()),
    ]
    moved = Reading(text, "", ())
    if is_changed:
        find = AnchorFinder(text.string).find
        moved = migrate_reading(
            items, text, "", path.name, lambda t, i: find(Anchor(**i["anchor"]), t.offset)
        )
        if len(moved.unplaced) > len(moved.boundaries) + len(moved.tellers):
            raise WorkbenchError(f"{path} was made on another text; few of its words are in this.")
    size = records[0][1].get("majority_of")
    reader = MAJORITY + size if size else path.stem
    reading = reading_of(text, reader, [*moved.boundaries, *boundaries])
    notices, told = (
        (*moved.notices, *_left_out(records)),
        sorted([*moved.tellers, *tellers.values()]),
    )
    return replace(reading, unplaced=moved.unplaced, notices=notices, tellers=tuple(told))
