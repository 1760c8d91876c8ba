"""The changes that a scholar makes to their reading. Each is saved at once."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from workbench.annotations.casting import merge_characters, rename_character, split_character
from workbench.annotations.file_format import CAST, NO_SWITCH, Items, placed
from workbench.annotations.importing import reading_in
from workbench.annotations.reading import (
    FIELDS,
    Boundary,
    Reading,
    as_items,
    boundary_in,
    cast_items,
    from_items,
    item_of,
    place_of,
)
from workbench.annotations.store import Store
from workbench.errors import WorkbenchError
from workbench.speakers.cast import Character
from workbench.text.segments import Segment


class ReadingFile(Store):
    """One reader's reading of one text."""

    kind, fields = "reading", FIELDS

    def read_from(self, path: Path) -> tuple[Items, Sequence[str]]:
        reading = reading_in(path, self.text)
        return as_items(reading), reading.notices

    def reading(self) -> Reading:
        """The reading as it now stands."""
        return from_items(self.text, self.reader, self.items())

    def _put(self, items: Items, boundary: Boundary) -> None:
        items.pop(f"{NO_SWITCH}{boundary.offset}", None)
        items[str(boundary.offset)] = item_of(self.text, boundary)

    def _free_place(self, items: Items, offset: int) -> int:
        place = place_of(self.text, offset)
        if place == 0:
            raise WorkbenchError("The first passage needs no boundary; choose a later word.")
        if str(place) in items:
            raise WorkbenchError("There is a boundary there already.")
        return place

    def _remove(self, items: Items, boundary: int) -> Boundary:
        """Take a boundary away, and remember that there is no switch there."""
        if boundary == 0 or str(boundary) not in items:
            raise WorkbenchError("Choose a boundary first, or a word after one.")
        items[f"{NO_SWITCH}{boundary}"] = item_of(self.text, Boundary(boundary))
        return boundary_in(str(boundary), items.pop(str(boundary)))

    def add(self, offset: int) -> None:
        """Begin a new passage at a word."""
        self.change(lambda items: self._put(items, Boundary(self._free_place(items, offset))))

    def move(self, boundary: int, offset: int) -> None:
        """Move a boundary to a word, with its voice and note."""

        def edit(items: Items) -> None:
            place = self._free_place(items, offset)
            self._put(items, self._remove(items, boundary)._replace(offset=place))

        self.change(edit)

    def delete(self, boundary: int) -> None:
        """Join a passage to the one before."""
        self.change(lambda items: self._remove(items, boundary))

    def deny(self, offset: int) -> None:
        """Say that there is no switch at a word, or take that back."""

        def edit(items: Items) -> None:
            place = place_of(self.text, offset)
            if str(place) in items or not place:
                self._remove(items, place)
            elif items.pop(f"{NO_SWITCH}{place}", None) is None:
                items[f"{NO_SWITCH}{place}"] = item_of(self.text, Boundary(place))

        self.change(edit)

    def describe(self, boundary: int, field: str, value: str) -> None:
        """Set a passage's voice, note or confidence."""

        def edit(items: Items) -> None:
            item = items.get(key := str(boundary)) or item_of(self.text, Boundary(boundary))
            items[key] = item | {field: value.strip()}

        self.change(edit)

    def rename(self, voice: str, name: str) -> None:
        """Give a voice another name in all its passages."""
        self._recast(voice, name.strip(), [])

    def _recast(self, voice: str, name: str, characters: Sequence[Character]) -> None:
        def edit(items: Items) -> None:
            own = {key: item for key, item in placed(items).items() if item.get("voice") == voice}
            items.update({key: item | {"voice": name} for key, item in own.items()})
            if (old := items.pop(CAST + voice, None)) and name:
                items.setdefault(CAST + name, old | {"aliases": [voice, *old["aliases"]]})
            items.update(cast_items(characters))

        self.change(edit)

    def merge(self, cast: Sequence[Character], name: str, into: str) -> None:
        """Say that two characters of a cast are one."""
        self._recast(name, into, [merge_characters(cast, name, into)])

    def split(self, cast: Sequence[Character], name: str, alias: str) -> None:
        """Say that one of a character's aliases is somebody else."""
        self._recast(name, name, split_character(cast, name, alias))

    def rename_character(self, cast: Sequence[Character], name: str, new: str) -> None:
        """Show a character by another name."""
        character = rename_character(cast, name, new)
        self._recast(name, character.name, [character])

    def name_speech(self, speech: Segment, name: str) -> None:
        """Say who speaks a speech."""
        if not name.strip():
            raise WorkbenchError("Choose or type the speaker's name first.")

        def edit(items: Items) -> None:
            start = place_of(self.text, speech.start)
            held = boundary_in(str(start), items.get(str(start), {}))
            self._put(items, held._replace(voice=name.strip()))
            end = place_of(self.text, speech.end)
            if end >= speech.end and str(end) not in items:
                self._put(items, Boundary(end))

        self.change(edit)

    def propose(self, boundaries: Iterable[Boundary]) -> None:
        """Add the boundaries that were found, but where the scholar has said yes or no already."""

        def edit(items: Items) -> None:
            for boundary in filter(any, boundaries):
                if items.keys().isdisjoint([str(boundary.offset), f"{NO_SWITCH}{boundary.offset}"]):
                    self._put(items, boundary)

        self.change(edit)

    def settle(self, key: str, offset: int) -> None:
        """Put a boundary that waits in its rival's place, or else at a word."""

        def edit(items: Items) -> None:
            item = items.pop(key)
            at = int(item["rival_of"]) if item["rival_of"] else place_of(self.text, offset)
            said = {name: item[name] for name in self.fields if item.get(name)}
            there = items.get(str(at), {})
            if not item["rival_of"] and any(there.get(n) not in (None, "", said[n]) for n in said):
                raise WorkbenchError(
                    "Another of your boundaries is there; move or delete it first."
                )
            self._put(items, boundary_in(str(at), there | said))

        self.change(edit)

    def clear(self) -> None:
        """Start again from a blank reading."""
        self.change(dict.clear)
