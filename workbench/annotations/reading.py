"""A reading: where one reader hears each voice begin."""

import json
import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from workbench.annotations.anchors import anchor_at
from workbench.annotations.extents import Where, end_of, span_of, word_end
from workbench.annotations.file_format import (
    APART,
    CAST,
    FITTED,
    FREE_INDIRECT,
    NAMESAKE,
    NO_SWITCH,
    PLACELESS,
    TELLER,
    WAITING,
    Item,
    Items,
    carried_over,
    placed,
    section,
    serialised,
    waiting,
)
from workbench.errors import WorkbenchError
from workbench.files.writing import PathLike, as_path, csv_bytes, write_file
from workbench.metrics.breaks import Scores, score_breaks
from workbench.speakers.cast import Character
from workbench.speakers.relabelling import Namesake
from workbench.text.citations import Lines, excerpt, first_tokens
from workbench.text.marked_voices import marked_segments
from workbench.text.model import Text, counted
from workbench.text.segments import UNNAMED, Segment
from workbench.text.tokens import tokenize
from workbench.voices.corrections import snapped
from workbench.voices.own_passages import OwnPassage, with_marks
from workbench.voices.segmentation import Segmentation

if TYPE_CHECKING:
    import pandas as pd

WORKBENCH = "Style Workbench"
# How the name of a class's majority begins. Its table has a column to tell it from a reader's.
MAJORITY = "the majority of "
CONFIDENCES = ("", "low", "medium", "high")
# What a stored boundary, or its row in a table, says of its passage.
FIELDS = ("voice", "note", "confidence")
# The column of a table that says who tells from a row's place.
TELLS = "tells_from_here"
# What a stored item that is no boundary calls itself, so that it is still known while it waits.
MARKS = {TELLER: "teller", NAMESAKE: "namesake", FREE_INDIRECT: "passage"}
# A sign, an offset and, for a namesake, its turn among the others.
_KEY = re.compile(
    rf"([{NO_SWITCH}{TELLER}{NAMESAKE}{FREE_INDIRECT}]?)([0-9]{{1,11}})( [0-9]{{1,4}})?"
)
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


def own_passage(text: Text, where: Where, voice: str | None) -> OwnPassage:
    """A mark of free indirect discourse on whole words. With no voice at all, it removes any."""
    start, end = span_of(text, where)
    start, name = place_of(text, start), " ".join((voice or "").split())
    return OwnPassage(start, word_end(text, start, end), name * (name != UNNAMED), voice is None)


@dataclass(frozen=True, repr=False)
class Reading:
    """One reader's voices in a text. The explorer or ``read_reading`` makes it.

    ``no_switch`` holds the offsets at which they hear none, and ``unplaced`` the boundaries that
    could not be carried over from another version of the text. ``cast`` holds the characters that
    they have corrected. If it ``is_fitted``, the voices that are found follow its boundaries.

    ``tellers`` says who tells from some places, ``namesakes`` where a name passes to a later
    person, and ``apart`` which pairs of names are two people. ``free_indirect`` holds the passages
    of that which they have marked or removed. Like the cast, all these always apply.
    """

    text: Text
    reader: str
    boundaries: tuple[Boundary, ...]
    no_switch: tuple[int, ...] = ()
    unplaced: tuple[Item, ...] = field(default=(), compare=False)
    notices: tuple[str, ...] = field(default=(), compare=False)
    cast: tuple[Character, ...] = ()
    is_fitted: bool = False
    tellers: tuple[Boundary, ...] = ()
    namesakes: tuple[Namesake, ...] = ()
    apart: tuple[tuple[str, str], ...] = ()
    free_indirect: tuple[OwnPassage, ...] = ()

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

    def _with(self, where: Where, voice: str | None) -> "Reading":
        marks = [own_passage(self.text, where, voice)]
        return replace(self, free_indirect=with_marks(self.text.string, self.free_indirect, marks))

    def with_free_indirect(self, where: Where, character: str | None = None) -> "Reading":
        """A copy in which a passage is free indirect discourse, and a character's if one is named.

        Give the passage as its words, a citation of lines, a segment or two offsets.
        """
        if not isinstance(character, str | None):
            raise WorkbenchError(f"Give the character by name, not as {character!r}.")
        return self._with(where, character or "")

    def without_free_indirect(self, where: Where) -> "Reading":
        """A copy in which a passage is the narrator's own, whatever was found or marked there."""
        return self._with(where, None)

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
        """A row for each passage, and for each teller named. ``read_reading`` takes it back."""
        import pandas as pd

        text = self.text
        rows = [
            {"printed_line": text.printed_line_at(each.offset), "offset": each.offset}
            | {name: getattr(each, name) for name in FIELDS}
            | {"opens_with": excerpt(text, each.offset), "citation": text.cite(each.offset)}
            for each in (*self.boundaries, *(Boundary(each.offset) for each in self.tellers))
        ]
        if self.tellers:
            names = [""] * len(self.boundaries) + [each.voice for each in self.tellers]
            rows = [row | {TELLS: name} for row, name in zip(rows, names, strict=True)]
            rows.sort(key=lambda row: row["offset"])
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
        if marks := len(self.free_indirect):
            boundaries += f", {counted(marks, 'mark')} of free indirect discourse"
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


