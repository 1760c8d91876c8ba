"""Polyptoton."""

from collections.abc import Iterator
from itertools import pairwise
from math import log2
from typing import ClassVar, Self

import numpy as np

from workbench.arrays import numbered
from workbench.repetition.rule_scored import Cues, RuleScoredFigure, Weights, split_into_members
from workbench.repetition.stems import stem
from workbench.repetition.word_index import GRAMMAR_WORDS, SAYING, WordIndex, rarity
from workbench.text.tags import without_clitic
from workbench.text.words import word_set

_REACH, _MOST_MEMBERS = 10, 8
_LIGHT = word_set("go come get make take have do be other one it thing look tell let use")


def _chains(index: WordIndex) -> Iterator[list[int]]:
    """The places of a root within a sentence, each within reach of the last."""
    lowered = index.tokens.lowered
    roots = numbered(map(stem, lowered))[index.types]
    counts = np.array([w not in GRAMMAR_WORDS and w[0].isalpha() for w in lowered])[index.types]
    places = np.flatnonzero(counts)
    places = places[np.argsort(roots[places], kind="stable")]
    linked = np.diff(places) <= _REACH
    for numbers in (roots, np.array(index.sentence)):
        linked &= np.diff(numbers[places]) == 0
    for a, b in np.flatnonzero(np.diff(linked, prepend=False, append=False)).reshape(-1, 2):
        yield places[a : b + 1][:_MOST_MEMBERS].tolist()


def _cues(index: WordIndex, places: list[int], forms: list[str]) -> Cues:
    words = index.words
    pairs = [(a, b) for a, b in pairwise(places) if words[a] != words[b]]
    one, other = min(pairs, key=lambda pair: pair[1] - pair[0])
    kinds = {index.tags[at][:2] for at in places}
    gaps = "".join(map(index.before, range(one + 1, other + 1)))
    shortest = min(forms, key=len)
    return {
        "distance": log2(max(other - one, 2)) - 2,
        "rarity": min(rarity(stem(shortest)), 4),
        "forms": min(len(forms) - 2, 2),
        "again": len(places) > len(forms),
        "shift": len(kinds) > 1,
        "closes": index.pauses[places[-1] + 1],
        "one_clause": index.clause[one] == index.clause[other],
        "number": set(forms) <= {shortest, shortest + "s", shortest + "es"}
        or stem(shortest) in ("man", "woman", "child", "foot", "wife"),
        "light": stem(shortest) in _LIGHT or not SAYING.isdisjoint(forms),
        "name": any(index.tags[at].startswith("NNP") for at in places),
        "interrupted": any(mark in gaps for mark in '"“”('),
        "compound": other - one == 1 and not gaps.strip(),
    }


class Polyptoton(RuleScoredFigure):
    """One root in several forms."""

    figure, precedence = "polyptoton", 9
    definition = "A word comes back in another form, as “love” in “loved” or “lover”."
    bias = -2.6
    weights: ClassVar[Weights] = {
        "distance": (-1.2, "the forms lie some way apart"),
        "rarity": (0.55, ""),
        "forms": (1.5, "it takes three forms or more"),
        "again": (0.7, "the word is dwelt on"),
        "shift": (0.6, "it changes its part of speech"),
        "closes": (0.7, "the last form closes its clause"),
        "one_clause": (0.3, ""),
        "number": (-1.8, "it may be only singular and plural"),
        "light": (-1.8, "the word is an everyday one"),
        "name": (-2.0, "one form is a name"),
        "interrupted": (-1.5, "one form is spoken and the other told"),
        "compound": (-1.0, "the two may be one term"),
    }

    @classmethod
    def find(cls, index: WordIndex) -> Iterator[Self]:
        """A possessive is no new form."""
        for places in _chains(index):
            typed = (index.words[at] for at in places)
            forms = [*dict.fromkeys(w if w.endswith("'d") else without_clitic(w) for w in typed)]
            if len(forms) > 1:
                whole = index.around(index.clause, places[0], places[-1], _REACH)
                members, cues = (
                    split_into_members(index, whole, places[1:]),
                    _cues(index, places, forms),
                )
                yield cls.at(index, [(at, at + 1) for at in places], cues, members)

    @property
    def words(self) -> str:
        return " … ".join(dict.fromkeys(map(self.wording, range(self.width))))

    def description(self) -> str:
        first, *others = self.words.split(" … ")
        return f"“{first}” comes back as “{'” and “'.join(others)}”"
