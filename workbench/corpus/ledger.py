"""The tables of a corpus, in numbered Parquet files called parts, and an SQLite ledger of them.

A part counts only once the ledger lists it, so a run may be killed at any moment, and memory does
not grow with the number of documents. A *root* is a path or catalogue name that the user gave.

facts   Values by name: the settings, the columns of metadata, a move that is under way, and
        the summary's file, which is "" from the start of a run to its end.
roots   Each root, and the name that its documents' names begin with.
done    Each analysed document: its digest, part, source file and root, the version of the
        workbench that analysed it, and its ``cells`` of metadata as JSON.
given   The roots of this run.
seen    The documents that this run has met so far.
"""

import json
import os
import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Sequence
from io import BytesIO
from itertools import chain, count
from pathlib import Path, PurePosixPath
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from workbench.corpus.rows import CRASHED, SCHEMAS, Row, Rows, metadata_column
from workbench.datasets.documents import Document, storable
from workbench.files.writing import write_file
from workbench.text.model import counted

_TABLES = """
CREATE TABLE IF NOT EXISTS facts (name TEXT PRIMARY KEY, value TEXT);
CREATE TABLE IF NOT EXISTS roots (root TEXT PRIMARY KEY, name TEXT);
CREATE TABLE IF NOT EXISTS done (
    document TEXT PRIMARY KEY, digest TEXT, part INTEGER,
    source TEXT, root TEXT, version TEXT, cells TEXT
);
CREATE INDEX IF NOT EXISTS by_part ON done (part);
CREATE TEMPORARY TABLE seen (document TEXT PRIMARY KEY, digest TEXT, source TEXT, root TEXT);
CREATE TEMPORARY TABLE given (root TEXT PRIMARY KEY);
CREATE INDEX seen_digests ON seen (digest);
CREATE INDEX seen_sources ON seen (source);
"""
_NOT_SEEN = "FROM done WHERE document NOT IN (SELECT document FROM seen)"


def table_files(folder: Path, table: str) -> list[Path]:
    """The files of one table, in order."""
    return sorted((folder / f"{table}.parquet").glob(f"part-{'[0-9]' * 7}.parquet"))


def _write(path: Path, table: Any) -> None:
    pq.write_table(table, packed := BytesIO())
    write_file(path, packed.getvalue())


def _encodable(row: Row) -> Row:
    """Replace any lone surrogate, which a damaged file can hold and Parquet cannot."""
    return {
        k: v.encode(errors="replace").decode() if isinstance(v, str) else v for k, v in row.items()
    }


def _digest_to_record(rows: Rows) -> str:
    """A document that crashed its worker gets no digest, so that the next run tries it again."""
    [row] = rows["documents"]
    return "" if row.get("reason") == CRASHED else str(row["digest"])


