"""One reader's work on one text, in a JSON file that every change rewrites whole.

A change is made to what the file holds at that moment, under a lock, so two tabs lose nothing.
"""

import hashlib
import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from workbench.errors import WorkbenchError
from workbench.files import file_stem, write_file
from workbench.readers.file_kinds import file_string
from workbench.text.model import Text

Items = dict[str, dict[str, Any]]
VERSION = 1
KINDS = ("reading", "labels")
_MOST_UNDONE, _PATIENCE = 100, 10


@lru_cache(maxsize=4)
def identity(text: Text) -> dict[str, Any]:
    """What a file records of its text."""
    digest = hashlib.sha256(text.string.encode(errors="replace")).hexdigest()
    return {"title": text.title, "sha256": digest, "characters": len(text.string)}


def document(kind: str, text: Text, reader: str, items: Items) -> dict[str, Any]:
    """A "reading" or some "labels", as stored."""
    head = {"format": f"style-workbench-{kind}", "version": VERSION, "reader": reader}
    return {**head, "text": identity(text), "items": items, "undo": []}


def _is_whole(stored: dict[str, Any]) -> bool:
    shapes = {"version": int, "reader": str, "text": dict, "items": dict, "undo": list}
    return (
        all(isinstance(stored.get(key), shape) for key, shape in shapes.items())
        and {"title", "sha256"} <= stored["text"].keys()
        and all(isinstance(item, dict) for item in [*stored["items"].values(), *stored["undo"]])
    )


def load(path: Path, kind: str | None = None, text: Text | None = None) -> dict[str, Any]:
    """A stored file, if it is whole, of that kind and about that text."""
    try:
        stored = json.loads(file_string(path))
    except (json.JSONDecodeError, RecursionError):
        raise WorkbenchError(f"{path} is damaged, and was left as it is; move it away.") from None
    found = str(stored.get("format")) if isinstance(stored, dict) else ""
    if found not in [f"style-workbench-{name}" for name in ([kind] if kind else KINDS)]:
        raise WorkbenchError(f"{path} holds no saved {kind or 'reading or labels'}.")
    if isinstance(stored.get("version"), int) and stored["version"] > VERSION:
        raise WorkbenchError(f"{path} was saved by a later Style Workbench; upgrade to open it.")
    if not _is_whole(stored):
        raise WorkbenchError(f"{path} is damaged, and was left as it is; move it away.")
    if text is not None and stored["text"]["sha256"] != identity(text)["sha256"]:
        raise WorkbenchError(
            f"{path} was made on another text, or on {stored['text']['title']!r} before it "
            "changed, so its places would be wrong here; open it with that text."
        )
    whole: dict[str, Any] = stored
    return whole


def _short_digest(string: str) -> str:
    return hashlib.sha256(string.encode(errors="replace")).hexdigest()[:4]


class Store:
    """The file, in a folder, of one kind of work. It is created by the first change."""

    def __init__(self, folder: Path, kind: str, text: Text, reader: str) -> None:
        self.kind, self.text, self.reader = kind, text, reader
        stem = file_stem(reader)
        # Two names may share a stem, as "Ann B." and "Ann-B" do.
        stem += "" if stem == reader.lower().replace(" ", "-") else f"-{_short_digest(reader)}"
        self._ending, self._title = f".{stem}.{kind}.json", file_stem(text.title)
        digest = identity(text)["sha256"][:8]
        renamed = sorted(folder.glob(f"*.{digest}{self._ending}"))
        self.path = renamed[0] if renamed else folder / f"{self._title}.{digest}{self._ending}"

    def earlier(self) -> list[Path]:
        """This reader's files for texts of the same title but other words."""
        found = self.path.parent.glob(f"{self._title}.*{self._ending}")
        return sorted(path for path in found if path != self.path)

    def _stored(self) -> dict[str, Any]:
        if self.path.exists():
            return load(self.path, self.kind, self.text)
        return document(self.kind, self.text, self.reader, {})

    def items(self) -> Items:
        """What the file holds now."""
        items: Items = self._stored()["items"]
        return items

    @contextmanager
    def _rewritten(self) -> Iterator[dict[str, Any]]:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(self.path.with_name(f".{self.path.name}.lock"), timeout=_PATIENCE):
                yield (stored := self._stored())
                write_file(self.path, json.dumps(stored) + "\n")
        except Timeout:
            raise WorkbenchError(f"Another program holds {self.path}; try again.") from None
        except OSError as error:
            raise WorkbenchError(f"{self.path} cannot be written: {error.strerror}.") from None

    def change(self, edit: Callable[[Items], object]) -> None:
        """Apply an edit, which replaces or removes items and alters none in place."""
        with self._rewritten() as stored:
            before, items = dict(stored["items"]), stored["items"]
            edit(items)
            keys = [key for key in before | items if before.get(key) != items.get(key)]
            if keys:
                steps = [*stored["undo"], {key: before.get(key) for key in keys}]
                stored["undo"] = steps[-_MOST_UNDONE:]

    def undo(self) -> None:
        """Take back the last change, even one made before a restart."""
        with self._rewritten() as stored:
            if not stored["undo"]:
                raise WorkbenchError("There is nothing to undo.")
            restored = stored["items"] | stored["undo"].pop()
            stored["items"] = {key: item for key, item in restored.items() if item is not None}
