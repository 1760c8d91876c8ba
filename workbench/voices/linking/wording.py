"""The words that passages share."""

from functools import lru_cache
from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array

from workbench.arrays import Flags, Floats, Integers, numbered
from workbench.features.familiarity import web_count
from workbench.text.tokens import Tokens

_STEM, _MOST_PLACES = 5, 10
# Its count on the web: about 400 words are commoner.
_COMMON = 1.5e8


class SharedTerms:
    """A tf-idf vector for each passage, from the terms that stand at some tokens.

    A term is ``width`` tokens long. Those that only one passage has count towards its length alone.
    """

    def __init__(self, terms: Integers, at: Flags, passage_of: Integers, width: int = 1) -> None:
        self.width, self._places, count = width, np.flatnonzero(at), int(passage_of[-1]) + 1
        distinct, self._terms = np.unique(terms[at], return_inverse=True)
        self._passages, shape = passage_of[at], (count, len(distinct))
        vectors = csr_array((np.ones(len(self._terms)), (self._passages, self._terms)), shape=shape)
        users = np.bincount(vectors.indices, minlength=len(distinct))
        vectors.data = np.sqrt(vectors.data) * np.log((1 + count) / (0.5 + users))[vectors.indices]
        vectors.data /= np.repeat(np.sqrt(vectors.power(2).sum(axis=1)), np.diff(vectors.indptr))
        self._shared = np.flatnonzero(users > 1)
        self._vectors = vectors = vectors[:, self._shared]
        with_others = vectors @ vectors.sum(axis=0) - vectors.power(2).sum(axis=1)
        self._usual = with_others / max(count - 1, 1)

    def overlap(self, rows: Integers, columns: Integers) -> Floats:
        """For some passages against some others, how far their cosine is above their usual."""
        cosines = (self._vectors[rows] @ self._vectors[columns].T).toarray()
        above: Floats = cosines - np.add.outer(self._usual[rows], self._usual[columns]) / 2
        return np.arcsinh(20 * above)

    def places(self, passage: int, other: int) -> list[int]:
        """The tokens at which a passage first has the chief terms that it shares with another."""
        both = self._vectors[[passage]].multiply(self._vectors[[other]]).tocsr()
        chief = self._shared[both.indices[np.argsort(-both.data, kind="stable")[:_MOST_PLACES]]]
        own = slice(*np.searchsorted(self._passages, [passage, passage + 1]))
        return [int(self._places[own][np.argmax(self._terms[own] == term)]) for term in chief]


@lru_cache(maxsize=2)
def _kinds_of_token(tokens: Tokens) -> tuple[Integers, Integers, Flags, Flags, Flags]:
    """Each token's word and stem, and whether it is rare, counted and has a capital."""
    lowered, ids = tokens.lowered, tokens.ids
    return (
        numbered(lowered)[ids],
        numbered(word[:_STEM] for word in lowered)[ids],
        tokens.is_word & np.array([web_count(word) < _COMMON for word in lowered])[ids],
        np.array([form not in "\"'" for form in tokens.types])[ids],
        np.array([form.istitle() for form in tokens.types])[ids],
    )


def shared_terms(tokens: Tokens, passage_of: Integers) -> dict[str, SharedTerms]:
    """Each kind of wording, by name. ``passage_of`` numbers the passage of each token."""
    words, stems, is_rare, is_counted, has_capital = _kinds_of_token(tokens)
    opens_pair = tokens.is_word & np.append(tokens.is_word[1:] & (np.diff(passage_of) == 0), False)
    pairs = words * len(tokens.types) + np.roll(words, -1)
    return {
        "words": SharedTerms(stems, is_rare, passage_of),
        "names": SharedTerms(words, is_rare & has_capital & ~tokens.starts_line, passage_of),
        "phrases": SharedTerms(pairs, opens_pair, passage_of, width=2),
        "common words": SharedTerms(words, is_counted & ~is_rare, passage_of),
    }


def wordings(tokens: Tokens, firsts: Integers) -> list[tuple[int, ...]]:
    """The words of each run that begins at some tokens, as numbers, whatever their case and marks.

    A run that says one thing several times over has its words once.

    >>> from workbench.text.model import Text
    >>> wordings(Tokens(Text("All ashore! Rain. ALL ASHORE, all ashore", "verse")), [0, 3, 5])
    [(0, 1), (3,), (0, 1)]
    """
    words = numbered(tokens.lowered)[tokens.ids][tokens.is_word].tolist()
    cuts = np.searchsorted(np.flatnonzero(tokens.is_word), firsts).tolist()
    return [_once(tuple(words[start:end])) for start, end in pairwise([*cuts, len(words)])]


def _once(run: tuple[int, ...]) -> tuple[int, ...]:
    for times in (5, 4, 3, 2) if run and run[0] in run[1:] else ():
        if run[: len(run) // times] * times == run:
            return run[: len(run) // times]
    return run
