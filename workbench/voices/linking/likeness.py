"""The passages that are most like one, and why; and those that may share its voice."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from workbench.arrays import Floats, Integers, logistic
from workbench.text.citations import one_line, shortened
from workbench.text.model import Span, Text
from workbench.text.segments import UNNAMED, Segment
from workbench.text.tokens import Tokens
from workbench.voices.linking.pairing import Pairing
from workbench.voices.linking.wording import SharedTerms

_MOST_REASONS, _MOST_TERMS, _MOST_TRAITS, _LONGEST_PHRASE = 3, 3, 2, 60
# What a reason must add to the log-odds, and how far from the mean a trait must lie, to be named.
_WORTH_SAYING, _MARKED = 0.1, 0.4
_WORTH_OFFERING, _MOST_EXAMPLES = 0.25, 50


class Match(NamedTuple):
    """A passage that is like another, how much so from 0 to 1, and in what."""

    segment: Segment
    score: float
    reasons: tuple[str, ...]

    def opening(self, text: Text, limit: int = 36) -> str:
        """Its first words."""
        start, end = self.segment.span
        return shortened(one_line(text.string[start : min(end, start + 4 * limit)].strip()), limit)


@lru_cache(maxsize=2)
def _pairing(tokens: Tokens, firsts: tuple[int, ...]) -> Pairing:
    return Pairing(tokens, np.array(firsts))


class Passages:
    """The ``segments`` of a text that hold a token, ready to be compared."""

    def __init__(self, tokens: Tokens, segments: Sequence[Segment]) -> None:
        firsts, ends = np.searchsorted(tokens.starts, [each.span for each in segments]).T
        self.segments = [segments[at] for at in np.flatnonzero(ends > firsts).tolist()]
        self._tokens, self._every = tokens, np.arange(len(self.segments))
        self._pairing = _pairing(tokens, tuple(firsts[ends > firsts].tolist()))

    def _rows(self, offsets: Sequence[int]) -> Integers:
        starts = [segment.start for segment in self.segments[1:]]
        return np.unique(np.searchsorted(starts, offsets, side="right"))

    def _shared_terms(self, terms: SharedTerms, one: int, other: int) -> Iterator[str]:
        """The chief first, as the other passage has them. A phrase runs as far as they agree."""
        tokens, passage_of = self._tokens, self._pairing.profiles.of_token

        def agree(ours: int, theirs: int) -> bool:
            return (
                0 <= min(ours, theirs) <= max(ours, theirs) < len(tokens)
                and (passage_of[ours], passage_of[theirs]) == (one, other)
                and tokens.is_word[theirs]
                and tokens.lowered[tokens.ids[ours]] == tokens.lowered[tokens.ids[theirs]]
            )

        for ours, theirs in zip(terms.places(one, other), terms.places(other, one), strict=True):
            before, after = 0, terms.width
            while terms.width > 1 and agree(ours - before - 1, theirs - before - 1):
                before += 1
            while terms.width > 1 and agree(ours + after, theirs + after):
                after += 1
            if tokens.is_word[theirs]:
                start, end = tokens.characters((theirs - before, theirs + after))
                yield f"“{shortened(one_line(tokens.text.string[start:end]), _LONGEST_PHRASE)}”"

    def _shared(self, name: str, one: int, other: int) -> list[str]:
        """The chief terms of some kind, or traits of some family, that two passages share."""
        if terms := self._pairing.terms.get(name):
            return list(dict.fromkeys(self._shared_terms(terms, one, other)))[:_MOST_TERMS]
        scores, _, phrases = self._pairing.profiles.families[name]
        both = np.minimum(np.abs(scores[one]), np.abs(scores[other]))
        both *= scores[one] * scores[other] > 0
        marked = (at for at in np.argsort(-both, kind="stable").tolist() if both[at] > _MARKED)
        said = (phrases[at][int(scores[one, at] < 0)] for at in marked)
        return list(filter(None, said))[:_MOST_TRAITS]

    def _reasons(self, one: int, other: int) -> tuple[str, ...]:
        pairing = self._pairing
        if pairing.twins[one] == pairing.twins[other]:
            return ("the same words",)
        evidence = pairing.resemblances(np.array([one]), np.array([other]))
        pushes = {name: pairing.weights.get(name, 0) * value.item() for name, value in evidence}
        said = [
            f"{name}: {shared}"
            for name in sorted(pushes, key=lambda name: -pushes[name])
            if pushes[name] > _WORTH_SAYING
            and (shared := ", ".join(self._shared(name, one, other)))
        ]
        return tuple(said[:_MOST_REASONS]) or ("no marked difference",)

    def most_like(self, offset: int, count: int) -> list[Match]:
        """The others that are more like than unlike the passage at an offset, the likest first."""
        [row] = rows = self._rows([offset])
        likeness = logistic(self._pairing.likeness(rows, self._every)[0])
        likeness[row] = 0
        best = np.argsort(-likeness, kind="stable")[: min(count, np.sum(likeness > 0.5))].tolist()
        return [
            Match(self.segments[at], likeness[at].item(), self._reasons(row, at)) for at in best
        ]

    def same_voice(self, offsets: Sequence[int], among: Sequence[bool], count: int) -> list[Match]:
        """Those ``among`` the segments that may share the voice of the passages at some offsets.

        The score is the chance of that. One that is shown in their voice is always offered.
        """
        pairing, rows = self._pairing, self._rows(offsets)
        shown = {self.segments[row].voice for row in rows.tolist()} - {None, UNNAMED}
        is_open = np.array(among) & ~np.isin(self._every, rows)
        rows = rows[np.argsort(-pairing.sizes[rows], kind="stable")[:_MOST_EXAMPLES]]
        odds = pairing.log_odds(rows, self._every)
        chances = logistic(np.average(odds, axis=0, weights=np.sqrt(pairing.sizes[rows])))
        is_shown = np.array([segment.voice in shown for segment in self.segments])
        offered = np.flatnonzero(is_open & (is_shown | (chances >= _WORTH_OFFERING)))
        likest = rows[odds.argmax(axis=0)].tolist()
        return [
            Match(self.segments[at], chances[at].item(), self._reasons(likest[at], at))
            for at in offered[np.argsort(-chances[offered], kind="stable")[:count]].tolist()
        ]

    def matrix(self) -> Floats:
        """The likeness of each to each, from 0 to 1."""
        return logistic(self._pairing.likeness(self._every, self._every))


def cut_out(segments: Sequence[Segment], span: Span) -> list[Segment]:
    """Segments that cover a text, with some span of it as one of them.

    >>> [each.span for each in cut_out([Segment(0, 5), Segment(5, 9)], (3, 7))]
    [(0, 3), (3, 7), (7, 9)]
    """
    start, end = span
    before = [replace(s, end=min(s.end, start)) for s in segments if s.start < start]
    after = [replace(s, start=max(s.start, end)) for s in segments if s.end > end]
    return [*before, Segment(start, end), *after]


def passages_like(
    tokens: Tokens, segments: Sequence[Segment], place: int | Span, count: int
) -> list[Match]:
    """Those most like the segment that holds an offset, or most like the words of a span."""
    if isinstance(place, int):
        return Passages(tokens, segments).most_like(place, count)
    return Passages(tokens, cut_out(segments, place)).most_like(place[0], count)
