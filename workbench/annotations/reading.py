"""A reading: where one reader hears each voice begin."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from workbench.annotations.anchors import anchor_at
from workbench.annotations.file_format import (
    CAST,
    FITTED,
    NO_SWITCH,
    WAITING,
    Item,
    Items,
    carried_over,
    placed,
    serialised,
    waiting,
)
from workbench.errors import WorkbenchError
from workbench.files.writing import PathLike, as_path, csv_bytes, write_file
from workbench.metrics.breaks import Scores, score_breaks
from workbench.speakers.cast import Character
from workbench.text.citations import Lines, excerpt, first_tokens
from workbench.text.marked_voices import marked_segments
from workbench.text.model import Text, counted
from workbench.text.segments import Segment
from workbench.text.tokens import tokenize
from workbench.voices.corrections import snapped
from workbench.voices.segmentation import Segmentation

if TYPE_CHECKING:
    import pandas as pd

WORKBENCH = "Style Workbench"
# How the name of a class's majority begins. Its table has a column to tell it from a reader's.
MAJORITY = "the majority of "
CONFIDENCES = ("", "low", "medium", "high")
# What a stored boundary, or its row in a table, says of its passage.
FIELDS = ("voice", "note", "confidence")
_OPENING_MARKS = re.compile(r"""(?<=[\s—-])["'“‘«„`(\[]+$""")


class Boundary(NamedTuple):
    """Where a reader hears a voice begin, and what they say of the passage up to the next one.

    ``known_as`` has the voice's names from before a change to the cast, by which it stays fitted.
    """

    offset: int
    voice: str = ""
    note: str = ""
    confidence: str = ""
    known_as: tuple[str, ...] = ()


def place_of(text: Text, offset: int) -> int:
    """Where a boundary near an offset stands: before a word and any mark that opens it.

    >>> text = Text('Rain, he said. "Go."', "prose")
    >>> place_of(text, 17), place_of(text, 4), place_of(text, 2)
    (15, 6, 0)
    """
    tokens = tokenize(text)
    token = min(int(np.searchsorted(tokens.ends, offset, side="right")), len(tokens) - 1)
    while token + 1 < len(tokens) and not (tokens.is_word[token] or tokens.starts_line[token]):
        token += 1
    start = int(tokens.starts[token])
    line_start = text.lines[text.line_at(start) - 1][0]
    marks = _OPENING_MARKS.search(text.string[max(line_start, start - 8) : start])
    if start - line_start < 8 and not any(map(str.isalnum, text.string[line_start:start])):
        start = line_start
    elif marks:
        start -= len(marks[0])
    return start if start > tokens.starts[0] else 0


