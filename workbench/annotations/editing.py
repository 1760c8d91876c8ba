"""The changes that a scholar makes to their reading. Each is saved at once."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

from workbench.annotations.applying import names_by_cast
from workbench.annotations.file_format import CAST, FITTED, NO_SWITCH, Items, placed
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
    without_cast,
)
from workbench.annotations.store import Store
from workbench.errors import WorkbenchError
from workbench.speakers.cast import Character
from workbench.speakers.relabelling import Relabelling
from workbench.text.segments import Segment


def _described(boundary: Boundary, field: str, value: str) -> Boundary:
    if field == "voice":
        return boundary._replace(voice=" ".join(value.split()), known_as=())
    said: dict[str, Any] = {field: value.strip()}
    return boundary._replace(**said)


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
            held = boundary_in(str(boundary), items.get(str(boundary), {}))
            self._put(items, _described(held, field, value))

        self.change(edit)

    def rename(self, voice: str, name: str) -> None:
        """Give a voice another name in all its passages."""

        def edit(items: Items) -> None:
            for key, item in placed(items).items():
                if item.get("voice") == voice:
                    self._put(items, _described(boundary_in(key, item), "voice", name))

        self.change(edit)

    def recast(
        self, found: Sequence[Character], correct: Callable[[Relabelling], list[Character]]
    ) -> None:
        """Correct the cast of some speakers who were found. Named passages follow their speaker."""

        def edit(items: Items) -> None:
            before = Relabelling(without_cast(items)[1], found)
            after = Relabelling(correct(before), found)
            for character in before.own:
                del items[CAST + character.name]
            items.update(cast_items(after.own))
            names_before, names_after = names_by_cast(before.own), names_by_cast(after.own)
            for key, item in placed(items).items():
                boundary = boundary_in(key, item)
                known_as = names_before(boundary)
                if (shown := after.name(known_as[0])) != before.name(known_as[0]):
                    items[key] = item | {"voice": shown, "known_as": list(known_as)}
                elif names_after(boundary) != known_as:
                    items[key] = item | {"known_as": list(known_as)}

        self.change(edit)

    def fit(self, is_on: bool) -> None:
        """Let the voices that are found follow this reading, or not."""
        self.change(
            lambda items: items.setdefault(FITTED, {}) if is_on else items.pop(FITTED, None)
        )

    def name_speech(self, speech: Segment, name: str) -> None:
        """Say who speaks a speech, and fit the rest to that."""
        if not name.strip():
            raise WorkbenchError("Choose or type the speaker's name first.")

        def edit(items: Items) -> None:
            start = place_of(self.text, speech.start)
            held = boundary_in(str(start), items.get(str(start), {}))
            self._put(items, _described(held, "voice", name))
            items[FITTED] = {}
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
            there = {k: v for k, v in items.get(str(at), {}).items() if k != "known_as"}
            if not item["rival_of"] and any(there.get(n) not in (None, "", said[n]) for n in said):
                raise WorkbenchError(
                    "Another of your boundaries is there; move or delete it first."
                )
            self._put(items, boundary_in(str(at), there | said))

        self.change(edit)

    def clear(self) -> None:
        """Start again from a blank reading."""
        self.change(dict.clear)
