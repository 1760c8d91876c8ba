"""The folder of a corpus run: the tables in parts, and a ledger of which parts are whole.

A part counts only once the ledger lists it, so a run may be killed at any moment. The ledger is an
SQLite file, so that memory does not grow with the number of documents.
"""

import hashlib
import json
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from io import BytesIO
from itertools import count
from pathlib import Path, PurePosixPath
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from filelock import FileLock, Timeout

from workbench.corpus.metadata import Metadata
from workbench.corpus.rows import SCHEMAS, VERSION, Row, Rows
from workbench.datasets.documents import LEDGER, Document
from workbench.errors import WorkbenchError
from workbench.files import write_file

_TABLES = """
CREATE TABLE IF NOT EXISTS facts (name TEXT PRIMARY KEY, value TEXT);
CREATE TABLE IF NOT EXISTS done (document TEXT PRIMARY KEY, digest TEXT, part INTEGER);
CREATE INDEX IF NOT EXISTS by_part ON done (part);
CREATE TEMPORARY TABLE seen (document TEXT PRIMARY KEY);
"""


def parts_of(folder: Path, table: str) -> list[Path]:
    """The files of one table, in order."""
    return sorted((folder / f"{table}.parquet").glob("part-*.parquet"))


def _write(path: Path, table: Any) -> None:
    pq.write_table(table, packed := BytesIO())
    write_file(path, packed.getvalue())


def _valid(row: Row) -> Row:
    """Half a character, which a damaged file can hold, has no place in Parquet."""
    return {
        k: v.encode(errors="replace").decode() if isinstance(v, str) else v for k, v in row.items()
    }


