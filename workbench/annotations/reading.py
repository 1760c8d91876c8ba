"""A reading: where one reader hears each voice begin."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from workbench.annotations.anchors import anchor_at
from workbench.annotations.file_format import (
    CAST,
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
from workbench.text.model import Text, counted
from workbench.text.tokens import tokenize
from workbench.voices.guidance import Guidance, Named
from workbench.voices.segmentation import Segmentation
from workbench.voices.switches import UNNAMED, Segment

if TYPE_CHECKING:
    import pandas as pd

WORKBENCH = "Style Workbench"
_NAMED_TOKENS = 10
CONFIDENCES = ("", "low", "medium", "high")
_OPENING_MARKS = re.compile(r"""(?<=[\s—-])["'“‘«„`(\[]+$""")


class Turn(NamedTuple):
    """A passage, from its offset to the next one's. All but the offset may be blank."""

    offset: int
    voice: str = ""
    note: str = ""
    confidence: str = ""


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
    they have corrected.
    """

    text: Text
    reader: str
    turns: tuple[Turn, ...]
    no_switch: tuple[int, ...] = ()
    unplaced: tuple[Item, ...] = field(default=(), compare=False)
    notices: tuple[str, ...] = field(default=(), compare=False)
    cast: tuple[Character, ...] = ()

    @property
    def breaks(self) -> list[int]:
        """The first token of each passage but the first."""
        offsets = [turn.offset for turn in self.turns[1:]]
        return [int(token) for token in np.searchsorted(tokenize(self.text).starts, offsets)]

    @property
    def segments(self) -> list[Segment]:
        """The whole text, cut at each boundary."""
        ends = [*(turn.offset for turn in self.turns[1:]), len(self.text.string)]
        pairs = zip(self.turns, ends, strict=True)
        return [Segment(turn.offset, end, turn.voice or None) for turn, end in pairs]

    def turn_at(self, offset: int) -> Turn:
        """The passage that holds an offset."""
        return self.turns[bisect_right(self.turns, offset, key=lambda turn: turn.offset) - 1]

    def score(self, other: "Segmentation | Reading | Lines", k: int | None = None) -> Scores:
        """WindowDiff, Pk and BD of some switches, a reading or a list of lines, against this one.

        ``k`` is the probe's width in tokens: by default half the mean length of a passage.
        """
        tokens = tokenize(self.text)
        if not isinstance(other, Segmentation | Reading):
            return score_breaks(self.breaks, first_tokens(tokens, other), len(tokens), k)
        if other.text.string != self.text.string:
            raise WorkbenchError("A reading can be scored only against results on its own text.")
        found = other.breaks if isinstance(other, Reading) else [s.token for s in other.switches]
        return score_breaks(self.breaks, found, len(tokens), k)

    def to_frame(self) -> "pd.DataFrame":
        """A row for each passage. ``read_reading`` takes its CSV file back."""
        import pandas as pd

        text = self.text
        rows = [
            [
                text.printed_line_at(turn.offset),
                *turn,
                excerpt(text, turn.offset),
                text.cite(turn.offset),
            ]
            for turn in self.turns
        ]
        return pd.DataFrame(rows, columns=["printed_line", *Turn._fields, "opens_with", "citation"])

    def save(self, path: PathLike) -> Path:
        """Write the reading as .json or .csv."""
        kind = as_path(path).suffix.lower()
        if kind not in (".json", ".csv"):
            raise WorkbenchError(f"End the name {path} in .json or .csv.")
        if kind == ".csv":
            return write_file(path, csv_bytes(self.to_frame()))
        return write_file(path, serialised("reading", self.text, self.reader, as_items(self)))

    def __repr__(self) -> str:
        boundaries = counted(len(self.turns) - 1, "boundary", "boundaries")
        unplaced = f", and {len(self.unplaced):,} unplaced" * bool(self.unplaced)
        return f"<Reading of {self.text.title!r} by {self.reader}: {boundaries}{unplaced}>"


def reading_of(text: Text, reader: str, turns: Iterable[Turn]) -> Reading:
    """A reading from turns in any order. The first passage is blank unless it is given."""
    by_place = {0: Turn(0)} | {turn.offset: turn for turn in turns}
    return Reading(text, reader, tuple(sorted(by_place.values())))


def item_of(text: Text, turn: Turn) -> Item:
    """A turn as it is stored."""
    anchor = anchor_at(text.string, turn.offset)._asdict()
    said = dict(zip(Turn._fields[1:], turn[1:], strict=True))
    return {"line": text.line_at(turn.offset), **said, "anchor": anchor}


def as_items(reading: Reading) -> Items:
    """A reading as it is stored. A first passage of which nothing is said is left out."""
    text = reading.text
    items = {str(turn.offset): item_of(text, turn) for turn in reading.turns if any(turn)}
    items |= {f"{NO_SWITCH}{at}": item_of(text, Turn(at)) for at in reading.no_switch}
    for item in reading.unplaced:
        items |= waiting(item, item.get("rival_of", ""))
    return items | cast_items(reading.cast)


def cast_items(cast: Iterable[Character]) -> Items:
    """Some characters as they are stored."""
    return {CAST + name: {"aliases": list(aliases), "gender": g} for name, aliases, g in cast}


def without_cast(items: Items) -> tuple[Items, tuple[Character, ...]]:
    """The items that have a place, and the characters of the others."""
    cast = []
    for key, item in ((key, item) for key, item in items.items() if key[0] == CAST):
        aliases, gender = item.get("aliases"), item.get("gender")
        if type(aliases) is not list or not all(type(each) is str for each in [*aliases, gender]):
            raise WorkbenchError(f"A reading is damaged at the character {key[1:]}.")
        cast.append(Character(key[1:], tuple(aliases), str(gender)))
    return {key: item for key, item in items.items() if key[0] != CAST}, tuple(cast)


def turn_in(key: str, item: Item) -> Turn:
    """The turn that an item holds. One that waits is at offset 0."""
    said = [item.get(name, "") for name in Turn._fields[1:]]
    offset = "0" if key[0] == WAITING else key.removeprefix(NO_SWITCH)
    is_sound = offset.isdecimal() and len(offset) < 12 and type(item.get("line", 1)) is int
    if not is_sound or not all(isinstance(field, str) for field in said):
        raise WorkbenchError(f"A reading is damaged at offset {key}.")
    return Turn(int(offset), *said)


def from_items(text: Text, reader: str, items: Items) -> Reading:
    """The reading that a file holds, on its own text."""
    items, cast = without_cast(items)
    turns = {key: turn_in(key, item) for key, item in items.items()}
    if beyond := [key for key, turn in turns.items() if turn.offset >= len(text.string)]:
        raise WorkbenchError(f"The reading by {reader} is damaged at offset {beyond[0]}.")
    barred = [t.offset for key, t in turns.items() if key[0] == NO_SWITCH and key[1:] not in items]
    unplaced = tuple(item for key, item in items.items() if key[0] == WAITING)
    reading = reading_of(text, reader, (turns[key] for key in placed(items)))
    return replace(reading, no_switch=tuple(sorted(barred)), unplaced=unplaced, cast=cast)


def carried(
    items: Items, text: Text, reader: str, name: str, find: Callable[[Turn, Item], int | None]
) -> Reading:
    """The reading that some items of another version make, once ``find`` has sought each."""
    items, cast = without_cast(items)
    moved = cast_items(cast)
    kept = lost = 0
    for turn, key in sorted((turn_in(key, item), key) for key, item in items.items()):
        found = None if key[0] == WAITING else turn.offset and find(turn, items[key])
        at = found and place_of(text, found)
        if key[0] == NO_SWITCH:
            moved |= {f"{NO_SWITCH}{at}": items[key]} if at else {}
        elif at is None or (str(at) in moved and any(turn[1:])):
            moved |= waiting(items[key])
            lost += 1
        else:
            moved.setdefault(str(at), items[key])
            kept += turn.offset > 0
    said = carried_over(kept, lost, "boundary", "boundaries")
    notice = f"{name} was made on another version of this text: {said}."
    return replace(from_items(text, reader, moved), notices=(notice,))


def proposal_of(voices: Segmentation) -> Reading:
    """The switches and voices that were found, as a reading."""
    turns = [Turn(0, voices.first_voice or "")]
    for s in voices.switches:
        # A peak of the curve may fall on the mark that closes the old voice.
        place = s.offset if s.voice else place_of(voices.text, s.offset)
        turns.append(Turn(place, s.voice or "", "", s.confidence or ""))
    return replace(reading_of(voices.text, WORKBENCH, turns), cast=voices.cast)


def guidance_from(reading: Reading) -> Guidance:
    """A reading's boundaries. A name holds for its passage's first words; the rest is fitted."""
    cuts = [0, *reading.breaks, len(tokenize(reading.text))]
    passages = [
        Named(start, min(end, start + _NAMED_TOKENS), turn.voice)
        for turn, (start, end) in zip(reading.turns, pairwise(cuts), strict=True)
        if turn.voice not in ("", UNNAMED) and start < end
    ]
    barred = np.searchsorted(tokenize(reading.text).starts, reading.no_switch).tolist()
    return Guidance(tuple(reading.breaks), tuple(passages), tuple(barred))
