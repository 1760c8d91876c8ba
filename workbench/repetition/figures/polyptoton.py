"""Polyptoton."""

from collections.abc import Iterator
from itertools import pairwise
from math import log2
from typing import ClassVar, Self

import numpy as np

from workbench.arrays import numbered
from workbench.repetition.rule_scored import Cues, RuleScoredFigure, Weights, split_into_members
from workbench.repetition.stems import stem
from workbench.repetition.word_index import FUNCTION_WORDS, WordIndex, rarity, true_runs
from workbench.text.tags import without_clitic
from workbench.text.words import word_set

_REACH, _MOST_MEMBERS = 10, 8
_EVERYDAY = word_set(
    "go come get make take have do be other one it thing look say ask tell let use"
)


def _chains(index: WordIndex) -> Iterator[list[int]]:
    """The positions of words of one root in a sentence, each within reach of the last."""
    roots = numbered(map(stem, index.tokens.lowered))[index.type_ids]
    positions, sentence = index.grouped_by_root(roots, FUNCTION_WORDS), np.array(index.sentence)
    earlier, later = positions[:-1], positions[1:]
    is_linked = (roots[earlier] == roots[later]) & (sentence[earlier] == sentence[later])
    is_linked &= later - earlier <= _REACH
    for first, last in true_runs(is_linked):
        yield positions[first : last + 1][:_MOST_MEMBERS].tolist()


def _cues(index: WordIndex, positions: list[int], forms: list[str]) -> Cues:
    words = index.words
    pairs = [(a, b) for a, b in pairwise(positions) if words[a] != words[b]]
    one, other = min(pairs, key=lambda pair: pair[1] - pair[0])
    kinds = {index.tags[at][:2] for at in positions}
    gaps = "".join(map(index.punctuation_before, range(one + 1, other + 1)))
    shortest = min(forms, key=len)
    return {
        "distance": log2(max(other - one, 2)) - 2,
        "rarity": min(rarity(stem(shortest)), 4),
        "forms": min(len(forms) - 2, 2),
        "form_repeated": len(positions) > len(forms),
        "changes_tag": len(kinds) > 1,
        "closes_clause": index.pause_before[positions[-1] + 1],
        "one_clause": index.clause[one] == index.clause[other],
        "only_plural": set(forms) <= {shortest, shortest + "s", shortest + "es"}
        or stem(shortest) in ("man", "woman", "child", "foot", "wife"),
        "everyday": stem(shortest) in _EVERYDAY or index.has_speech_tag(positions),
        "name": any(index.tags[at].startswith("NNP") for at in positions),
        "interrupted": index.crosses_speech_edge(one, other) or "(" in gaps,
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
        "form_repeated": (0.7, "the word is dwelt on"),
        "changes_tag": (0.6, "it changes its part of speech"),
        "closes_clause": (0.7, "the last form closes its clause"),
        "one_clause": (0.3, ""),
        "only_plural": (-1.8, "it may be only singular and plural"),
        "everyday": (-1.8, "the word is an everyday one"),
        "name": (-2.0, "one form is a name"),
        "interrupted": (-1.5, "a speech or a bracket parts the forms"),
        "compound": (-1.0, "the two may be one term"),
    }

    @classmethod
    def find(cls, index: WordIndex) -> Iterator[Self]:
        """A possessive is no new form."""
        for positions in _chains(index):
            typed = (index.words[at] for at in positions)
            forms = [*dict.fromkeys(w if w.endswith("'d") else without_clitic(w) for w in typed)]
            if len(forms) > 1:
                whole = index.widen_to_units(index.clause, positions[0], positions[-1], _REACH)
                members = split_into_members(index, whole, positions[1:])
                cues = _cues(index, positions, forms)
                yield cls.from_word_ranges(index, [(at, at + 1) for at in positions], cues, members)

    @property
    def words(self) -> str:
        return " … ".join(dict.fromkeys(map(self.marked_words, range(self.width))))

    def description(self) -> str:
        first, *others = self.words.split(" … ")
        return f"“{first}” comes back as “{'” and “'.join(others)}”"