class Ledger:
    """What has been done. Make one with ``opened``."""

    def __init__(self, folder: Path, database: sqlite3.Connection, metadata: Metadata) -> None:
        self._folder, self._database, self._metadata = folder, database, metadata
        self._given: set[str] = set()

    def _one(self, query: str, *values: object) -> Any:
        row = self._database.execute(query, values).fetchone()
        return row and row[0]

    def _path(self, table: str, part: int) -> Path:
        return self._folder / f"{table}.parquet" / f"part-{part:07}.parquet"

    def _set(self, name: str, value: str) -> None:
        with self._database:
            self._database.execute("REPLACE INTO facts VALUES (?, ?)", (name, value))

    def require_settings(self, settings: Mapping[str, Any]) -> None:
        """Record the settings, or refuse them if work was done with others."""
        now = json.loads(json.dumps({"format": VERSION, **settings}))
        if self._one("SELECT 1 FROM done"):
            before = json.loads(self._one("SELECT value FROM facts WHERE name = 'settings'"))
            for name in before | now:
                if before.get(name) != now.get(name):
                    was, wanted = (made.get(name, "the default") for made in (before, now))
                    raise WorkbenchError(
                        f"{self._folder} was made with other settings ({name}: {was}, not "
                        f"{wanted}); give the same settings, or another folder."
                    )
        self._set("settings", json.dumps(now))
        write_file(self._folder / "settings.json", json.dumps(now, indent=1) + "\n")

    def mend(self) -> None:
        """Drop any part that was cut short or lost, and bring the metadata up to date."""
        for (part,) in self._database.execute("SELECT DISTINCT part FROM done").fetchall():
            if not all(self._path(table, part).exists() for table in SCHEMAS):
                with self._database:
                    self._database.execute("DELETE FROM done WHERE part = ?", (part,))
        for table in SCHEMAS:
            for path in (self._folder / f"{table}.parquet").glob(".*.part"):
                path.unlink()
            for path in parts_of(self._folder, table):
                if not self._one("SELECT 1 FROM done WHERE part = ?", int(path.stem[5:])):
                    path.unlink()
        digest = hashlib.sha256(json.dumps(self._metadata.rows).encode()).hexdigest()
        if self._one("SELECT value FROM facts WHERE name = 'metadata'") != digest:
            self._set("metadata", "")
            for path in parts_of(self._folder, "documents"):
                _write(path, self._described(pq.read_table(path).to_pylist()))
            self._set("metadata", digest)

    def _described(self, rows: Sequence[Row]) -> Any:
        own = SCHEMAS["documents"]
        schema = pa.schema(
            [*own, *((name, "string") for name in self._metadata.columns)], own.metadata
        )
        return pa.Table.from_pylist(
            [row | self._metadata.of(row["document"]) for row in rows], schema
        )

    def _forget(self, part: int, names: list[str]) -> None:
        rows = [(name,) for name in names]
        with self._database:
            self._database.executemany("UPDATE done SET digest = 'stale' WHERE document = ?", rows)
        for path in (self._path(table, part) for table in SCHEMAS):
            _write(path, pq.read_table(path).filter(~pc.field("document").isin(names)))
        with self._database:
            self._database.executemany("DELETE FROM done WHERE document = ?", rows)

    def claim(self, document: Document) -> str | None:
        """The document's name in the tables, if it has yet to be analysed as it now is."""
        names = (document.name + (f" ({n})" if n > 1 else "") for n in count(1))
        inserted = "INSERT OR IGNORE INTO seen VALUES (?)"
        name = next(name for name in names if self._database.execute(inserted, (name,)).rowcount)
        digest = self._one("SELECT digest FROM done WHERE document = ?", name)
        self._metadata.of(name)
        self._given.add(name.partition("/")[0])
        if digest == document.digest:
            return None
        if digest:
            self._forget(self._one("SELECT part FROM done WHERE document = ?", name), [name])
        return name

    def record(self, results: Sequence[tuple[str, Rows]]) -> None:
        """Write some documents' rows as one part."""
        part = 1 + (self._one("SELECT max(part) FROM done") or 0)
        for table in reversed(SCHEMAS):
            rows = [_valid(row) | {"document": name} for name, own in results for row in own[table]]
            is_main = table == "documents"
            packed = (
                self._described(rows) if is_main else pa.Table.from_pylist(rows, SCHEMAS[table])
            )
            _write(self._path(table, part), packed)
        entries = [(name, own["documents"][0]["digest"], part) for name, own in results]
        with self._database:
            self._database.executemany("INSERT INTO done VALUES (?, ?, ?)", entries)

    def _has_gone(self, name: str) -> bool:
        """Whether its folder was read without meeting it. A failed archive may still hold it."""
        above = map(str, PurePosixPath(name).parents)
        is_unread = any(self._one("SELECT 1 FROM seen WHERE document = ?", path) for path in above)
        return name.partition("/")[0] in self._given and not is_unread

    def drop_removed(self) -> int:
        """Forget the documents that have left the folders of this run, and count them."""
        unmet, dropped = "FROM done WHERE document NOT IN seen", 0
        for (part,) in self._database.execute(f"SELECT DISTINCT part {unmet}").fetchall():
            rows = self._database.execute(f"SELECT document {unmet} AND part = ?", (part,))
            if gone := [name for (name,) in rows.fetchall() if self._has_gone(name)]:
                self._forget(part, gone)
                dropped += len(gone)
        return dropped

    def left_over(self) -> int:
        """How many documents of an earlier run this one has not met."""
        return int(self._one("SELECT count(*) FROM done WHERE document NOT IN seen"))


@contextmanager
def opened(folder: Path, settings: Mapping[str, Any], metadata: Metadata) -> Iterator[Ledger]:
    """The ledger of a folder, which no other run may use meanwhile."""
    try:
        if not (folder / LEDGER).exists() and any(
            (folder / f"{t}.parquet").exists() for t in SCHEMAS
        ):
            raise WorkbenchError(f"{folder} has tables but no {LEDGER}; name another folder.")
        folder.mkdir(parents=True, exist_ok=True)
        with (
            FileLock(folder / ".lock", timeout=2),
            closing(sqlite3.connect(folder / LEDGER)) as database,
        ):
            database.executescript(_TABLES)
            ledger = Ledger(folder, database, metadata)
            ledger.require_settings(settings)
            ledger.mend()
            yield ledger
    except Timeout:
        raise WorkbenchError(f"Another run is writing to {folder}; wait for it to end.") from None
    except (OSError, sqlite3.Error, pa.ArrowInvalid) as error:
        cause = getattr(error, "strerror", None) or error
        raise WorkbenchError(f"{folder} cannot be used: {cause}.") from None
