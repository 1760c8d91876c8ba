"""The words of a work as numbered terms, for the linear model that scores its wording."""

from collections.abc import Iterable
from zlib import crc32

import numpy as np

from workbench.arrays import Floats, Integers
from workbench.voices.free_indirect.clauses import Clauses
from workbench.voices.free_indirect.signs import AUXILIARIES

TERMS = 2**17
_OPEN_CLASSES = ("NN", "JJ", "VB", "CD", "FW")
_ONE_GENDER = {"she": "he", "her": "his", "him": "his", "herself": "himself"}
_ANY_NAME = 3


def _codes(words: Iterable[str]) -> Integers:
    return np.array([crc32(word.encode()) for word in words], dtype=np.int64)


def _joined(kind: int, *codes: Integers) -> Integers:
    """One term for each token, from some codes. The same codes of another kind give another."""
    mixed: Integers = np.full(len(codes[0]), kind)
    for each in codes:
        mixed = (mixed * 1_000_003 + each) % 2_147_483_647
    return mixed % TERMS


def terms_in(clauses: Clauses) -> Integers:
    """A row for each token: its word, its tag and the phrases of two or three that it ends.

    Names and gender are hidden, so that little is learned of any one book.
    """
    opens = np.zeros(len(clauses.tokens), dtype=np.int64)
    opens[clauses.starts] = 1 + (np.diff(clauses.sentence, prepend=-1) > 0)

    def before(codes: Integers) -> Integers:
        return np.where(opens, opens, np.roll(codes, 1))

    forms = _codes(_ONE_GENDER.get(form, form) for form in clauses.tokens.lowered)
    words = np.where(clauses.is_name, _ANY_NAME, forms[clauses.tokens.ids])
    tags = np.where(clauses.is_name, _ANY_NAME, _codes(clauses.tag_names)[clauses.tag_numbers])
    is_open = clauses.tagged(*_OPEN_CLASSES) & ~clauses.where(AUXILIARIES)
    frames = np.where(is_open, tags, words)
    kinds = [(words,), (tags,), (before(frames), frames), (before(words), words)]
    kinds += [(before(before(frames)), before(frames), frames), (before(tags), tags)]
    return np.column_stack([_joined(kind, *codes) for kind, codes in enumerate(kinds)])


def weight_of_terms(clauses: Clauses) -> Floats:
    """What each term of a clause counts for: less in a long one, and nothing in a speech."""
    weights: Floats = ~clauses.is_speech / np.sqrt(clauses.ends - clauses.starts + 2)
    return weights