def mark_item(text: Text, sign: str, mark: Boundary) -> Item:
    """A teller, a namesake or the start of a passage as it is stored."""
    item = {name: value for name, value in item_of(text, mark).items() if name not in FIELDS[1:]}
    return item | {"mark": MARKS[sign]}


def namesake_items(text: Text, namesakes: Iterable[Namesake]) -> Items:
    """Some namesakes as they are stored, each with the earlier person's names as ``known_as``."""
    return {
        f"{NAMESAKE}{at} {turn}": mark_item(text, NAMESAKE, Boundary(at, name, known_as=earlier))
        for turn, (at, name, earlier) in enumerate(namesakes, start=1)
    }


def passage_items(text: Text, passages: Iterable[OwnPassage]) -> Items:
    """Some marks of free indirect discourse as they are stored. Their words say where they end."""
    items = {}
    for start, end, voice, is_removed, known_as in passages:
        item = mark_item(text, FREE_INDIRECT, Boundary(start, voice, known_as=known_as))
        said = {"words": text.string[start:end], "removed": is_removed}
        items[f"{FREE_INDIRECT}{start}"] = item | said
    return items


def passage_in(text: Text, key: str, item: Item, start: int) -> OwnPassage | None:
    """A stored mark of free indirect discourse, if its words begin at an offset."""
    mark = boundary_in(key, item)
    end = end_of(text.string, start, item["words"])
    return OwnPassage(start, end, mark.voice, item["removed"], mark.known_as) if end else None


def passages_in(text: Text, items: Items) -> tuple[OwnPassage, ...]:
    """Those among some items. Two tabs may have marked the same words: the later start has them."""
    stored = section(items, FREE_INDIRECT).items()
    marks = sorted(filter(None, (passage_in(text, k, i, offset_in(k) or 0) for k, i in stored)))
    ends = [*(mark.start for mark in marks[1:]), len(text.string)]
    return tuple(m._replace(end=min(m.end, end)) for m, end in zip(marks, ends, strict=False))


def apart_items(pairs: Iterable[tuple[str, str]]) -> Items:
    """Some pairs of names that are two people, as they are stored."""
    return {APART + json.dumps(sorted(pair)): {"names": sorted(pair)} for pair in pairs}


def as_items(reading: Reading) -> Items:
    """A reading as it is stored. A first passage of which nothing is said is left out."""
    text = reading.text
    items = {str(each.offset): item_of(text, each) for each in reading.boundaries if any(each)}
    items |= {f"{NO_SWITCH}{at}": item_of(text, Boundary(at)) for at in reading.no_switch}
    items |= {f"{TELLER}{each.offset}": mark_item(text, TELLER, each) for each in reading.tellers}
    items |= namesake_items(text, reading.namesakes) | apart_items(reading.apart)
    items |= passage_items(text, reading.free_indirect)
    for item in reading.unplaced:
        items |= waiting(item, item.get("rival_of", ""))
    return items | cast_items(reading.cast) | ({FITTED: {}} if reading.is_fitted else {})


def as_json(reading: Reading) -> str:
    """The contents of a reading's file."""
    return serialised("reading", reading.text, reading.reader, as_items(reading))


def cast_items(cast: Iterable[Character]) -> Items:
    """Some characters as they are stored."""
    return {CAST + name: {"aliases": list(aliases), "gender": g} for name, aliases, g in cast}


def cast_in(items: Items) -> tuple[Character, ...]:
    """The characters among some items."""
    cast = []
    for key, item in section(items, CAST).items():
        aliases, gender = item.get("aliases"), item.get("gender")
        if type(aliases) is not list or not all(type(each) is str for each in [*aliases, gender]):
            raise WorkbenchError(f"A reading is damaged at the character {key[1:]}.")
        cast.append(Character(key[1:], tuple(aliases), str(gender)))
    return tuple(sorted(cast))


def namesakes_in(items: Items) -> tuple[Namesake, ...]:
    """The namesakes among some items, in the order in which they were made."""
    marks = {key: boundary_in(key, item) for key, item in section(items, NAMESAKE).items()}
    keys = sorted(marks, key=lambda key: int(key.partition(" ")[2] or 0))
    return tuple(Namesake(marks[k].offset, marks[k].voice, marks[k].known_as) for k in keys)


