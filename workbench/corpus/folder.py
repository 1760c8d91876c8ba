"""Open the folder of a corpus, whichever release made it."""

import json
import os
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Any
from urllib.parse import quote

import pyarrow as pa
import pyarrow.parquet as pq

from workbench.corpus.ledger import Ledger, table_files
from workbench.corpus.rows import SCHEMAS, VERSION
from workbench.corpus.summary import document_notices
from workbench.datasets.documents import LEDGER, Document
from workbench.display.outputs import write_set
from workbench.errors import WorkbenchError
from workbench.files.locking import locked

_FACTS = "SELECT name, value FROM facts WHERE name IN ('settings', 'place', 'summary')"
_OWN_COLUMNS_OF_FORMAT_1 = 20
_ENDING_OF_FORMAT_1 = [b"</footer>", b"</main>", b"</body>", b"</html>"]


def _connect(path: Path, is_locked: bool) -> sqlite3.Connection:
    """Open a database, even on a disk where SQLite can take no lock of its own."""
    try:
        with closing(sqlite3.connect(path, timeout=0.5)) as trial:
            trial.execute("SELECT 1 FROM sqlite_master")
    except sqlite3.OperationalError:
        option = "nolock" if is_locked else "immutable"
        return sqlite3.connect(f"file:{quote(os.fsencode(path), '')}?{option}=1", uri=True)
    return sqlite3.connect(path)


@contextmanager
def _opened(folder: Path, *, is_locked: bool = False) -> Iterator[tuple[sqlite3.Connection, Any]]:
    """The ledger's database and its facts. Without the folder's lock, only read them."""
    with ExitStack() as opened:
        try:
            database = opened.enter_context(closing(_connect(folder / LEDGER, is_locked)))
            is_begun = database.execute("SELECT 1 FROM sqlite_master").fetchall()
            facts = database.execute(_FACTS).fetchall() if is_begun else []
        except sqlite3.Error:
            raise WorkbenchError(
                f"{folder / LEDGER} is damaged or not a corpus's ledger; name another folder."
            ) from None
        yield database, {name: json.loads(value) for name, value in facts}


def stored_facts(folder: Path) -> dict[str, Any]:
    """What the last run in a folder noted: its "settings", "place" and "summary"."""
    if not os.path.exists(folder / LEDGER):
        return {}
    with _opened(folder) as (_, facts):
        return dict(facts)


def _as_json(settings: Mapping[str, Any]) -> str:
    return json.dumps(settings, indent=1) + "\n"


def _source_and_root(row: Mapping[str, Any], folder: Path) -> tuple[str, str, str]:
    """From a document's row in format 1: its source, its root and the root's name."""
    name, source = row["document"].partition("/")[0], row["source"]
    is_of_the_catalogue = (source, row["digest"]) == (name, Document(name, name).digest)
    if is_of_the_catalogue:
        return source, source, name
    file = Path(os.path.normpath(folder.resolve().parent / source))
    # Within an archive a name is deeper than its file, so the root is sought by its name.
    above = [file, *file.parents][: row["document"].count("/") + 1]
    root = next((path for path in reversed(above) if path.name == name), file)
    return str(file), str(root), root.name


