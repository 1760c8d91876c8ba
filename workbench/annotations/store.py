"""One reader's work on one text, in a file that every change rewrites whole, under a lock.

A change is made to what its tab last saw, and then merged with what the file holds by now.
"""

import os
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import takewhile
from pathlib import Path
from typing import ClassVar

from workbench.annotations.earlier import TextAlignment, digest_of
from workbench.annotations.file_format import (
    FREE_INDIRECT,
    NAMESAKE,
    TELLER,
    Item,
    Items,
    identity,
    load,
    placed,
    serialised,
    waiting,
)
from workbench.errors import WorkbenchError
from workbench.files.locking import locked
from workbench.files.writing import file_stem, write_file
from workbench.text.model import Text

DEFAULT_READER = "me"
_MOST_UNDONE, _PATIENCE = 100, 10
_DIFFERENT = "different from yours, and kept under “Needs you”"


class ConflictError(WorkbenchError):
    """Another tab has changed what an edit was meant for."""


def _merge_item(seen: Item | None, ours: Item | None, theirs: Item | None) -> Item | None:
    """Our version of an item with the other tab's changes, if the two touch different fields."""
    if theirs == seen or (ours is not None and theirs == ours):
        return ours
    if ours is None or theirs is None:
        raise ConflictError
    base = seen or dict.fromkeys(ours, "")
    changed = {name: value for name, value in ours.items() if value != base.get(name)}
    if any(theirs.get(name) not in (base.get(name), value) for name, value in changed.items()):
        raise ConflictError
    return theirs | changed


