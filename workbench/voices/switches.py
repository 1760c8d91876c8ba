"""A switch of voice: the start of a segment, with how sure it is and what changed there."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property, partial
from typing import NamedTuple

import numpy as np

from workbench.arrays import Floats
from workbench.features.measure import Measure
from workbench.text.model import Span
from workbench.text.segments import UNNAMED, Segment
from workbench.text.tokens import Tokens
from workbench.voices.reasons import changes_between, largest_changes

_HIGH, _MEDIUM = 0.8, 0.5
# How many tokens of the segment on each side are compared, at most.
_FARTHEST = 150


@dataclass(frozen=True)
class Switch:
    """Where a new voice begins.

    ``segment`` is the passage that it opens. ``strength`` is the probability of a switch within 20
    tokens or, for the curve, the peak's height over the highest peak's. ``rank`` is 1 for the
    strongest. ``sides`` are the tokens compared. ``signs`` are the reasons that can be seen, such
    as a quotation mark.
    """

    segment: Segment
    token: int
    strength: float
    rank: int
    tokens: Tokens = field(repr=False, compare=False)
    sides: tuple[Span, Span] = field(repr=False)
    measures: Sequence[Measure] = field(repr=False, compare=False)
    find_changes: Callable[[], Floats] = field(repr=False, compare=False)
    signs: tuple[str, ...] = field(default=(), repr=False)

    @property
    def changes(self) -> Floats:
        """How far each of the ``measures`` differs between the two sides."""
        return self.find_changes()

    @cached_property
    def reasons(self) -> tuple[str, ...]:
        """The signs, and then the largest changes in words."""
        return *self.signs, *largest_changes(self.measures, self.changes, 2 if self.signs else 3)

    @property
    def offset(self) -> int:
        """The new voice's first character."""
        return self.segment.start

    @property
    def line(self) -> int:
        """The plain count of its line or paragraph."""
        return self.tokens.text.line_at(self.offset)

    @property
    def printed_line(self) -> int:
        """The edition's number for that line."""
        return self.tokens.text.printed_line_at(self.offset)

    @property
    def voice(self) -> str | None:
        """The new voice. The curve gives none."""
        return self.segment.voice

    @property
    def confidence(self) -> str | None:
        """The strength in a word: "high", "medium" or "low". The curve's is no probability."""
        if not self.segment.voice:
            return None
        return "high" if self.strength >= _HIGH else "medium" if self.strength >= _MEDIUM else "low"


class Opening(NamedTuple):
    """How sure a segment's start is, and what shows it. The highest ``priority`` ranks first."""

    strength: float
    priority: tuple[float, ...]
    signs: tuple[str, ...]


def switches_between(
    tokens: Tokens,
    segments: Sequence[Segment],
    openings: Sequence[Opening],
    measures: Sequence[Measure],
) -> list[Switch]:
    """A switch at each segment but the first, explained by its signs and by its two sides."""
    cuts = np.searchsorted(tokens.starts, [*(each.start for each in segments), segments[-1].end])
    at = cuts[1:-1]
    before = np.column_stack([np.maximum(cuts[:-2], at - _FARTHEST), at])
    after = np.column_stack([at, np.minimum(cuts[2:], at + _FARTHEST)])
    by_priority = sorted(range(len(at)), key=lambda row: openings[row].priority, reverse=True)
    ranks = {row: rank for rank, row in enumerate(by_priority, start=1)}

    # Worked out for all the switches at once, and only when one is explained.
    all_changes = cache(partial(changes_between, measures, before, after))

    def changes_at(row: int) -> Floats:
        changes: Floats = all_changes()[row]
        return changes

    switches, heard = [], {segments[0].voice}
    for row, (first, token, last) in enumerate(np.column_stack([before, after[:, 1]]).tolist()):
        segment, (strength, _, signs) = segments[row + 1], openings[row]
        if segment.voice in heard and not segment.speaker and segment.voice != UNNAMED:
            does = "seems to go on" if segment.voice == segments[row].voice else "returns"
            signs += (f"voice {segment.voice} {does}",)
        heard.add(segment.voice)
        sides, changes = ((first, token), (token, last)), partial(changes_at, row)
        switches.append(
            Switch(segment, token, strength, ranks[row], tokens, sides, measures, changes, signs)
        )
    return switches