def _upgrade_format_1(ledger: Ledger, before: Mapping[str, Any]) -> None:
    """Add roots to the ledger, and the sources and metadata that only the tables held."""
    folder, execute = ledger.folder, ledger.database.execute
    # Format 1 had no record of its files, so there is no telling whether the page was edited.
    page, aside = folder / "summary.html", folder / f"summary-{before.get('version')}.html"
    is_ours = page.is_file() and page.read_bytes().split()[-4:] == _ENDING_OF_FORMAT_1
    if is_ours and not aside.exists():
        page.rename(aside)
        ledger.notices.append(f"The earlier summary is kept as {aside.name}.")
    settings = folder / "settings.json"
    if settings.is_file() and settings.read_bytes() == _as_json(before).encode():
        settings.unlink()
    execute("BEGIN")
    for column in ("source", "root", "version", "cells"):
        execute(f"ALTER TABLE done ADD COLUMN {column} TEXT")
    columns: list[str] = []
    for path in table_files(folder, "documents"):
        if not ledger.query_value("SELECT 1 FROM done WHERE part = ?", int(path.stem[5:])):
            continue
        table = pq.read_table(path)
        columns = table.column_names[_OWN_COLUMNS_OF_FORMAT_1:]
        for row in table.to_pylist():
            source, root, name = _source_and_root(row, folder)
            cells = {column: row[column] for column in columns if row[column]}
            execute("INSERT OR IGNORE INTO roots VALUES (?, ?)", (root, name))
            stored_cells = json.dumps(cells) if cells else None
            execute(
                "UPDATE done SET source = ?, root = ?, version = ?, cells = ? WHERE document = ?",
                (source, root, before["version"], stored_cells, row["document"]),
            )
    ledger.store_fact("columns", columns)


def _require_same_settings(folder: Path, before: Mapping[str, Any], now: Mapping[str, Any]) -> None:
    for name in {**before, **now}:
        if name not in ("format", "version") and before.get(name) != now.get(name):
            was, wanted = (made.get(name, "the default") for made in (before, now))
            raise WorkbenchError(
                f"{folder} was made with other settings ({name}: {was}, not {wanted}); "
                "give the same settings, or another folder."
            )


def finished_run(folder: Path, settings: Mapping[str, Any]) -> tuple[list[str], Path] | None:
    """The notices and summary of a folder that needs no mending. Nothing is written."""
    if not os.path.exists(folder / LEDGER):
        return None
    with suppress(OSError, sqlite3.Error, pa.ArrowInvalid), _opened(folder) as (database, facts):
        before, summary = facts.get("settings", {}), folder / facts.get("summary", "summary.html")
        if before.get("format") == VERSION and summary.parent == folder and summary.is_file():
            _require_same_settings(folder, before, json.loads(json.dumps(settings)))
            if (ledger := Ledger(folder, database, settings["version"])).is_sound():
                ledger.report_outdated_rows()
                return ledger.notices + document_notices(folder), summary
    return None


@contextmanager
def open_ledger(folder: Path, settings: Mapping[str, Any]) -> Iterator[Ledger]:
    """The ledger of a folder, which no other run may use meanwhile."""
    now = json.loads(json.dumps({"format": VERSION, **settings})) | {"format": VERSION}
    try:
        if not (folder / LEDGER).exists() and any(
            (folder / f"{t}.parquet").exists() for t in SCHEMAS
        ):
            raise WorkbenchError(f"{folder} has tables but no {LEDGER}; name another folder.")
        folder.mkdir(parents=True, exist_ok=True)
        # SQLite would make a file that nobody else in a shared folder may write.
        with suppress(FileExistsError):
            (folder / LEDGER).touch(exist_ok=False)
        with locked(folder / ".lock", 2), _opened(folder, is_locked=True) as (database, facts):
            if (before := facts.get("settings", {})).get("format", 0) > VERSION:
                raise WorkbenchError(f"A later Style Workbench made {folder}; upgrade to open it.")
            ledger = Ledger(folder, database, now["version"])
            if ledger.query_value("SELECT 1 FROM done"):
                _require_same_settings(folder, before, now)
            if not ledger.query_value(
                "SELECT 1 FROM pragma_table_info('done') WHERE name = 'root'"
            ):
                _upgrade_format_1(ledger, before)
            ledger.store_fact("settings", now)
            ledger.store_fact("summary", "")
            written = write_set(folder, {"settings{}.json": _as_json(now)}, ["settings"])
            ledger.notices += written.notices
            ledger.repair()
            yield ledger
    except (OSError, sqlite3.Error, pa.ArrowInvalid) as error:
        cause = getattr(error, "strerror", None) or error
        raise WorkbenchError(f"{folder} cannot be used: {cause}.") from None