class Store(ABC):
    """The file, in a folder, of one kind of work. It is created by the first change.

    Until then it shows the reader's work on any other version of the text, carried over.
    ``fields`` are what the scholar says of an item. ``try_out`` is given the items as a change
    would leave them, and the change is not saved if it raises an error.
    """

    kind: ClassVar[str]
    fields: ClassVar[tuple[str, ...]]

    def __init__(self, folder: Path, text: Text, reader: str) -> None:
        self.text, self.reader, self.notice = text, reader, ""
        self.try_out: Callable[[Items], object] = lambda items: None
        stem = file_stem(reader)
        # Two names may share a stem, as "Ann B." and "Ann-B" do.
        stem += "" if stem == reader.lower().replace(" ", "-") else f"-{digest_of(reader)[:4]}"
        ending, digest = f".{stem}.{self.kind}.json", identity(text)["sha256"][:8]
        own = sorted(folder.glob(f"*{ending}"), key=os.path.getmtime, reverse=True)
        renamed = (path for path in own if path.name.endswith(f".{digest}{ending}"))
        self.path = next(renamed, folder / f"{file_stem(text.title)}.{digest}{ending}")
        self.newer = next(filter(self._is_related, takewhile(self.path.__ne__, own)), None)
        self._seen: Items | None = None
        self._first: Items = {}
        self._undone: list[Item] = []
        if self.newer and not self.path.exists():
            self._first, said = self.read_from(self.newer)
            self.notice, self.newer = " ".join([*said, "That file is kept as it was."]), None

    def _is_related(self, path: Path) -> bool:
        with suppress(WorkbenchError):
            stored = load(path, self.kind)
            alignment = TextAlignment(stored["text"], self.text)
            if stored["items"] and alignment.is_of_one_work(or_a_part=False):
                return any(self.read_from(path))
        return False

    @abstractmethod
    def read_from(self, path: Path) -> tuple[Items, Sequence[str]]:
        """The work in any file, placed in this text, and what to say of that."""

    def clashes(self, own: Items, incoming: Items) -> set[str]:
        """The keys of the incoming items that say something else of words that are marked."""
        return set()

    def _stored(self) -> tuple[Items, list[Item]]:
        if not self.path.exists():
            return dict(self._first), []
        stored = load(self.path, self.kind)
        if stored["text"]["sha256"] != identity(self.text)["sha256"]:
            raise WorkbenchError(f"{self.path} is of another text than its name says; import it.")
        return stored["items"], stored["undo"]

    def current(self) -> Items:
        """What the file holds now."""
        return self._stored()[0]

    def items(self) -> Items:
        """The same, to be shown: the next edit is taken to be meant for these."""
        self._seen = self.current()
        return self._seen

    def _rewrite(self, update: Callable[[Items, list[Item]], tuple[Items, list[Item]]]) -> None:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with locked(self.path.with_name(f".{self.path.name}.lock"), _PATIENCE):
                items, undo = update(*self._stored())
                content = serialised(self.kind, self.text, self.reader, items, undo[-_MOST_UNDONE:])
                write_file(self.path, content)
        except OSError as error:
            raise WorkbenchError(f"{self.path} cannot be written: {error.strerror}.") from None
        self._seen = items

    def change(self, edit: Callable[[Items], object]) -> None:
        """Apply an edit, which replaces or removes items and alters none in place."""
        seen = self.items() if self._seen is None else self._seen
        edit(ours := dict(seen))
        touched, contested = [key for key in seen | ours if seen.get(key) != ours.get(key)], []

        def update(now: Items, undo: list[Item]) -> tuple[Items, list[Item]]:
            changes: dict[str, Item | None] = {}
            for key in touched:
                try:
                    changes[key] = _merge_item(seen.get(key), ours.get(key), now.get(key))
                except ConflictError:
                    contested.append(key)
            if contested:
                rivals = [
                    waiting(item, key) for key, item in placed(ours).items() if key in contested
                ]
                changes = {key: item for rival in rivals for key, item in rival.items()}
            step = {key: now.get(key) for key in changes if now.get(key) != changes[key]}
            items = {key: item for key, item in (now | changes).items() if item is not None}
            return items, [*undo, step] if step else undo

        if touched:
            self.try_out(ours)
            self._rewrite(update)
            self._undone = []
        if contested:
            is_kept = any(key in placed(ours) for key in contested)
            raise ConflictError(
                "Another tab had changed that, and you now see its version. "
                + ("Yours is kept under “Needs you”." if is_kept else "Nothing was changed here.")
            )

    def undo(self) -> list[str]:
        """Take back the last change, even one made before a restart, and give its keys."""
        seen, undone = self._seen, Item()

        def update(now: Items, undo: list[Item]) -> tuple[Items, list[Item]]:
            if not undo:
                raise WorkbenchError("There is nothing to undo.")
            undone.update({key: now.get(key) for key in undo[-1]})
            if seen is not None and any(now.get(key) != seen.get(key) for key in undone):
                raise ConflictError(
                    "The last change is another tab's. You now see it; undo again to take it back."
                )
            return {k: item for k, item in (now | undo[-1]).items() if item is not None}, undo[:-1]

        self._rewrite(update)
        self._undone.append(undone)
        return list(undone)

    def redo(self) -> None:
        """Make again the change that was last undone, if nothing has been changed here since."""
        if not self._undone:
            raise WorkbenchError("There is nothing to redo.")
        *earlier, step = self._undone

        def edit(items: Items) -> None:
            items.update(step)
            for key in (key for key in step if step[key] is None):
                del items[key]

        self.change(edit)
        self._undone = earlier

    def take(self, path: Path) -> str:
        """Add the work in a file, and say what came of it. The scholar's own is never replaced."""
        (incoming, notices), tally = self.read_from(path), Counter[str]()

        def edit(items: Items) -> None:
            clashing = self.clashes(items, incoming)
            for key, item in incoming.items():
                if key in clashing:
                    items.update(waiting(item, key))
                    tally[_DIFFERENT] += 1
                    continue
                own = items.setdefault(key, item)
                said = {name: item[name] for name in self.fields if item.get(name)}
                items[key] = own | {name: said[name] for name in said if not own.get(name)}
                if any(items[key][name] != value for name, value in said.items()):
                    items.update(waiting(item, key))
                    tally[_DIFFERENT] += 1
                elif key in placed({key: item}) or key[0] in (TELLER, NAMESAKE, FREE_INDIRECT):
                    is_same = own is not item and items[key] == own
                    tally["as you had" if is_same else "new" if own is item else "filled in"] += 1

        self.items()
        self.change(edit)
        outcome = "; ".join(f"{count:,} {what}" for what, count in tally.items()) or "nothing"
        return " ".join([f"From {path.name}: {outcome}.", *notices])

    def discard(self, key: str) -> None:
        """Drop an item, such as one that waits."""
        self.change(lambda items: items.pop(key, None))
