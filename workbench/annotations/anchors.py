"""Find a place again in a text that has changed, by its words, their context and a diff.

An anchor is the W3C Web Annotation model's quote selector. Words are compared without their
spacing, case or punctuation, so that no rewrapping moves a place.
"""

import re
from bisect import bisect_left
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from rapidfuzz.distance import Indel, Levenshtein

from workbench.text.words import WORD_PATTERN, words_in

_MOST_WORDS, _CONTEXT = 10, 40
_STOP = re.compile(r"[\n.!?]")
# Similarities, from 0 to 1, at which some words pass for the same with a slip of the pen.
_ALIKE, _LOOSELY_ALIKE = 0.8, 0.65
_NEAR, _TOO_COMMON = 40, 300


class Anchor(NamedTuple):
    """The words at a place, and what stands before and after them."""

    prefix: str
    exact: str
    suffix: str


def anchor_at(string: str, start: int) -> Anchor:
    """The anchor of the words from an offset to the end of their line or sentence, ten at most."""
    end = start
    for word in islice(WORD_PATTERN.finditer(string, start), _MOST_WORDS):
        if end > start and _STOP.search(string, end, word.start()):
            break
        end = word.end()
    before = string[max(0, start - _CONTEXT) : start]
    return Anchor(before, string[start:end], string[end : end + _CONTEXT])


def similarity(one: Sequence[str], other: Sequence[str]) -> float:
    """How alike two runs of words are, letter by letter."""
    return Indel.normalized_similarity(" ".join(one), " ".join(other)) if one and other else 0


def shared_wording(one: str, other: str) -> tuple[float, float]:
    """The share of the longer string's runs of three words that both have, and of the shorter's."""
    runs = [{tuple(w[n : n + 3]) for n in range(len(w))} for w in map(words_in, (one, other))]
    both = len(runs[0] & runs[1])
    return both / max(1, *map(len, runs)), both / max(1, min(map(len, runs)))


def _starts(string: str) -> list[int]:
    return [word.start() for word in WORD_PATTERN.finditer(string)]


class AnchorFinder:
    """Finds the places of an ``old`` string in a new one. Without it, give them in their order."""

    def __init__(self, new: str, old: str = "") -> None:
        self._starts, self._words, self._drift = _starts(new), words_in(new), 0
        self._old_starts, self._old_words = _starts(old), words_in(old)
        self._old = f" {' '.join(self._old_words)} "
        steps = Levenshtein.opcodes(self._old_words, self._words, score_hint=_NEAR)
        kept = [(b.a + n, b.b + n) for b in steps.as_matching_blocks() for n in range(b.size)]
        self._kept, self._now_at, self._was_at = kept, dict(kept), {b: a for a, b in kept}
        self._uses: dict[str, list[int]] = {}
        for at, word in enumerate(self._words):
            self._uses.setdefault(word, []).append(at)

    def following(self, offset: int) -> int | None:
        """The new offset of the first word from an old offset on that is still there."""
        at = bisect_left(self._kept, (bisect_left(self._old_starts, offset), 0))
        return self._starts[self._kept[at][1]] if at < len(self._kept) else None

    def _fit(self, anchor: list[list[str]], at: int) -> tuple[float, float, float]:
        """How like an anchor's own words, and those on either side, the words at a place are."""
        (before, own, after), words = anchor, self._words
        # A slip may join two words, or part one.
        sizes = (len(own), len(own) - 1, len(own) + 1)
        fit, size = max((similarity(own, words[at : at + size]), size) for size in sizes)
        sides = (
            (before[::-1], words[max(0, at - len(before)) : at][::-1]),
            (after, words[at + size : at + size + len(after)]),
        )
        # The nearest words count twice, since the others may lie beyond a line that has changed.
        leading, trailing = ((similarity(a, b) + similarity(a[:2], b[:2])) / 2 for a, b in sides)
        return fit, leading, trailing

    def _rival_fit(self, at: int, own: list[str], first: int) -> float:
        """How well some other place of the old text accounts for the words at a new one."""
        there, size = range(at, at + len(own)), len(own)
        rivals = {self._was_at[n] - (n - at) for n in there if n in self._was_at} - {first}
        words = self._words[at : at + size]
        if own not in (words, own[:1] + words[:-1]) and f" {' '.join(words)} " in self._old:
            return 1
        return max((similarity(self._old_words[n : n + size], words) for n in rivals), default=0)

    def find(self, anchor: Anchor, offset: int) -> int | None:
        """The new offset of an anchor that stood at an old one, or None if its words are gone."""
        parts, first = list(map(words_in, anchor)), bisect_left(self._old_starts, offset)
        own = list(enumerate(parts[1]))
        aligned = {self._now_at[first + n] - n for n, _ in own if first + n in self._now_at}
        guess = self.following(offset) if self._kept else offset + self._drift
        expected = len(self._words) if guess is None else bisect_left(self._starts, guess)
        close = aligned.union(range(expected - _NEAR, expected + _NEAR))
        rarest = sorted(((self._uses.get(word, []), n) for n, word in own), key=lambda u: len(u[0]))
        elsewhere = {at - n for uses, n in rarest[:3] if len(uses) < _TOO_COMMON for at in uses}
        ranked = []
        for at in (at for at in close | elsewhere if 0 <= at < len(self._words)):
            fit, *sides = self._fit(parts, at)
            is_borne_out = (
                at in aligned
                or len(own) >= (3 if at in close else 5)
                or max(sides) >= _LOOSELY_ALIKE
            )
            is_framed = at in close and fit >= _LOOSELY_ALIKE and min(sides) >= _ALIKE
            if (fit >= _ALIKE and is_borne_out) or is_framed:
                rival = self._rival_fit(at, parts[1], first)
                if fit > rival or (fit == rival and at in aligned):
                    ranked.append((at in close, 10 * fit + sum(sides), -abs(at - expected), at))
        if not ranked:
            return None
        found = self._starts[max(ranked)[-1]]
        self._drift = found - offset
        return found
