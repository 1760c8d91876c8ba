"""The tables of a corpus in parts, and a ledger of which parts are whole.

A part counts only once the ledger lists it, so a run may be killed at any moment. The ledger is an
SQLite file, so that memory does not grow with the number of documents. It holds each document's
source and its cells of metadata, which ``conform`` copies into the tables.
"""

import json
import os
import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Sequence
from io import BytesIO
from itertools import count
from pathlib import Path, PurePosixPath
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from workbench.corpus.rows import CRASHED, SCHEMAS, Row, Rows, column_for
from workbench.datasets.documents import Document, storable
from workbench.files.writing import write_file
from workbench.text.model import counted

# "root" is the path or catalogue name that the user gave; "seen" lists what this run has met.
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
_UNMET = "FROM done WHERE document NOT IN (SELECT document FROM seen)"


def parts_of(folder: Path, table: str) -> list[Path]:
    """The files of one table, in order."""
    return sorted((folder / f"{table}.parquet").glob(f"part-{'[0-9]' * 7}.parquet"))


def _write(path: Path, table: Any) -> None:
    pq.write_table(table, packed := BytesIO())
    write_file(path, packed.getvalue())


def _valid(row: Row) -> Row:
    """Half a character, which a damaged file can hold, has no place in Parquet."""
    return {
        k: v.encode(errors="replace").decode() if isinstance(v, str) else v for k, v in row.items()
    }


def _done_as(rows: Rows) -> str:
    """A crash may be the machine's doing, so it gets no digest and is tried again."""
    [row] = rows["documents"]
    return "" if row.get("reason") == CRASHED else str(row["digest"])


