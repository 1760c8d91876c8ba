"""The changes that a scholar makes to their reading. Each is saved at once."""

from collections.abc import Iterable
from pathlib import Path

from workbench.annotations.reading import Reading, Turn, as_items, from_items, place_of
from workbench.annotations.store import Items, Store
from workbench.errors import WorkbenchError
from workbench.text.model import Text


class ReadingFile(Store):
    """One reader's reading of one text."""

    def __init__(self, folder: Path, text: Text, reader: str) -> None:
        super().__init__(folder, "reading", text, reader)

    def reading(self) -> Reading:
        """The reading as it now stands."""
        return from_items(self.text, self.reader, self.items())

    def _free_place(self, items: Items, offset: int) -> int:
        place = place_of(self.text, offset)
        if place == 0:
            raise WorkbenchError("The first passage needs no boundary; choose a later word.")
        if str(place) in items:
            raise WorkbenchError("There is a boundary there already.")
        return place

    def add(self, offset: int) -> None:
        """Begin a new passage at a word."""
        self.change(
            lambda items: items.update(as_items(self.text, [Turn(self._free_place(items, offset))]))
        )

    def move(self, boundary: int, offset: int) -> None:
        """Move a boundary to a word, with its voice and note."""

        def edit(items: Items) -> None:
            turn = self._existing(items, boundary)._replace(offset=self._free_place(items, offset))
            del items[str(boundary)]
            items.update(as_items(self.text, [turn]))

        self.change(edit)

    def _existing(self, items: Items, boundary: int) -> Turn:
        if boundary == 0:
            raise WorkbenchError("Choose a boundary first, or a word after one.")
        if str(boundary) not in items:
            raise WorkbenchError("That boundary has been moved or deleted in another tab.")
        return from_items(self.text, self.reader, items).turn_at(boundary)

    def delete(self, boundary: int) -> None:
        """Join a passage to the one before."""
        self.change(lambda items: items.pop(str(self._existing(items, boundary).offset)))

    def describe(self, boundary: int, field: str, value: str) -> None:
        """Set a passage's voice, note or confidence. If another tab deleted it, it comes back."""

        def edit(items: Items) -> None:
            item = items.get(key := str(boundary)) or as_items(self.text, [Turn(boundary)])[key]
            items[key] = item | {field: value.strip()}

        self.change(edit)

    def rename(self, voice: str, name: str) -> None:
        """Give a voice another name in all its passages."""

        def edit(items: Items) -> None:
            own = {key: item for key, item in items.items() if item.get("voice") == voice}
            items.update({key: item | {"voice": name.strip()} for key, item in own.items()})

        self.change(edit)

    def take(self, turns: Iterable[Turn]) -> None:
        """Add the turns of a proposal or another reading. The scholar's own stay as they are."""
        new = as_items(self.text, turns)
        self.change(lambda items: items.update(new | items))

    def clear(self) -> None:
        """Start again from a blank reading."""
        self.change(dict.clear)