@dataclass(frozen=True, repr=False)
class Reading:
    """One reader's voices in a text. The explorer or ``read_reading`` makes it.

    ``no_switch`` holds the offsets at which they hear none, and ``unplaced`` the boundaries that
    could not be carried over from another version of the text. ``cast`` holds the characters that
    they have corrected. If it ``is_fitted``, the voices that are found follow its boundaries.
    """

    text: Text
    reader: str
    boundaries: tuple[Boundary, ...]
    no_switch: tuple[int, ...] = ()
    unplaced: tuple[Item, ...] = field(default=(), compare=False)
    notices: tuple[str, ...] = field(default=(), compare=False)
    cast: tuple[Character, ...] = ()
    is_fitted: bool = False

    @property
    def breaks(self) -> list[int]:
        """The first token of each passage but the first."""
        offsets = [boundary.offset for boundary in self.boundaries[1:]]
        return [int(token) for token in np.searchsorted(tokenize(self.text).starts, offsets)]

    @cached_property
    def segments(self) -> list[Segment]:
        """The whole text, cut at each boundary."""
        names = {boundary.offset: boundary.voice for boundary in self.boundaries}
        return marked_segments(self.text, names, "scholar")

    def boundary_at(self, offset: int) -> Boundary:
        """The boundary of the passage that holds an offset."""
        index = bisect_right(self.boundaries, offset, key=lambda each: each.offset)
        return self.boundaries[index - 1]

    def can_score(self, voices: Segmentation) -> bool:
        """Whether it says where the voice changes, and not just who speaks a few speeches."""
        offsets, speeches = [each.offset for each in self.boundaries], voices.speeches
        starts = snapped(voices.tokens, offsets, speeches)
        spoken = {speech.start for speech in speeches}
        is_answer = [
            bool(b.voice) and at in spoken for b, at in zip(self.boundaries, starts, strict=True)
        ]
        is_all_answers = all(map(any, pairwise(is_answer))) and 2 * sum(is_answer) < len(speeches)
        return len(offsets) > 1 and not (self.is_fitted and is_all_answers)

    def scored_part(self, voices: Segmentation) -> Segmentation:
        """What ``score`` scores: some voices, or what is found without the edition's speakers.

        Those count only if they were asked for, and never against themselves.
        """
        if not voices.has_edition:
            return voices
        offsets = [boundary.offset for boundary in self.boundaries]
        starts = snapped(voices.tokens, offsets, voices.segments)
        is_itself = {*starts} == {segment.start for segment in voices.segments}
        return voices.without_edition if is_itself or not voices.asked.speakers else voices

    def score(self, other: "Segmentation | Reading | Lines", k: int | None = None) -> Scores:
        """WindowDiff, Pk and BD of some switches, a reading or a list of lines, against this one.

        ``k`` is the probe's width in tokens: by default half the mean length of a passage.
        """
        tokens = tokenize(self.text)
        if not isinstance(other, Segmentation | Reading):
            return score_breaks(self.breaks, first_tokens(tokens, other), len(tokens), k)
        if other.text.string != self.text.string:
            raise WorkbenchError("A reading can be scored only against results on its own text.")
        if isinstance(other, Reading):
            return score_breaks(self.breaks, other.breaks, len(tokens), k)
        found = [switch.token for switch in self.scored_part(other).switches]
        return score_breaks(self.breaks, found, len(tokens), k)

    def to_frame(self) -> "pd.DataFrame":
        """A row for each passage. ``read_reading`` takes its CSV file back."""
        import pandas as pd

        text = self.text
        rows = [
            {"printed_line": text.printed_line_at(each.offset), "offset": each.offset}
            | {name: getattr(each, name) for name in FIELDS}
            | {"opens_with": excerpt(text, each.offset), "citation": text.cite(each.offset)}
            for each in self.boundaries
        ]
        size = self.reader.removeprefix(MAJORITY)
        return pd.DataFrame(rows).assign(**{"majority_of": size} if size != self.reader else {})

    def save(self, path: PathLike) -> Path:
        """Write the reading as .json or .csv."""
        kind = as_path(path).suffix.lower()
        if kind not in (".json", ".csv"):
            raise WorkbenchError(f"End the name {path} in .json or .csv.")
        if kind == ".csv":
            return write_file(path, csv_bytes(self.to_frame()))
        return write_file(path, as_json(self))

    def __repr__(self) -> str:
        boundaries = counted(len(self.boundaries) - 1, "boundary", "boundaries")
        unplaced = f", and {len(self.unplaced):,} unplaced" * bool(self.unplaced)
        return f"<Reading of {self.text.title!r} by {self.reader}: {boundaries}{unplaced}>"


def reading_of(text: Text, reader: str, boundaries: Iterable[Boundary]) -> Reading:
    """A reading from boundaries in any order. The first passage is blank unless it is given."""
    by_place = {0: Boundary(0)} | {boundary.offset: boundary for boundary in boundaries}
    return Reading(text, reader, tuple(sorted(by_place.values())))


def item_of(text: Text, boundary: Boundary) -> Item:
    """A boundary as it is stored."""
    anchor = anchor_at(text.string, boundary.offset)._asdict()
    said = {name: getattr(boundary, name) for name in FIELDS}
    said |= {"known_as": list(boundary.known_as)} if boundary.known_as else {}
    return {"line": text.line_at(boundary.offset), **said, "anchor": anchor}


def as_items(reading: Reading) -> Items:
    """A reading as it is stored. A first passage of which nothing is said is left out."""
    text = reading.text
    items = {str(each.offset): item_of(text, each) for each in reading.boundaries if any(each)}
    items |= {f"{NO_SWITCH}{at}": item_of(text, Boundary(at)) for at in reading.no_switch}
    for item in reading.unplaced:
        items |= waiting(item, item.get("rival_of", ""))
    return items | cast_items(reading.cast) | ({FITTED: {}} if reading.is_fitted else {})


