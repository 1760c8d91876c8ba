"""A scholar's table of what they know about each document, such as its author and date."""

import unicodedata
from pathlib import PurePosixPath

from workbench.corpus.rows import SCHEMAS
from workbench.errors import WorkbenchError
from workbench.files import PathLike
from workbench.readers.spreadsheets import column_name, read_records, read_rows

_KEYS = ("file", "filename", "file_name", "document", "path", "docno", "id", "name")


def _plain(name: str) -> str:
    return unicodedata.normalize("NFC", name).replace("\\", "/").removeprefix("./").casefold()


class Metadata:
    """Rows by file name. The name may have folders before it, and may lack its ending."""

    def __init__(self, path: PathLike | None) -> None:
        self.columns: list[str] = []
        self.rows: dict[str, dict[str, str]] = {}
        self.unused: set[str] = set()
        if path is None:
            return
        headings = [[column_name(cell) for cell in row.cells] for row in read_rows(path)[:10]]
        key = next((key for names in headings for key in _KEYS if key in names), "file")
        for place, record in read_records(path, [key]):
            name = _plain(record.pop(key))
            row = {
                f"given_{column}" if column in SCHEMAS["documents"].names else column: cell
                for column, cell in record.items()
                if column
            }
            if self.rows.setdefault(name, row) != row:
                raise WorkbenchError(f"{place} describes {name!r} a second time; keep one row.")
            self.columns = list(row)
        self.unused = set(self.rows)

    def of(self, document: str) -> dict[str, str | None]:
        """The cells of the row that names a document most fully."""
        parts = PurePosixPath(_plain(document)).parts
        tails = ["/".join(parts[start:]) for start in range(len(parts))]
        names = [
            name for tail in tails for name in (tail, tail.rpartition(".")[0]) if name in self.rows
        ]
        self.unused.difference_update(names[:1])
        return {
            column: (self.rows[names[0]][column] or None) if names else None
            for column in self.columns
        }
