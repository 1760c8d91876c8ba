"""Find a place again in a text that has changed, by its words, their context and a diff.

An anchor is the W3C Web Annotation model's quote selector. Words are compared without their
spacing, case or punctuation, so that no rewrapping moves a place.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise, zip_longest
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Indel, Levenshtein

from workbench.annotations.edges import QUOTATION_MARK, STOP, break_size, first_word
from workbench.arrays import Integers
from workbench.text.words import WORD_PATTERN, words_in

_MOST_WORDS, _CONTEXT = 10, 40
_STOP = re.compile(r"[\n.!?]")
# Similarities, from 0 to 1, at which some words pass for the same with a slip of the pen.
_ALIKE, _LOOSELY_ALIKE = 0.8, 0.65
_NEAR, _FARTHEST, _TOO_COMMON, _SLIP = 40, 200, 300, 2
# A long text is compared in pieces of about so many words, each opening with a phrase of both.
_PIECE, _PHRASE, _RUN = 2_000, 6, 3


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


def _with_slips(words: list[str], now: list[str]) -> list[str]:
    """Some words, each spelt as it is ``now`` if that is but a letter off."""
    return [
        new if len(new) > 1 and Levenshtein.distance(word, new) == 1 else word
        for word, new in zip_longest(words, now, fillvalue="")
    ]


def _run_keys(words: list[str], size: int) -> Integers:
    return np.fromiter(map(hash, zip(*(words[n:] for n in range(size)), strict=False)), np.int64)


class _Words:
    """The words of a string, and where each is used."""

    def __init__(self, string: str) -> None:
        self.string, self.words = string, words_in(string)
        self.starts = [word.start() for word in WORD_PATTERN.finditer(string)]
        self._indexes: dict[int, tuple[Integers, Integers]] = {}

    def likely_places(self, phrase: list[str], size: int) -> list[Integers]:
        """For each run of so many words in a phrase, the rarest first: where it puts the phrase."""
        if size not in self._indexes:
            keys = _run_keys(self.words, size)
            self._indexes[size] = np.sort(keys), np.argsort(keys, kind="stable")
        (keys, places), sought = self._indexes[size], _run_keys(phrase, size)
        spans = zip(keys.searchsorted(sought), keys.searchsorted(sought, "right"), strict=True)
        return sorted((places[first:last] - n for n, (first, last) in enumerate(spans)), key=len)

    def places_of(self, phrase: list[str]) -> Iterator[int]:
        for places in self.likely_places(phrase, _RUN if len(phrase) >= _RUN else 1)[:1]:
            yield from (
                at for at in map(int, places) if self.words[at : at + len(phrase)] == phrase
            )

    def gap_before(self, at: int) -> str:
        """The marks and spaces before a word. The first word opens a stanza."""
        last = WORD_PATTERN.match(self.string, self.starts[at - 1]) if at else None
        return self.string[last.end() : self.starts[at]] if last else "\n\n"


def _only_place(phrase: list[str], old: _Words, new: _Words) -> int | None:
    """Where a phrase is in the new words, if both have it just once."""
    now = list(islice(new.places_of(phrase), 2))
    return now[0] if len(now) == 1 == len(list(islice(old.places_of(phrase), 2))) else None


def _cuts(old: _Words, new: _Words) -> list[tuple[int, int]]:
    """The most places, a piece apart, that two texts have in the same order."""
    chains: list[list[tuple[int, int]]] = [[(0, 0)]]
    for start in range(_PIECE, len(old.words) - _PIECE, _PIECE):
        for at in range(start, start + _NEAR * _PHRASE, _PHRASE):
            if now := _only_place(old.words[at : at + _PHRASE], old, new):
                length = bisect_left(chains, now, key=lambda chain: chain[-1][1])
                chains[length : length + 1] = [[*chains[length - 1], (at, now)]]
                break
    return [*chains[-1], (len(old.words), len(new.words))]


def _kept_words(old: _Words, new: _Words) -> dict[int, int]:
    """The new number of each word that is still there. One diff of the whole would be quadratic."""
    kept: dict[int, int] = {}
    for (a, b), (a_end, b_end) in pairwise(_cuts(old, new)):
        steps = Levenshtein.opcodes(old.words[a:a_end], new.words[b:b_end], score_hint=_NEAR)
        for same in steps.as_matching_blocks():
            kept.update((a + same.a + n, b + same.b + n) for n in range(same.size))
    return kept


class AnchorFinder:
    """Finds the places of an ``old`` string in a new one. Without it, give them in their order."""

    def __init__(self, new: str, old: str = "") -> None:
        self._new, self._old, self._drift = _Words(new), _Words(old), 0
        self._now_at = _kept_words(self._old, self._new)
        self._kept, self._was_at = list(self._now_at), {b: a for a, b in self._now_at.items()}

    def following(self, offset: int) -> int | None:
        """The new offset of the first word from an old offset on that is still there."""
        at = bisect_left(self._kept, bisect_left(self._old.starts, offset))
        return self._new.starts[self._now_at[self._kept[at]]] if at < len(self._kept) else None

    def only_place(self, phrase: list[str]) -> int | None:
        """The new offset of some words that each string has just once."""
        at = _only_place(phrase, self._old, self._new)
        return None if at is None else self._new.starts[at]

    def _context_fit(self, anchor: list[list[str]], at: int, size: int) -> list[float]:
        """How like the words before and after an anchor those around a place are."""
        (before, _, after), words = anchor, self._new.words
        sides = (
            (before[::-1], words[max(0, at - len(before)) : at][::-1]),
            (after, words[at + size : at + size + len(after)]),
        )
        # The nearest words count twice, since the others may lie beyond a line that has changed.
        return [(similarity(a, b) + similarity(a[:2], b[:2])) / 2 for a, b in sides]

    def _rival_fit(self, at: int, own: list[str], first: int) -> float:
        """How well some other place of the old text accounts for the words at a new one."""
        there, size = range(at, at + len(own)), len(own)
        rivals = {self._was_at[n] - (n - at) for n in there if n in self._was_at}
        words, old = self._new.words[at : at + size], self._old
        # A place that is a word or two off is the anchor's own, less or more those words.
        reach = min(_SLIP, size // 2)
        same = set(range(first - reach, first + reach + 1))
        is_own = own in (words, own[:1] + words[:-1])
        if not is_own and any(n not in same for n in old.places_of(words)):
            return 1
        return max((similarity(old.words[n : n + size], words) for n in rivals - same), default=0)

    def _likest_word(self, anchor: Anchor, offset: int) -> int | None:
        """The number of the word from which the text is most like an anchor, give or take a few."""
        parts, first = list(map(words_in, anchor)), bisect_left(self._old.starts, offset)
        own, words = parts[1], self._new.words
        kept = (n for n in range(len(own)) if first + n in self._now_at)
        aligned = {self._now_at[first + n] - n for n in kept}
        guess = self.following(offset) if self._kept else offset + self._drift
        expected = len(words) if guess is None else bisect_left(self._new.starts, guess)
        close = aligned.union(range(expected - _NEAR, expected + _NEAR))
        # A slip may join two words, or part one.
        sizes = (len(own), len(own) - 1, len(own) + 1)

        def ranked(places: set[int]) -> Iterator[tuple[float, int, int]]:
            for at in (at for at in places if 0 <= at < len(words)):
                fit, size = max((similarity(own, words[at : at + size]), size) for size in sizes)
                if fit < _LOOSELY_ALIKE:
                    continue
                sides = self._context_fit(parts, at, size)
                is_borne_out = (
                    at in aligned
                    or len(own) >= (3 if at in close else 5)
                    or max(sides) >= _LOOSELY_ALIKE
                )
                if (fit >= _ALIKE and is_borne_out) or (at in close and min(sides) >= _ALIKE):
                    rival = self._rival_fit(at, own, first)
                    if fit > rival or (fit == rival and at in aligned):
                        yield 10 * fit + sum(sides), -abs(at - expected), at

        if (best := max(ranked(close), default=None)) is None:
            # One slip leaves a long anchor a whole run of words; a short one has only its rarest.
            is_long = len(own) >= 2 * _RUN
            likely = self._new.likely_places(own, _RUN if is_long else 1)[: None if is_long else 3]
            elsewhere = {int(at) for places in likely if len(places) < _TOO_COMMON for at in places}
            best = max(ranked(elsewhere), default=None)
        return None if best is None else best[-1]

    def _edited_around(self, at: int, step: int) -> Iterator[int]:
        """The words on one side of a place, as far as some that stand as they did."""
        for n in range(at + step, len(self._new.words) if step > 0 else -1, step)[:_FARTHEST]:
            yield n
            is_run = self._was_at.get(n, -2) + 1 == self._was_at.get(n + 1)
            if abs(n - at) > _SLIP and (is_run or not self._kept):
                return

    def _opening(self, anchor: Anchor, at: int, expected: int) -> int | None:
        """The word with which a passage opens, given one at which its anchor fits."""
        new, before = self._new, words_in(anchor.prefix)
        before = _with_slips(before[::-1], new.words[max(0, at - len(before)) : at][::-1])[::-1]
        after = words_in(f"{anchor.exact} {anchor.suffix}")
        after = _with_slips(after, new.words[at : at + len(after)])
        old_gap = WORD_PATTERN.split(anchor.prefix)[-1] + WORD_PATTERN.split(anchor.exact)[0]
        is_unquoted = QUOTATION_MARK.search(old_gap) and not QUOTATION_MARK.search(
            new.gap_before(at)
        )
        is_intact = new.words[max(0, at - 2) : at + 2] == before[-2:] + after[:2]
        if before and is_intact and not is_unquoted:
            return at
        places = [at, *self._edited_around(at, -1), *self._edited_around(at, 1)]
        gaps = {n: new.gap_before(n) for n in sorted(places, key=lambda n: abs(n - at))}
        if before:
            return first_word(before, old_gap, after, new.words, gaps)
        return self._opening_by_signs(anchor.exact, gaps, expected)

    def _opening_by_signs(self, exact: str, gaps: dict[int, str], expected: int) -> int | None:
        """A table gives no words before a passage, so only marks and its offset bear it out."""
        new, own = self._new, words_in(exact)
        pairs = ((n, at) for n in range(len(own)) for at in gaps)
        for lost, at in pairs:
            rest, there = own[lost:], new.words[at : at + len(own) - lost]
            slips = Levenshtein.distance(" ".join(rest), " ".join(there))
            if rest[:2] != there[:2] or slips > _SLIP or (lost and len(rest) < 2):
                continue
            if lost and similarity(own[:lost], new.words[at - lost : at]) >= _LOOSELY_ALIKE:
                at, lost = at - lost, 0
            gap = new.gap_before(at)
            is_unmoved = not lost and exact[0].islower() and abs(new.starts[at] - expected) <= 1
            return (
                at if is_unmoved or break_size(gap) >= STOP or QUOTATION_MARK.search(gap) else None
            )
        return None

    def find(self, anchor: Anchor, offset: int, *, roughly: bool = False) -> int | None:
        """The new offset of a passage that opened at an old one. None if it is gone or in doubt.

        ``roughly`` gives a place within a few words of the anchor's own, whatever is around them.
        """
        expected = offset + self._drift
        if (at := self._likest_word(anchor, offset)) is None:
            return None
        self._drift = self._new.starts[at] - offset
        if roughly:
            return self._new.starts[at]
        if (opening := self._opening(anchor, at, expected)) is None:
            return None
        own, first = words_in(anchor.exact), bisect_left(self._old.starts, offset)
        is_anothers = opening != at and self._rival_fit(opening, own, first) == 1
        return None if is_anothers else self._new.starts[opening]