def _pair_in(item: Item) -> tuple[str, str]:
    match item.get("names"):
        case [str(one), str(other)]:
            return one, other
    raise WorkbenchError("A reading is damaged at a pair of names that it keeps apart.")


def anchored(items: Items) -> Items:
    """The items that have a place in the text, or wait for one."""
    return {key: item for key, item in items.items() if key[0] not in PLACELESS}


def offset_in(key: str) -> int | None:
    """The offset in an item's key, if it has one."""
    return int(match[2]) if (match := _KEY.fullmatch(key)) else None


def boundary_in(key: str, item: Item) -> Boundary:
    """The boundary, or other mark, that an item holds. One that waits is at offset 0."""
    (voice, note, confidence), known_as = (
        (item.get(n, "") for n in FIELDS),
        item.get("known_as", []),
    )
    offset = 0 if key[0] == WAITING else offset_in(key)
    is_sound = type(item.get("line", 1)) is int and type(known_as) is list
    is_sound = is_sound and all(type(each) is str for each in [voice, note, confidence, *known_as])
    mark = MARKS.get(key[0], item.get("mark"))
    lacks_a_name = (mark and not voice) or (mark == MARKS[NAMESAKE] and not known_as)
    if mark == MARKS[FREE_INDIRECT]:
        is_sound &= [type(item.get("words")), type(item.get("removed"))] == [str, bool]
        lacks_a_name = False
    if offset is None or not is_sound or lacks_a_name:
        raise WorkbenchError(f"A reading is damaged at offset {key}.")
    return Boundary(offset, voice, note, confidence, tuple(known_as))


def from_items(text: Text, reader: str, items: Items) -> Reading:
    """The reading that a file holds, on its own text."""
    found = {key: boundary_in(key, item) for key, item in anchored(items).items()}
    if beyond := [key for key in found if found[key].offset >= len(text.string)]:
        raise WorkbenchError(f"The reading by {reader} is damaged at offset {beyond[0]}.")
    barred = [found[key].offset for key in section(items, NO_SWITCH) if key[1:] not in items]
    return replace(
        reading_of(text, reader, (found[key] for key in placed(items))),
        no_switch=tuple(sorted(barred)),
        unplaced=tuple(section(items, WAITING).values()),
        cast=cast_in(items),
        is_fitted=FITTED in items,
        tellers=tuple(sorted(found[key] for key in section(items, TELLER))),
        namesakes=namesakes_in(items),
        apart=tuple(sorted(map(_pair_in, section(items, APART).values()))),
        free_indirect=passages_in(text, items),
    )


def migrate_reading(
    items: Items, text: Text, reader: str, name: str, find: Callable[[Boundary, Item], int | None]
) -> Reading:
    """Carry the stored items of a reading over to another version of its text.

    ``find`` gives a boundary's new offset, or None, in which case it waits for the scholar.
    """
    moved = {key: item for key, item in items.items() if key[0] in PLACELESS}
    items, kept, lost, dropped = anchored(items), Counter[str](), Counter[str](), 0
    for boundary, key in sorted((boundary_in(key, item), key) for key, item in items.items()):
        is_sought = boundary.offset or key[0] == FREE_INDIRECT
        found = None if key[0] == WAITING else find(boundary, items[key]) if is_sought else 0
        at, kind = found and place_of(text, found), str(items[key].get("mark", ""))
        if key[0] == FREE_INDIRECT and at is not None and not passage_in(text, key, items[key], at):
            at = None
        new = key.replace(str(boundary.offset), str(at), 1)
        if key[0] == NO_SWITCH:
            moved |= {new: items[key]} if at else {}
            dropped += not at
        elif at is None or (new == "0" and new in moved):
            moved |= waiting(items[key])
            lost[kind] += 1
        elif new in moved and any(boundary_in(key, moved[new])[1:]):
            # Nothing is left of the earlier passage, so the place is the later one's.
            moved |= waiting(moved[new]) | {new: items[key]}
            lost[kind] += 1
        else:
            moved[new] = items[key]
            kept[kind] += key != "0"
    said = [carried_over(kept[k], lost[k], k) for k in MARKS.values() if kept[k] or lost[k]]
    if kept[""] or lost[""] or not said:
        said.insert(0, carried_over(kept[""], lost[""], "boundary", "boundaries"))
    if dropped:
        said.append(f"{counted(dropped, 'mark', 'marks')} of no switch could not be placed")
    notice = f"{name} was made on another version of this text: {'; '.join(said)}."
    return replace(from_items(text, reader, moved), notices=(notice,))