class Ledger:
    """The record of what has been analysed in a folder. ``notices`` gathers this run's."""

    def __init__(self, folder: Path, database: sqlite3.Connection, version: str) -> None:
        self.folder, self.database, self._version = folder, database, version
        self.notices: list[str] = []
        self._redone = 0
        database.executescript(_TABLES)

    def query_value(self, query: str, *values: object) -> Any:
        """The first value that a query gives, or None."""
        row = self.database.execute(query, values).fetchone()
        return row and row[0]

    def fact(self, name: str) -> Any:
        """What ``store_fact`` stored under a name, or None."""
        return json.loads(
            self.query_value("SELECT value FROM facts WHERE name = ?", name) or "null"
        )

    def store_fact(self, name: str, value: object) -> None:
        """Store a value under a name, and commit any open transaction with it."""
        with self.database:
            self.database.execute("REPLACE INTO facts VALUES (?, ?)", (name, json.dumps(value)))

    def _path(self, table: str, part: int) -> Path:
        return self.folder / f"{table}.parquet" / f"part-{part:07}.parquet"

    def _parts(self) -> list[int]:
        return [part for (part,) in self.database.execute("SELECT DISTINCT part FROM done")]

    def _schema(self, table: str) -> Any:
        own, columns = SCHEMAS[table], self.fact("columns") if table == "documents" else None
        given = [(metadata_column(name), "string") for name in columns or []]
        return pa.schema([*own, *given], own.metadata)

    def _delete_unlisted_files(self) -> None:
        for table in SCHEMAS:
            for path in (self.folder / f"{table}.parquet").glob(".*.part"):
                path.unlink()
            for path in table_files(self.folder, table):
                if not self.query_value("SELECT 1 FROM done WHERE part = ?", int(path.stem[5:])):
                    path.unlink()

    def is_sound(self) -> bool:
        """Whether the files are just the parts that are listed, each with today's columns."""
        parts = sorted(self._parts())
        for table in SCHEMAS:
            files, schema = table_files(self.folder, table), self._schema(table)
            if files != [self._path(table, part) for part in parts]:
                return False
            if not all(pq.read_schema(path).equals(schema, check_metadata=True) for path in files):
                return False
        return not self.fact("moving")

    def repair(self) -> None:
        """Drop any part that was cut short or lost, and finish what a killed run left half done."""
        for part in self._parts():
            if not all(self._path(table, part).exists() for table in SCHEMAS):
                with self.database:
                    lost = self.database.execute("DELETE FROM done WHERE part = ?", (part,))
                self.notices.append(
                    f"Part {part} of the tables was missing, with "
                    f"{counted(lost.rowcount, 'document')}."
                )
        self.database.execute("DELETE FROM roots WHERE root NOT IN (SELECT root FROM done)")
        self.update_columns()
        if moving := self.fact("moving"):
            self.move_root(*moving)

    def update_columns(self, with_metadata: bool = False) -> None:
        """Give every part the same columns, and ``with_metadata`` the ledger's cells too."""
        self._delete_unlisted_files()
        for table in SCHEMAS:
            schema, is_copied = self._schema(table), with_metadata and table == "documents"
            for part in self._parts():
                found = pq.read_schema(self._path(table, part))
                if not {*SCHEMAS[table]} <= {*found}:
                    with self.database:
                        self.database.execute("UPDATE done SET version = '' WHERE part = ?", [part])
                if is_copied or not found.equals(schema, check_metadata=True):
                    self._rewrite_part(table, part, schema)

    def _rewrite_part(self, table: str, part: int, schema: Any) -> None:
        old = pq.read_table(self._path(table, part))
        # Another version's column of the same name but another type is left empty.
        rows = old.select([field.name for field in old.schema if field in [*schema]]).to_pylist()
        if table == "documents":
            query = "SELECT document, source, cells FROM done WHERE part = ?"
            known = {name: rest for name, *rest in self.database.execute(query, (part,))}
            for row in rows:
                row["source"], cells = known[row["document"]]
                held = json.loads(cells or "{}")
                row |= dict.fromkeys(schema.names[len(SCHEMAS[table]) :])
                row |= {metadata_column(name): cell for name, cell in held.items()}
        if not (new := pa.Table.from_pylist(rows, schema)).equals(old, check_metadata=True):
            _write(self._path(table, part), new)

    def move_root(self, root: str, new_root: str, new_name: str) -> None:
        """Give the documents of a root its new place and name. This is safe to do twice."""
        self.store_fact("moving", [root, new_root, new_name])
        old = self.query_value("SELECT name FROM roots WHERE root = ?", root) + "/"
        for part in self._parts() if old != f"{new_name}/" else []:
            query = "SELECT document FROM done WHERE part = ? AND root = ?"
            names = {
                name: f"{new_name}/{name.removeprefix(old)}"
                for (name,) in self.database.execute(query, (part, root))
                if name.startswith(old)
            }
            for path in (self._path(table, part) for table in SCHEMAS if names):
                table = pq.read_table(path)
                column = [names.get(name, name) for name in table["document"].to_pylist()]
                _write(path, table.set_column(0, "document", pa.array(column, "string")))
            query = "UPDATE done SET document = ?2 WHERE document = ?1"
            self.database.executemany(query, names.items())
        self.database.execute(
            "UPDATE done SET root = ?2, source = CASE instr(source, ?1) "
            "WHEN 1 THEN ?2 || substr(source, length(?1) + 1) ELSE source END WHERE root = ?1",
            (root, new_root),
        )
        self.database.execute("DELETE FROM roots WHERE root = ?", (root,))
        self.database.execute("REPLACE INTO roots VALUES (?, ?)", (new_root, new_name))
        self.store_fact("moving", None)
        self.notices.append(f"The texts of {root} are now taken from {new_root}.")

    def _delete_rows(self, names: Iterable[str]) -> None:
        """Take any rows of some documents out of the tables."""
        by_part = defaultdict(list)
        with self.database:
            for name in names:
                if part := self.query_value("SELECT part FROM done WHERE document = ?", name):
                    by_part[part].append(name)
                    self.database.execute("UPDATE done SET version = '' WHERE document = ?", [name])
        for part, own in by_part.items():
            for path in (self._path(table, part) for table in SCHEMAS):
                _write(path, pq.read_table(path).filter(~pc.field("document").isin(own)))

    def name_if_pending(self, document: Document, root: str) -> str | None:
        """Mark a document as seen. Give its name in the tables, or None if its rows are current."""
        # A fault or a catalogue name has no content to be known by.
        digest, root = document.digest, storable(root)
        met = (digest if document.data else None, document.source, root)
        is_taken = (
            "SELECT 1 FROM done WHERE document = ?1 AND root != ?2 "
            "UNION ALL SELECT 1 FROM seen WHERE document = ?1"
        )
        names = chain([document.name], (f"{document.name} ({n})" for n in count(2)))
        name = next(name for name in names if not self.query_value(is_taken, name, root))
        self.database.execute("INSERT INTO seen VALUES (?, ?, ?, ?)", (name, *met))
        query = "UPDATE done SET source = ?1 WHERE document = ?2 AND source != ?1"
        self.database.execute(query, (document.source, name))
        made = self.query_value(
            "SELECT version FROM done WHERE document = ? AND digest = ?", name, digest
        )
        self._redone += made not in (None, self._version)
        return None if made == self._version else name

    def record(self, results: Sequence[tuple[str, Rows]]) -> None:
        """Write some documents' rows as one part, in place of any that they had."""
        self._delete_rows(name for name, _ in results)
        part = 1 + (self.query_value("SELECT max(part) FROM done") or 0)
        for table in reversed(SCHEMAS):
            rows = [
                _encodable(row) | {"document": name} for name, own in results for row in own[table]
            ]
            _write(self._path(table, part), pa.Table.from_pylist(rows, self._schema(table)))
        with self.database:
            self.database.executemany(
                "REPLACE INTO done SELECT document, ?2, ?3, seen.source, seen.root, ?4, cells "
                "FROM seen LEFT JOIN done USING (document) WHERE document = ?1",
                [(name, _digest_to_record(own), part, self._version) for name, own in results],
            )

    def _new_name(self, digest: str, source: str, is_root_given: bool) -> str | None:
        """The new name of a document that this run did not see under its old one, if any."""
        query = "SELECT document FROM seen WHERE digest = ?"
        if same := self.query_value(f"{query} AND source = ?", digest, source):
            return str(same)
        # A file that is one document may have been edited as well.
        query_by_source = "SELECT max(document), count(*), count(digest) FROM seen WHERE source = ?"
        name, *counts = self.database.execute(query_by_source, (source,)).fetchone()
        if counts == [1, 1] and not is_root_given:
            return str(name)
        has_left = is_root_given or not os.path.exists(source)
        return self.query_value(query, digest) if has_left else None

    def drop_missing_documents(self) -> None:
        """Drop the documents that have a new name or have left the folders read, and say so."""
        given = {root for (root,) in self.database.execute("SELECT root FROM given")}
        renamed, gone = [], []
        unmet = self.database.execute(f"SELECT document, digest, source, root, cells {_NOT_SEEN}")
        for name, digest, source, root, cells in unmet.fetchall():
            # An archive or folder that could not be opened may still hold it.
            above = map(str, PurePosixPath(name).parents)
            if any(
                self.query_value("SELECT 1 FROM seen WHERE document = ?", path) for path in above
            ):
                continue
            if new := self._new_name(digest, source, root in given):
                query = "UPDATE done SET cells = ? WHERE document = ? AND cells IS NULL"
                self.database.execute(query, (cells, new))
                renamed.append((name, new))
            elif root in given:
                gone.append(name)
        self._delete_rows(dropped := [name for name, _ in renamed] + gone)
        with self.database:
            self.database.executemany("DELETE FROM done WHERE document = ?", zip(dropped))
        if self._redone:
            self.notices.append(
                f"Redid {counted(self._redone, 'document')} of another version of Style Workbench."
            )
        if renamed:
            self.notices.append(
                f"Found {counted(len(renamed), 'document')} under a new name, such as "
                f"{renamed[0][0]!r}, now {renamed[0][1]!r}."
            )
        if gone:
            self.notices.append(
                f"Dropped {counted(len(gone), 'document')} that could no longer be found, "
                f"such as {gone[0]!r}."
            )
        if left := self.query_value(f"SELECT count(*) {_NOT_SEEN}"):
            example = self.query_value(f"SELECT document {_NOT_SEEN}")
            self.notices.append(
                f"The tables also keep {counted(left, 'document')} of an earlier run, such as "
                f"{example!r}; name a new folder to leave such documents out."
            )

    def report_outdated_rows(self) -> None:
        """Add a notice if the tables hold rows that another version of the workbench made."""
        if old := self.query_value("SELECT count(*) FROM done WHERE version != ?", self._version):
            self.notices.append(
                f"Kept {counted(old, 'document')} as another version of Style Workbench analysed "
                "them, perhaps with empty columns; give their folders again to redo them."
            )
