"""The words of each clause as numbered terms, for the linear models that score its wording."""

from collections.abc import Iterable
from functools import cached_property
from zlib import crc32

import numpy as np

from workbench.arrays import Flags, Floats, Integers, numbered
from workbench.text.saying import SAYING
from workbench.text.tags import base_forms, without_clitic
from workbench.text.words import word_set
from workbench.voices.free_indirect.clauses import Clauses

TERMS = 2**17
_OPEN_CLASSES = ("NN", "JJ", "VB", "CD", "FW")
_AUXILIARIES = word_set("was were is are am be been being had have has did do does")
_ANY_PERSON = {
    **dict.fromkeys(word_set("i you he she me him we us they them"), "he"),
    **dict.fromkeys(word_set("my your his her our their mine yours hers"), "he"),
    **dict.fromkeys(word_set("myself yourself himself herself ourselves themselves"), "himself"),
}
_ANY_TENSE = {"will": "would", "can": "could", "cannot": "could", "may": "might", "shall": "would"}
_ONE_GENDER = {"she": "he", "her": "his", "him": "his", "herself": "himself"}
# A speech may lie behind this many words of a book, before the book's own habit counts for half.
_PRIOR_USES = 8


def _codes(words: Iterable[str]) -> Integers:
    return np.array([crc32(word.encode()) for word in words], dtype=np.int64)


def _joined(kind: int, *codes: Integers) -> Integers:
    """One term for each token, from some codes. The same codes of another kind give another."""
    mixed = np.full(len(codes[0]), kind)
    for each in codes:
        mixed = (mixed * 1_000_003 + each) % 2_147_483_647
    return mixed % TERMS


def _timeless(word: str) -> str:
    """A word without the tense and person, which free indirect discourse takes from the narrator."""
    host = without_clitic(word)
    if word.endswith("n't") or word == "cannot":
        return "not"
    return _ANY_PERSON.get(host) or _ANY_TENSE.get(host) or base_forms(host)[-1]


class Wording:
    """The terms of a work. Names are hidden, so that nothing is learned of any one book."""

    def __init__(self, clauses: Clauses, is_name: Flags) -> None:
        self._clauses, self._is_name = clauses, is_name
        self._opens = np.zeros(len(clauses.tokens), dtype=np.int64)
        self._opens[clauses.starts] = 1 + (np.diff(clauses.sentence, prepend=-1) > 0)

    def _before(self, codes: Integers) -> Integers:
        return np.where(self._opens, self._opens, np.roll(codes, 1))

    def _by_token(self, words: Iterable[str]) -> Integers:
        return np.where(self._is_name, 3, _codes(words)[self._clauses.tokens.ids])

    def terms(self) -> Integers:
        """A row for each token: its word, its tag and the phrases of two or three that it ends."""
        clauses, lowered = self._clauses, self._clauses.tokens.lowered
        words = self._by_token(_ONE_GENDER.get(form, form) for form in lowered)
        names, numbers = np.unique(clauses.tags, return_inverse=True)
        tags = np.where(self._is_name, 3, _codes(names.tolist())[numbers])
        is_open = np.isin(names.astype("U2"), _OPEN_CLASSES)[numbers] & ~clauses.where(_AUXILIARIES)
        frames = np.where(is_open, tags, words)
        before = self._before(frames)
        kinds = [(words,), (tags,), (before, frames), (self._before(words), words)]
        kinds += [(self._before(before), before, frames), (self._before(tags), tags)]
        return np.column_stack([_joined(kind, *codes) for kind, codes in enumerate(kinds)])

    @cached_property
    def lemmas(self) -> Integers:
        """A number for each token's word without its tense or person. Names have 0."""
        numbers = numbered(map(_timeless, self._clauses.tokens.lowered))
        return np.where(self._is_name, 0, numbers[self._clauses.tokens.ids] + 1)

    def timeless_terms(self) -> Integers:
        """The words and pairs by which a speech would be known if the narrator had rendered it."""
        lowered = self._clauses.tokens.lowered
        words = self._by_token("say" if w in SAYING else _timeless(w) for w in lowered)
        words[self._clauses.where({'"', "'"})] = 2
        return np.column_stack([_joined(0, words), _joined(1, np.roll(words, 1), words)])

    def spokenness(self) -> Floats:
        """For each token, the log of how much likelier this work's speeches are to have its word."""
        spoken, share = self._clauses.is_spoken, self._clauses.is_spoken.mean().clip(0.01, 0.99)
        said = np.bincount(self.lemmas, spoken) + _PRIOR_USES * share
        told = np.bincount(self.lemmas, ~spoken) + _PRIOR_USES * (1 - share)
        ratios: Floats = np.log(said / told * (1 - share) / share)[self.lemmas]
        return ratios * (self._clauses.tokens.is_word & ~self._is_name)
