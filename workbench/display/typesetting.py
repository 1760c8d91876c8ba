"""A text as rows of pieces, cut wherever a switch, a boundary or a repeated word begins or ends."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from workbench.annotations.reading import Boundary
from workbench.arrays import Integers
from workbench.display.entries import is_frequent_keyword, is_keyword, with_variants
from workbench.repetition.search import Repetition
from workbench.text.model import Span, Text
from workbench.text.segments import Segment, segment_at
from workbench.voices.switches import Switch

_NUMBER_EVERY, _MOST_MEMBERS, _FAR = 5, 30, 200
_CHIEF = 10


class Piece(NamedTuple):
    """Some characters, whatever begins at them, and the repetition and passage that they are in."""

    start: int
    string: str
    boundary: Boundary | None
    switch: Switch | None
    segment: Segment | None
    repetition: Repetition | None
    rank: int
    opens_repetition: bool
    free_indirect: Segment | None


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
    """For each character, the number from 1 in ``with_variants`` of what repeats it, or 0.

    An entry shows over a variant, and both over a key word. A shorter mark shows within a longer
    one, and of two as long the first. Only a few key words show at all, or they would drown a text.
    """
    owners, marks = np.zeros(len(text.string) + 1, dtype=np.int32), []
    for rank, found in enumerate(with_variants(ranked), start=1):
        is_chief = rank <= min(len(ranked), _CHIEF)
        if not is_keyword(found) or (is_chief and not is_frequent_keyword(found)):
            layer = 2 if is_keyword(found) else int(rank > len(ranked))
            marks += [(layer, end - start, rank, start) for start, end in found.marks]
    for _, size, rank, start in sorted(marks, reverse=True):
        owners[start : start + size] = rank
    return owners


def typeset(
    text: Text,
    switches: Sequence[Switch],
    ranked: Sequence[Repetition],
    boundaries: Sequence[Boundary] = (),
    segments: Sequence[Segment] = (),
    free_indirect: Sequence[Segment] = (),
) -> Iterator[Row]:
    """The rows of a text."""
    owners, numbered = word_owners(text, ranked), with_variants(ranked)
    switch_at = {switch.offset: switch for switch in switches}
    boundary_at = {max(boundary.offset, text.lines[0][0]): boundary for boundary in boundaries}
    opened_at = {max(segment.start, text.lines[0][0]): segment for segment in segments}
    edges = (np.flatnonzero(np.diff(owners)) + 1).tolist()
    edges += [edge for passage in free_indirect for edge in passage.span]
    cuts = sorted({*edges, *switch_at, *boundary_at, *opened_at})
    stanza_starts = {start for start, _ in text.paragraphs}
    # A variant opens nothing: its entry has the note.
    met = {0, *range(len(ranked) + 1, len(numbered) + 1)}
    for line, (start, end) in enumerate(text.lines, start=1):
        inner = cuts[bisect_left(cuts, start + 1) : bisect_left(cuts, end)]
        pieces = []
        for left, right in pairwise([start, *inner, end]):
            rank = int(owners[left])
            repetition = numbered[rank - 1] if rank else None
            words = text.string[left:right]
            before = boundary_at.get(left), switch_at.get(left), opened_at.get(left)
            passage = segment_at(free_indirect, left)
            pieces.append(Piece(left, words, *before, repetition, rank, rank not in met, passage))
            met.add(rank)
        printed = text.printed_line_at(start)
        is_numbered = text.form == "prose" or printed % _NUMBER_EVERY == 0
        indent = len(text.string[text.string.rfind("\n", 0, start) + 1 : start].expandtabs(4))
        heading, opens_stanza = text.headings.get(line, ""), start in stanza_starts
        yield Row(line, printed, is_numbered, heading, opens_stanza, indent, pieces)


def in_context(
    text: Text, members: Sequence[Span], marks: Sequence[Span], reach: int
) -> list[tuple[str, bool, bool]]:
    """An instance and up to ``reach`` characters of its paragraphs on each side, in pieces.

    Each piece says whether it is in a member, and whether it is repeated. What lies between
    members that are far apart is left out.
    """
    members, string = members[:_MOST_MEMBERS], text.string
    stretches: list[Span] = []
    for start, end in members:
        first, last = (
            text.paragraphs[bisect_left(text.paragraphs, at, key=lambda span: span[1])]
            for at in (start + 1, end)
        )
        low, high = max(first[0], start - reach), min(last[1], end + reach)
        while first[0] < low < start and not string[low - 1].isspace():
            low += 1
        while end < high < last[1] and not string[high].isspace():
            high -= 1
        if stretches and low - stretches[-1][1] < _FAR:
            low = stretches.pop()[0]
        stretches.append((low, high))
    edges, pieces = {edge for span in (*members, *marks) for edge in span}, []
    for low, high in stretches:
        pieces.append(("\n[…]\n", False, False))
        for a, b in pairwise(sorted({low, high, *(at for at in edges if low < at < high)})):
            is_in = (any(x <= a < y for x, y in spans) for spans in (members, marks))
            pieces.append((string[a:b], next(is_in), next(is_in)))
    return pieces[1:]
