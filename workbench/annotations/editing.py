"""The changes that a scholar makes to their reading. Each is saved at once."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

from workbench.annotations.applying import names_by_cast
from workbench.annotations.casting import require_a_name, with_cast, with_namesake
from workbench.annotations.file_format import (
    CAST,
    FITTED,
    FREE_INDIRECT,
    NAMESAKE,
    NO_SWITCH,
    TELLER,
    Items,
    placed,
    section,
)
from workbench.annotations.importing import reading_in
from workbench.annotations.reading import (
    FIELDS,
    MARKS,
    Boundary,
    Reading,
    apart_items,
    as_items,
    boundary_in,
    cast_in,
    cast_items,
    from_items,
    item_of,
    mark_item,
    namesake_items,
    namesakes_in,
    offset_in,
    passage_in,
    passage_items,
    passages_in,
    place_of,
)
from workbench.annotations.store import Store
from workbench.errors import WorkbenchError
from workbench.speakers.cast import Character
from workbench.speakers.relabelling import Namesake, Relabelling
from workbench.text.model import Span
from workbench.text.segments import Segment
from workbench.voices.own_passages import OwnPassage, with_marks


def _described(boundary: Boundary, field: str, value: str) -> Boundary:
    if field == "voice":
        return boundary._replace(voice=" ".join(value.split()), known_as=())
    said: dict[str, Any] = {field: value.strip()}
    return boundary._replace(**said)


def _voice_after(mark: Boundary, first: str, before: Relabelling, after: Relabelling) -> str | None:
    """The voice that a change of names gives to a mark, or None if it keeps its own.

    A mark goes by the name that it had ``first``, so that a split takes a merge back.
    """
    was = before.name(mark.voice)
    for namesake in after.namesakes[len(before.namesakes) :]:
        if was == namesake.earlier[0]:
            return namesake.name if namesake.offset <= mark.offset else was
    names = (before.name_at(first, mark.offset), first)
    now = after.name(next((name for name in names if before.name(name) == was), mark.voice))
    return None if now == was else now


class ReadingFile(Store):
    """One reader's reading of one text."""

    kind, fields = "reading", FIELDS

    def read_from(self, path: Path) -> tuple[Items, Sequence[str]]:
        reading = reading_in(path, self.text)
        return as_items(reading), reading.notices

    def reading(self) -> Reading:
        """The reading as it now stands."""
        return from_items(self.text, self.reader, self.items())

    def clashes(self, own: Items, incoming: Items) -> set[str]:
        if not (held := passages_in(self.text, own)):
            return set()
        return {
            f"{FREE_INDIRECT}{new.start}"
            for new in passages_in(self.text, incoming)
            if any(m.start < new.end and m.end > new.start and m[:4] != new[:4] for m in held)
        }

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

    def _put_namesakes(self, items: Items, namesakes: Sequence[Namesake]) -> None:
        for key in section(items, NAMESAKE):
            del items[key]
        items.update(namesake_items(self.text, namesakes))

    def _relabel(
        self, found: Sequence[Character], correct: Callable[[Relabelling], Relabelling]
    ) -> None:
        """Store other names for those who were found. Named passages and tellers follow."""

        def edit(items: Items) -> None:
            before = Relabelling(cast_in(items), found, namesakes_in(items))
            after = correct(before)
            for key in section(items, CAST):
                del items[key]
            items.update(cast_items(after.own))
            self._put_namesakes(items, after.namesakes)
            names_before, names_after = (names_by_cast(r.own, r.namesakes) for r in (before, after))
            named = placed(items) | section(items, TELLER) | section(items, FREE_INDIRECT)
            for key, item in named.items():
                boundary = boundary_in(key, item)
                known_as = names_before(boundary)
                if (shown := _voice_after(boundary, known_as[0], before, after)) is not None:
                    items[key] = item | {"voice": shown, "known_as": list(known_as)}
                elif names_after(boundary) != known_as:
                    items[key] = item | {"known_as": list(known_as)}

        self.change(edit)

    def recast(
        self, found: Sequence[Character], correct: Callable[[Relabelling], list[Character]]
    ) -> None:
        """Correct the cast of some speakers who were found."""
        self._relabel(found, lambda now: with_cast(now, correct(now)))

    def split_from(self, found: Sequence[Character], name: str, later: str, offset: int) -> None:
        """Say that from a word on, one of those speakers is a later person."""
        place = place_of(self.text, offset)
        self._relabel(found, lambda now: with_namesake(now, name, later, place))

    def keep_apart(self, one: str, other: str) -> None:
        """Say that two characters are not one person."""
        self.change(lambda items: items.update(apart_items([(one, other)])))

    def name_teller(self, offset: int, name: str, found_as: str = "") -> None:
        """Say who tells from a word on, and by what name they were found, if by another."""
        require_a_name(name)
        mark = Boundary(place_of(self.text, offset), name, known_as=(found_as or name,))
        item = mark_item(self.text, TELLER, mark)
        self.change(lambda items: items.update({f"{TELLER}{mark.offset}": item}))

    def remove_teller(self, offset: int) -> None:
        """Take back who was said to tell from an offset."""
        self.discard(f"{TELLER}{offset}")

    def _put_passages(self, items: Items, new: Sequence[OwnPassage]) -> None:
        marks = with_marks(self.text.string, passages_in(self.text, items), new)
        for key in section(items, FREE_INDIRECT):
            del items[key]
        items.update(passage_items(self.text, marks))

    def mark_free_indirect(self, marks: Sequence[OwnPassage]) -> None:
        """Add, remove or reassign some passages, in place of any earlier marks on their words."""
        self.change(lambda items: self._put_passages(items, marks))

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

    def name_passages(self, spans: Iterable[Span], name: str) -> None:
        """Give some passages to a voice, each with a boundary at both ends, as one change."""

        def edit(items: Items) -> None:
            for first, last in spans:
                start = first if str(first) in items else place_of(self.text, first)
                held = boundary_in(str(start), items.get(str(start), {}))
                self._put(items, held if held.voice == name else _described(held, "voice", name))
                end = place_of(self.text, last)
                if end >= last and items.keys().isdisjoint([str(end), f"{NO_SWITCH}{end}"]):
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
        """Put a mark that waits in its rival's place, or else at a word."""

        def edit(items: Items) -> None:
            item = items.pop(key)
            at = offset_in(item["rival_of"]) if item["rival_of"] else place_of(self.text, offset)
            if at is None:
                raise WorkbenchError("That has no place in the text; discard it.")
            mark = boundary_in(key, item)._replace(offset=at)
            if item.get("mark") == MARKS[TELLER]:
                items[f"{TELLER}{at}"] = mark_item(self.text, TELLER, mark)
                return
            if item.get("mark") == MARKS[FREE_INDIRECT]:
                if not (passage := passage_in(self.text, key, item, at)):
                    raise WorkbenchError("Its words do not begin there; discard it and mark anew.")
                self._put_passages(items, [passage])
                return
            if item.get("mark") == MARKS[NAMESAKE]:
                items.pop(item["rival_of"], None)
                namesake = Namesake(at, mark.voice, mark.known_as)
                self._put_namesakes(items, [*namesakes_in(items), namesake])
                return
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