def as_json(reading: Reading) -> str:
    """The contents of a reading's file."""
    return serialised("reading", reading.text, reading.reader, as_items(reading))


def cast_items(cast: Iterable[Character]) -> Items:
    """Some characters as they are stored."""
    return {CAST + name: {"aliases": list(aliases), "gender": g} for name, aliases, g in cast}


def without_cast(items: Items) -> tuple[Items, tuple[Character, ...]]:
    """The items that have a place, and the characters among the others."""
    cast = []
    for key, item in ((key, item) for key, item in items.items() if key[0] == CAST):
        aliases, gender = item.get("aliases"), item.get("gender")
        if type(aliases) is not list or not all(type(each) is str for each in [*aliases, gender]):
            raise WorkbenchError(f"A reading is damaged at the character {key[1:]}.")
        cast.append(Character(key[1:], tuple(aliases), str(gender)))
    return {key: item for key, item in items.items() if key[0] not in (CAST, FITTED)}, (
        *sorted(cast),
    )


def boundary_in(key: str, item: Item) -> Boundary:
    """The boundary that an item holds. One that waits is at offset 0."""
    (voice, note, confidence), known_as = (
        (item.get(n, "") for n in FIELDS),
        item.get("known_as", []),
    )
    offset = "0" if key[0] == WAITING else key.removeprefix(NO_SWITCH)
    is_sound = offset.isdecimal() and len(offset) < 12 and type(item.get("line", 1)) is int
    is_sound = is_sound and type(known_as) is list
    if not is_sound or not all(type(each) is str for each in [voice, note, confidence, *known_as]):
        raise WorkbenchError(f"A reading is damaged at offset {key}.")
    return Boundary(int(offset), voice, note, confidence, tuple(known_as))


def from_items(text: Text, reader: str, items: Items) -> Reading:
    """The reading that a file holds, on its own text."""
    is_fitted, (items, cast) = FITTED in items, without_cast(items)
    found = {key: boundary_in(key, item) for key, item in items.items()}
    if beyond := [key for key in found if found[key].offset >= len(text.string)]:
        raise WorkbenchError(f"The reading by {reader} is damaged at offset {beyond[0]}.")
    barred = [found[key].offset for key in found if key[0] == NO_SWITCH and key[1:] not in items]
    unplaced = tuple(item for key, item in items.items() if key[0] == WAITING)
    reading = reading_of(text, reader, (found[key] for key in placed(items)))
    no_switch = tuple(sorted(barred))
    return replace(reading, no_switch=no_switch, unplaced=unplaced, cast=cast, is_fitted=is_fitted)


def migrate_reading(
    items: Items, text: Text, reader: str, name: str, find: Callable[[Boundary, Item], int | None]
) -> Reading:
    """Carry the stored items of a reading over to another version of its text.

    ``find`` gives a boundary's new offset, or None, in which case it waits for the scholar.
    """
    moved = {key: item for key, item in items.items() if key[0] in (CAST, FITTED)}
    items = without_cast(items)[0]
    kept = lost = dropped = 0
    for boundary, key in sorted((boundary_in(key, item), key) for key, item in items.items()):
        found = None if key[0] == WAITING else boundary.offset and find(boundary, items[key])
        at = found and place_of(text, found)
        if key[0] == NO_SWITCH:
            moved |= {f"{NO_SWITCH}{at}": items[key]} if at else {}
            dropped += not at
        elif at is None or (at == 0 and "0" in moved):
            moved |= waiting(items[key])
            lost += 1
        elif str(at) in moved and any(boundary_in(key, moved[str(at)])[1:]):
            # Nothing is left of the earlier passage, so the place is the later one's.
            moved |= waiting(moved[str(at)]) | {str(at): items[key]}
            lost += 1
        else:
            moved[str(at)] = items[key]
            kept += boundary.offset > 0
    said = carried_over(kept, lost, "boundary", "boundaries")
    if dropped:
        said += f"; {counted(dropped, 'mark', 'marks')} of no switch could not be placed"
    notice = f"{name} was made on another version of this text: {said}."
    return replace(from_items(text, reader, moved), notices=(notice,))
