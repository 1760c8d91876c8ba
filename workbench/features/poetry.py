"""Alliteration, rhyme, line length and stress, which the paper leaves for future work."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from workbench.arrays import Floats, Integers, numbered
from workbench.features.measure import Measure
from workbench.features.prepared_text import PreparedText
from workbench.features.pronunciation import WEAK_WORDS, sound_of
from workbench.text.tokens import Tokens

RHYME_REACH = 4
_ALLITERATION_REACH = 2


def _numbered(keys: list[str]) -> Integers:
    """A number for each key, the same for equal keys, and -1 for an empty one."""
    return numbered(["", *keys])[1:] - 1


class Prosody:
    """The sound of each token and line. ``line_of`` gives each token's line."""

    def __init__(self, tokens: Tokens, line_of: Integers) -> None:
        self._tokens, self.line_of, self.count = tokens, line_of, int(line_of[-1]) + 1
        self._sounds = [sound_of(form) for form in tokens.lowered]
        self._words = np.flatnonzero(tokens.is_word)

    def _per_word(self, values: list[bool] | list[int] | Integers) -> Integers:
        """From a value for each type to one for each word of the text."""
        return np.asarray(values, dtype=np.int64)[self._tokens.ids[self._words]]

    def _per_token(self, where: Integers, values: NDArray[np.generic]) -> Floats:
        """The values at some tokens, and NaN at the rest."""
        per_token = np.full(len(self._tokens), np.nan)
        per_token[where] = values
        return per_token

    def per_line(self, values: Floats) -> Floats:
        """The sum over each line of a value for each token."""
        sums = np.bincount(self.line_of, np.nan_to_num(values), self.count)
        return sums.astype(float, copy=False)

    @cached_property
    def syllables(self) -> Floats:
        """The syllables of each word."""
        return self._per_token(self._words, self._per_word([len(s.stresses) for s in self._sounds]))

    @cached_property
    def stresses(self) -> Floats:
        """The stressed syllables of each word."""
        counts = self._per_word([sound.stresses.count("1") for sound in self._sounds])
        return self._per_token(self._words, counts)

    @cached_property
    def alternates(self) -> Floats:
        """Whether a word opens strong after a weak syllable, or weak after a strong one."""
        opens_strong = self._per_word([sound.stresses[0] == "1" for sound in self._sounds])
        ends_strong = self._per_word([sound.stresses[-1] == "1" for sound in self._sounds])
        return self._per_token(self._words, opens_strong != np.roll(ends_strong, 1))

    @cached_property
    def alliterates(self) -> Floats:
        """Whether a stressed word opens on the consonant of one of the two before it."""
        strong = self._per_word([form not in WEAK_WORDS for form in self._tokens.lowered]) > 0
        onsets = self._per_word(_numbered([sound.onset for sound in self._sounds]))[strong]
        lines = self.line_of[self._words[strong]]
        echoes = np.zeros(len(onsets), dtype=bool)
        for lag in range(1, _ALLITERATION_REACH + 1):
            echoes[lag:] |= (onsets[lag:] == onsets[:-lag]) & (lines[lag:] == lines[:-lag])
        return self._per_token(self._words[strong], echoes & (onsets >= 0))

    @cached_property
    def last_words(self) -> Integers:
        """The token that is the last word of each line, or -1."""
        last = np.full(self.count, -1)
        last[self.line_of[self._words]] = self._words
        return last

    @cached_property
    def rhymes_back(self) -> NDArray[np.bool_]:
        """For each line, whether it rhymes with the line 1, 2, 3 and 4 before it."""
        rhymes = np.zeros((self.count, RHYME_REACH), dtype=bool)
        for keys in ([s.rhyme for s in self._sounds], [s.ending for s in self._sounds]):
            last_types = self._tokens.ids[self.last_words]
            ends = np.where(self.last_words < 0, -1, _numbered(keys)[last_types])
            for lag in range(1, RHYME_REACH + 1):
                rhymes[lag:, lag - 1] |= (ends[lag:] == ends[:-lag]) & (ends[lag:] >= 0)
        return rhymes

    @cached_property
    def rhymes_ahead(self) -> NDArray[np.bool_]:
        """For each line, whether it rhymes with the line 1, 2, 3 and 4 after it."""
        return np.column_stack(
            [np.roll(back, -lag) for lag, back in enumerate(self.rhymes_back.T, 1)]
        )

    @cached_property
    def rhymed(self) -> Floats:
        """For the last word of each line, whether a line within four rhymes with it."""
        rhymed = np.sum(self.rhymes_back | self.rhymes_ahead, axis=1) > 0
        has_word = self.last_words >= 0
        return self._per_token(self.last_words[has_word], rhymed[has_word])


def _prosody(prepared: PreparedText) -> Prosody:
    return Prosody(prepared.tokens, np.cumsum(prepared.tokens.starts_line) - 1)


def _measure(name: str, more: str, less: str, values: Floats) -> Measure:
    table, index = np.unique(values, return_inverse=True)
    return Measure(name, more, less, table, index.astype(np.int32))


def alliteration(prepared: PreparedText) -> list[Measure]:
    """The share of stressed words that echo the first consonant of a neighbour in the line."""
    values = _prosody(prepared).alliterates
    return [_measure("alliteration", "more alliteration", "less alliteration", values)]


def rhyme(prepared: PreparedText) -> list[Measure]:
    """The share of lines that rhyme. Prose has no such feature."""
    if prepared.tokens.text.form == "prose":
        return []
    return [_measure("rhyme", "more rhyme", "less rhyme", _prosody(prepared).rhymed)]


def line_length(prepared: PreparedText) -> list[Measure]:
    """Syllables to a line. Prose has no such feature."""
    if prepared.tokens.text.form == "prose":
        return []
    prosody = _prosody(prepared)
    lengths = prosody.per_line(prosody.syllables)
    once_a_line = np.where(prepared.tokens.starts_line, lengths[prosody.line_of], np.nan)
    return [_measure("line-length", "longer lines", "shorter lines", once_a_line)]


def stress(prepared: PreparedText) -> list[Measure]:
    """The share of a word's syllables that are stressed, and how regularly stress alternates."""
    prosody = _prosody(prepared)
    density = prosody.stresses / prosody.syllables
    return [
        _measure("stress-density", "heavier stresses", "lighter stresses", density),
        _measure("stress-regularity", "a steadier beat", "a looser beat", prosody.alternates),
    ]
