"""A reading: where one reader hears each voice begin."""

import json
import re
from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from workbench.annotations.store import Items, document
from workbench.errors import WorkbenchError
from workbench.files import PathLike, as_path, csv_bytes, write_file
from workbench.metrics.breaks import Scores, score_breaks
from workbench.text.citations import Lines, excerpt, first_tokens
from workbench.text.model import Text, counted
from workbench.text.tokens import tokenize
from workbench.voices.guidance import Guidance, Named
from workbench.voices.segmentation import Segmentation
from workbench.voices.switches import Segment

if TYPE_CHECKING:
    import pandas as pd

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
    """One reader's voices in a text. The explorer or ``read_reading`` makes it."""

    text: Text
    reader: str
    turns: tuple[Turn, ...]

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
            [text.printed_line_at(turn.offset), *turn, excerpt(text, turn.offset)]
            for turn in self.turns
        ]
        return pd.DataFrame(rows, columns=["printed_line", *Turn._fields, "opens_with"])

    def save(self, path: PathLike) -> Path:
        """Write the reading as .json or .csv."""
        kind = as_path(path).suffix.lower()
        if kind not in (".json", ".csv"):
            raise WorkbenchError(f"End the name {path} in .json or .csv.")
        stored = document("reading", self.text, self.reader, as_items(self.text, self.turns))
        return write_file(
            path, csv_bytes(self.to_frame()) if kind == ".csv" else json.dumps(stored)
        )

    def __repr__(self) -> str:
        boundaries = counted(len(self.turns) - 1, "boundary", "boundaries")
        return f"<Reading of {self.text.title!r} by {self.reader}: {boundaries}>"


def reading_of(text: Text, reader: str, turns: Iterable[Turn]) -> Reading:
    """A reading from turns in any order. The first passage is blank unless it is given."""
    by_place = {0: Turn(0)} | {turn.offset: turn for turn in turns}
    return Reading(text, reader, tuple(sorted(by_place.values())))


def as_items(text: Text, turns: Iterable[Turn]) -> Items:
    """Turns as they are stored. The line is there for a person who must rescue the file."""
    return {
        str(offset): {
            "line": text.line_at(offset),
            "voice": voice,
            "note": note,
            "confidence": sure,
        }
        for offset, voice, note, sure in turns
    }


def from_items(text: Text, reader: str, items: Items) -> Reading:
    """The reading that a file holds."""
    turns = []
    for key, item in items.items():
        fields = [item.get(name, "") for name in Turn._fields[1:]]
        is_placed = key.isdecimal() and len(key) < 12 and int(key) < len(text.string)
        if not is_placed or not all(isinstance(field, str) for field in fields):
            raise WorkbenchError(f"The reading by {reader} is damaged at offset {key}.")
        turns.append(Turn(int(key), *fields))
    return reading_of(text, reader, turns)


def proposal_of(voices: Segmentation) -> Reading:
    """The switches and voices that were found, as a reading."""
    turns = [Turn(0, voices.first_voice or "")]
    for s in voices.switches:
        # A peak of the curve may fall on the mark that closes the old voice.
        place = s.offset if s.voice else place_of(voices.text, s.offset)
        turns.append(Turn(place, s.voice or "", "", s.confidence or ""))
    return reading_of(voices.text, "Style Workbench", turns)


def guidance_from(reading: Reading) -> Guidance:
    """A reading's boundaries. A name holds for its passage's first words; the rest is fitted."""
    cuts = [0, *reading.breaks, len(tokenize(reading.text))]
    passages = [
        Named(start, min(end, start + _NAMED_TOKENS), turn.voice)
        for turn, (start, end) in zip(reading.turns, pairwise(cuts), strict=True)
        if turn.voice and start < end
    ]
    return Guidance(tuple(reading.breaks), tuple(passages))
