"""A scholar's table of what they know about each document, such as its author and date."""

import json
import unicodedata
from collections import defaultdict
from pathlib import PurePosixPath
from typing import NamedTuple

from workbench.corpus.ledger import Ledger
from workbench.corpus.rows import metadata_column
from workbench.errors import WorkbenchError
from workbench.files.spreadsheets import column_name, read_records, read_rows
from workbench.files.writing import PathLike
from workbench.text.model import counted

Cells = dict[str, str]
_KEYS = ("file", "filename", "file_name", "document", "path", "docno", "id", "name")


def _normal_path(name: str) -> str:
    return unicodedata.normalize("NFC", name).replace("\\", "/").removeprefix("./").casefold()


class Metadata:
    """Rows by file name. The name may have folders before it, and may lack its ending."""

    def __init__(self, path: PathLike) -> None:
        self.columns: dict[str, str] = {}
        self.rows: dict[str, Cells] = {}
        headings = [[column_name(cell) for cell in row.cells] for row in read_rows(path)[:10]]
        key = next((key for names in headings for key in _KEYS if key in names), "file")
        for place, record in read_records(path, [key]):
            name = _normal_path(record.pop(key))
            self.columns = {column: metadata_column(column) for column in record if column}
            # Two spellings of one accent would make two authors.
            cells = {column: unicodedata.normalize("NFC", cell) for column, cell in record.items()}
            row = {new: cells[column] for column, new in self.columns.items() if cells[column]}
            if self.rows.setdefault(name, row) != row:
                raise WorkbenchError(f"{place} describes {name!r} a second time; keep one row.")
        if not self.rows:
            raise WorkbenchError(f"{path} has headings, and no rows under them.")
        for column, new in self.columns.items():
            if new != column and new in self.columns:
                raise WorkbenchError(f"{path} has the columns {column!r} and {new!r}; rename one.")

    def row_for(self, *paths: str) -> str | None:
        """The row that names one of a document's paths most fully."""
        split = [PurePosixPath(_normal_path(path)).parts for path in paths]
        tails = [
            str(PurePosixPath(*parts[start:])) for parts in split for start in range(len(parts))
        ]
        names = (name for tail in tails for name in (tail, tail.rpartition(".")[0]))
        return max((name for name in names if name in self.rows), key=len, default=None)


class _Match(NamedTuple):
    """A document that a row matches. ``named`` is the document, or the text that it is part of."""

    document: str
    named: str
    is_in_this_run: bool
    cells: Cells


def _likeliest_matches(row: str, cells: Cells, matches: list[_Match]) -> list[_Match]:
    """Prefer an exact name, and leave out documents that an earlier table described otherwise."""
    likely = [m for m in matches if m.is_in_this_run or m.cells in ({}, cells)] or matches
    exact = [m for m in likely if m.is_in_this_run and _normal_path(m.named) == row]
    return exact or likely


def _matches_by_row(ledger: Ledger, metadata: Metadata) -> dict[str | None, list[_Match]]:
    """The documents that each row matches. Under None are this run's that have lost their row."""
    matches: dict[str | None, list[_Match]] = defaultdict(list)
    by_part = "by_part" in ledger.fact("settings")
    for document, root, name, is_in_this_run, held in ledger.database.execute(
        "SELECT document, root, name, document IN (SELECT document FROM seen), cells "
        "FROM done JOIN roots USING (root) ORDER BY document"
    ):
        rows = {}
        for named in [document, document.rpartition("/")[0]][: 1 + by_part]:
            whole = root + named.removeprefix(name) if named.startswith(name) else named
            rows[metadata.row_for(named, whole)] = named
        for row, named in rows.items():
            if row or (held and is_in_this_run and len(rows) == 1):
                matches[row].append(
                    _Match(document, named, is_in_this_run, json.loads(held or "{}"))
                )
    return matches


def _apply(ledger: Ledger, metadata: Metadata) -> None:
    """Store each document's cells in the ledger, with notices of rows that could not be used."""
    matches, unclear = _matches_by_row(ledger, metadata), []
    changes: dict[str, tuple[Cells, Cells]] = {
        match.document: (match.cells, {}) for match in matches.pop(None, [])
    }
    for row, cells in metadata.rows.items():
        meant = _likeliest_matches(row, cells, matches.get(row, []))
        if len(names := list(dict.fromkeys(match.named for match in meant))) > 1:
            unclear.append(f"{row!r} fits {names[0]!r} and {names[1]!r}")
            continue
        for match in meant:
            _, given = changes.get(match.document, ({}, {}))
            # A part's own row outweighs that of its volume.
            merged = given | cells if match.named == match.document else cells | given
            changes[match.document] = match.cells, merged
    ledger.database.executemany(
        "UPDATE done SET cells = ? WHERE document = ?",
        [(json.dumps(new) if new else None, document) for document, (_, new) in changes.items()],
    )
    if lost := [gone for old, new in changes.values() if (gone := old.keys() - new.keys())]:
        ledger.notices.append(
            f"Dropped the earlier {', '.join(sorted(set().union(*lost)))} of "
            f"{counted(len(lost), 'document')}, which this metadata does not give."
        )
    if unclear:
        ledger.notices.append(
            f"Left out {counted(len(unclear), 'row')} of the metadata that could mean more than "
            f"one document: {unclear[0]}; write the folders before the name."
        )
    if unused := sorted(metadata.rows.keys() - matches.keys()):
        ledger.notices.append(
            f"No document fits {counted(len(unused), 'row')} of the metadata, such as "
            f"{unused[0]!r}."
        )
    ledger.notices += [
        f"Your column {column!r} is {new!r} in the tables, which have a {column!r} of their own."
        for column, new in metadata.columns.items()
        if new != column
    ]


def attach_metadata(ledger: Ledger, metadata: Metadata | None) -> None:
    """Give each document its row of the metadata. Without a table, each keeps what it has."""
    earlier = ledger.fact("columns") or []
    if metadata is not None:
        _apply(ledger, metadata)
    given = [*metadata.columns.values()] if metadata else []
    held = ledger.database.execute("SELECT DISTINCT cells FROM done WHERE cells IS NOT NULL")
    used = {column for (cells,) in held for column in json.loads(cells)}
    kept = [c for c in earlier if c not in given and (c in used or metadata is None)]
    ledger.store_fact("columns", given + kept)
    if kept:
        ledger.notices.append(
            f"Kept the metadata of an earlier run: {', '.join(map(metadata_column, kept))}."
        )
