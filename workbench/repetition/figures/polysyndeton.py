"""Polysyndeton."""

from collections.abc import Iterator
from itertools import pairwise
from math import log2
from statistics import fmean
from typing import ClassVar, Self

from workbench.epanaphora.instance_attributes import spread
from workbench.repetition.rule_scored import (
    Cues,
    RuleScoredFigure,
    Weights,
    in_words,
    split_into_members,
)
from workbench.repetition.word_index import WordIndex

_CONJUNCTIONS = ("and", "or", "nor")
# A series of short items is sought apart from the looser one that it may be part of.
_REACHES = (4, 7, 12)


def _series(index: WordIndex) -> Iterator[tuple[int, ...]]:
    sentence = index.sentence
    places: dict[str, list[int]] = {word: [] for word in _CONJUNCTIONS}
    for at, word in enumerate(index.words):
        if word in places and sentence[at - 1] == sentence[at] == sentence[at + 1]:
            places[word].append(at)
    for found in places.values():
        for reach in _REACHES:
            run: list[int] = []
            for at in [*found, -1]:
                if run and (not 1 < at - run[-1] <= reach or sentence[at] != sentence[run[-1]]):
                    if len(run) > 2 or (len(run) == 2 and reach == _REACHES[0]):
                        yield tuple(run)
                    run = []
                run.append(at)


def _cues(index: WordIndex, places: tuple[int, ...]) -> Cues:
    items = list(pairwise(places))
    lengths = [b - a for a, b in items]
    after = [index.tags[at + 1][:2] for at in places]
    paused = [index.clause[at] != index.clause[at - 1] for at in places]
    ends = [index.words[at - 1] == index.words[at + 1] for at in places]
    return {
        "count": log2(min(len(places), 16) - 1),
        "length": log2(fmean(lengths)) - 2,
        "uneven": spread(lengths),
        "alike": sum(a == b for a, b in pairwise(after)) / len(items),
        "paused": all(paused),
        "mixed": sum(a != b for a, b in pairwise(paused)) / len(items),
        "pairs": sum(index.clause[a] != index.clause[b - 1] for a, b in items) / len(items),
        "doubling": sum(ends) / len(ends),
    }


class Polysyndeton(RuleScoredFigure):
    """A series with a conjunction at every joint."""

    figure, precedence = "polysyndeton", 7
    definition = "A conjunction is repeated between the items of a series, where commas would do."
    bias = -3.3
    weights: ClassVar[Weights] = {
        "count": (2.4, ""),
        "length": (-1.1, "the items are long"),
        "uneven": (-1.5, "the items are of uneven length"),
        "alike": (1.2, "the items are of one kind"),
        "paused": (0.6, "a pause comes before each"),
        "mixed": (-1.3, "the conjunctions may join things of different rank"),
        "pairs": (-3.5, "the conjunctions may only join pairs"),
        "doubling": (-8.0, "it joins a word to itself"),
    }

    @classmethod
    def find(cls, index: WordIndex) -> Iterator[Self]:
        """Each member holds one conjunction, and the first the opening item too."""
        for places in dict.fromkeys(_series(index)):
            whole = index.around(index.clause, places[0] - 1, places[-1] + 1, _REACHES[1])
            members = split_into_members(index, whole, places[1:])
            yield cls.at(index, [(at, at + 1) for at in places], _cues(index, places), members)

    def description(self) -> str:
        return f"“{self.quoted}” links each of {in_words(self.width + 1)} items to the next"