class Ledger:
    """What has been done in a folder, and what this run has to say of it."""

    def __init__(self, folder: Path, database: sqlite3.Connection, version: str) -> None:
        self.folder, self.database, self._version = folder, database, version
        self.notices: list[str] = []
        self._redone = 0
        database.executescript(_TABLES)

    def one(self, query: str, *values: object) -> Any:
        """The first value that a query gives, or None."""
        row = self.database.execute(query, values).fetchone()
        return row and row[0]

    def fact(self, name: str) -> Any:
        """What ``note`` stored under a name, or None."""
        return json.loads(self.one("SELECT value FROM facts WHERE name = ?", name) or "null")

    def note(self, name: str, value: object) -> None:
        """Store a fact, and with it every change that is under way."""
        with self.database:
            self.database.execute("REPLACE INTO facts VALUES (?, ?)", (name, json.dumps(value)))

    def _path(self, table: str, part: int) -> Path:
        return self.folder / f"{table}.parquet" / f"part-{part:07}.parquet"

    def _parts(self) -> list[int]:
        return [part for (part,) in self.database.execute("SELECT DISTINCT part FROM done")]

    def _schema(self, table: str) -> Any:
        own, columns = SCHEMAS[table], self.fact("columns") if table == "documents" else None
        given = [(column_for(name), "string") for name in columns or []]
        return pa.schema([*own, *given], own.metadata)

    def _sweep(self) -> None:
        for table in SCHEMAS:
            for path in (self.folder / f"{table}.parquet").glob(".*.part"):
                path.unlink()
            for path in parts_of(self.folder, table):
                if not self.one("SELECT 1 FROM done WHERE part = ?", int(path.stem[5:])):
                    path.unlink()

    def mend(self) -> None:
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
        self.conform()
        if moving := self.fact("moving"):
            self.move(*moving)

    def conform(self, with_cells: bool = False) -> None:
        """Give every part today's columns, so that pandas can read them together."""
        self._sweep()
        for table in SCHEMAS:
            schema, is_copied = self._schema(table), with_cells and table == "documents"
            for part in self._parts():
                found = pq.read_schema(self._path(table, part))
                if not {*SCHEMAS[table]} <= {*found}:
                    with self.database:
                        self.database.execute("UPDATE done SET version = '' WHERE part = ?", [part])
                if is_copied or not found.equals(schema, check_metadata=True):
                    self._conform(table, part, schema)

    def _conform(self, table: str, part: int, schema: Any) -> None:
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
                row |= {column_for(name): cell for name, cell in held.items()}
        if not (new := pa.Table.from_pylist(rows, schema)).equals(old, check_metadata=True):
            _write(self._path(table, part), new)

    def move(self, root: str, new_root: str, new_name: str) -> None:
        """Give the documents of a root its new place and name. This is safe to do twice."""
        self.note("moving", [root, new_root, new_name])
        old = self.one("SELECT name FROM roots WHERE root = ?", root) + "/"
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
        self.note("moving", None)
        self.notices.append(f"The texts of {root} are now taken from {new_root}.")

    def _erase(self, names: Iterable[str]) -> None:
        """Take any rows of some documents out of the tables."""
        by_part = defaultdict(list)
        with self.database:
            for name in names:
                if part := self.one("SELECT part FROM done WHERE document = ?", name):
                    by_part[part].append(name)
                    self.database.execute("UPDATE done SET version = '' WHERE document = ?", [name])
        for part, own in by_part.items():
            for path in (self._path(table, part) for table in SCHEMAS):
                _write(path, pq.read_table(path).filter(~pc.field("document").isin(own)))

    def claim(self, document: Document, root: str) -> str | None:
        """The document's name in the tables, if it has yet to be analysed as it now is."""
        # A fault or a catalogue name has no content to be known by.
        digest, root = document.digest, storable(root)
        met = (digest if document.data else None, document.source, root)
        name = next(
            name
            for name in (document.name + (f" ({n})" if n > 1 else "") for n in count(1))
            if not self.one("SELECT 1 FROM done WHERE document = ? AND root != ?", name, root)
            and self.database.execute(
                "INSERT OR IGNORE INTO seen VALUES (?, ?, ?, ?)", (name, *met)
            ).rowcount
        )
        query = "UPDATE done SET source = ?1 WHERE document = ?2 AND source != ?1"
        self.database.execute(query, (document.source, name))
        made = self.one("SELECT version FROM done WHERE document = ? AND digest = ?", name, digest)
        self._redone += made not in (None, self._version)
        return None if made == self._version else name

    def record(self, results: Sequence[tuple[str, Rows]]) -> None:
        """Write some documents' rows as one part, in place of any that they had."""
        self._erase(name for name, _ in results)
        part = 1 + (self.one("SELECT max(part) FROM done") or 0)
        for table in reversed(SCHEMAS):
            rows = [_valid(row) | {"document": name} for name, own in results for row in own[table]]
            _write(self._path(table, part), pa.Table.from_pylist(rows, self._schema(table)))
        with self.database:
            self.database.executemany(
                "REPLACE INTO done SELECT document, ?2, ?3, seen.source, seen.root, ?4, cells "
                "FROM seen LEFT JOIN done USING (document) WHERE document = ?1",
                [(name, _done_as(own), part, self._version) for name, own in results],
            )

    def _successor(self, digest: str, source: str, is_read: bool) -> str | None:
        """The name under which this run met a document that it did not meet under the old one."""
        query = "SELECT document FROM seen WHERE digest = ?"
        if same := self.one(f"{query} AND source = ?", digest, source):
            return str(same)
        # A file that is one document may have been edited as well.
        query_by_source = "SELECT max(document), count(*), count(digest) FROM seen WHERE source = ?"
        name, *counts = self.database.execute(query_by_source, (source,)).fetchone()
        if counts == [1, 1] and not is_read:
            return str(name)
        has_left = is_read or not os.path.exists(source)
        return self.one(query, digest) if has_left else None

    def settle(self) -> None:
        """Drop the documents that have a new name or have left the folders read, and say so."""
        read = {root for (root,) in self.database.execute("SELECT root FROM given")}
        renamed, gone = [], []
        unmet = self.database.execute(f"SELECT document, digest, source, root, cells {_UNMET}")
        for name, digest, source, root, cells in unmet.fetchall():
            # An archive or folder that could not be opened may still hold it.
            above = map(str, PurePosixPath(name).parents)
            if any(self.one("SELECT 1 FROM seen WHERE document = ?", path) for path in above):
                continue
            if new := self._successor(digest, source, root in read):
                query = "UPDATE done SET cells = ? WHERE document = ? AND cells IS NULL"
                self.database.execute(query, (cells, new))
                renamed.append((name, new))
            elif root in read:
                gone.append(name)
        self._erase(dropped := [name for name, _ in renamed] + gone)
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
        if left := self.one(f"SELECT count(*) {_UNMET}"):
            self.notices.append(
                f"The tables also keep {counted(left, 'document')} of an earlier run, such as "
                f"{self.one(f'SELECT document {_UNMET}')!r}; name a new folder to leave such "
                "documents out."
            )

    def tell_of_versions(self) -> None:
        """Say which results are kept that this version did not make."""
        if old := self.one("SELECT count(*) FROM done WHERE version != ?", self._version):
            self.notices.append(
                f"Kept {counted(old, 'document')} as another version of Style Workbench analysed "
                "them, perhaps with empty columns; give their folders again to redo them."
            )
