"""A text as rows of pieces, cut wherever a switch, a turn or a repeated word begins or ends."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from workbench.annotations.reading import Turn
from workbench.arrays import Integers
from workbench.repetition.search import Repetition
from workbench.text.model import Span, Text
from workbench.voices.switches import Switch

_NUMBER_EVERY, _MOST_MEMBERS = 5, 30


class Piece(NamedTuple):
    """Some characters, any switch or turn before them, and the repetition that they are in."""

    start: int
    string: str
    turn: Turn | None
    switch: Switch | None
    repetition: Repetition | None
    rank: int
    opens_repetition: bool


class Row(NamedTuple):
    """A line of verse or a paragraph of prose."""

    line: int
    printed_line: int
    is_numbered: bool
    heading: str
    opens_stanza: bool
    indent: int
    pieces: list[Piece]


def word_owners(text: Text, ranked: Sequence[Repetition]) -> Integers:
    """For each character, the rank from 1 of the first repetition that repeats it, or 0."""
    owners = np.zeros(len(text.string) + 1, dtype=np.int32)
    for rank in range(len(ranked), 0, -1):
        for start, end in ranked[rank - 1].marks:
            owners[start:end] = rank
    return owners


def typeset(
    text: Text,
    switches: Sequence[Switch],
    ranked: Sequence[Repetition],
    turns: Sequence[Turn] = (),
) -> Iterator[Row]:
    """The rows of a text. Where repetitions share a word, the first in ``ranked`` has it."""
    owners = word_owners(text, ranked)
    switch_at = {switch.offset: switch for switch in switches}
    turn_at = {max(turn.offset, text.lines[0][0]): turn for turn in turns}
    cuts = sorted({*(np.flatnonzero(np.diff(owners)) + 1).tolist(), *switch_at, *turn_at})
    stanza_starts = {start for start, _ in text.paragraphs}
    met = {0}
    for line, (start, end) in enumerate(text.lines, start=1):
        inner = cuts[bisect_left(cuts, start + 1) : bisect_left(cuts, end)]
        pieces = []
        for left, right in pairwise([start, *inner, end]):
            rank = int(owners[left])
            repetition = ranked[rank - 1] if rank else None
            words = text.string[left:right]
            before = turn_at.get(left), switch_at.get(left)
            pieces.append(Piece(left, words, *before, repetition, rank, rank not in met))
            met.add(rank)
        printed = text.printed_line_at(start)
        is_numbered = text.form == "prose" or printed % _NUMBER_EVERY == 0
        indent = len(text.string[text.string.rfind("\n", 0, start) + 1 : start].expandtabs(4))
        heading, opens_stanza = text.headings.get(line, ""), start in stanza_starts
        yield Row(line, printed, is_numbered, heading, opens_stanza, indent, pieces)


def in_context(
    text: Text, members: Sequence[Span], marks: Sequence[Span], reach: int
) -> list[tuple[str, bool, bool]]:
    """An instance and ``reach`` characters of its paragraph on each side, in pieces.

    Each piece says whether it is in a member, and whether it is repeated.
    """
    members, string = members[:_MOST_MEMBERS], text.string
    marks = [mark for mark in marks if mark[1] <= members[-1][1]]
    first, last = next(span for span in text.paragraphs if span[1] > members[0][0])
    start, end = max(first, members[0][0] - reach), min(last, members[-1][1] + reach)
    cuts = sorted({start, end, *(edge for span in (*members, *marks) for edge in span)})
    pieces = [
        (string[a:b], any(x <= a < y for x, y in members), any(x <= a < y for x, y in marks))
        for a, b in pairwise(cuts)
    ]
    more = [("…", False, False)]
    return more * (reach > 0 and start > first) + pieces + more * (reach > 0 and end < last)
