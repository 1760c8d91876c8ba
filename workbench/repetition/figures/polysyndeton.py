"""Polysyndeton."""

from collections.abc import Iterator
from itertools import pairwise, product
from math import log2
from statistics import fmean
from typing import ClassVar, Self

from workbench.epanaphora.instance_attributes import relative_spread
from workbench.repetition.phrasing import in_words
from workbench.repetition.rule_scored import Cues, RuleScoredFigure, Weights, split_into_members
from workbench.repetition.word_index import WordIndex

_CONJUNCTIONS = ("and", "or", "nor")
# A series of short items is sought apart from the looser one that it may be part of.
_REACHES = (4, 7, 12)


def _runs(index: WordIndex, positions: list[int], reach: int) -> list[list[int]]:
    """Some positions, in runs within a sentence that have a step of 2 to ``reach`` words."""
    runs = [positions[:1]]
    for earlier, later in pairwise(positions):
        if not 1 < later - earlier <= reach or index.sentence[earlier] != index.sentence[later]:
            runs.append([])
        runs[-1].append(later)
    return runs


def _series(index: WordIndex) -> Iterator[tuple[int, ...]]:
    """The positions of one conjunction, used three times or more, or twice very close together."""
    sentence = index.sentence
    positions: dict[str, list[int]] = {word: [] for word in _CONJUNCTIONS}
    for at, word in enumerate(index.words):
        if word in positions and sentence[at - 1] == sentence[at] == sentence[at + 1]:
            positions[word].append(at)
    for found, reach in product(positions.values(), _REACHES):
        fewest = 2 if reach == _REACHES[0] else 3
        yield from (tuple(run) for run in _runs(index, found, reach) if len(run) >= fewest)


def _cues(index: WordIndex, positions: tuple[int, ...]) -> Cues:
    items = list(pairwise(positions))
    lengths = [b - a for a, b in items]
    after = [index.tags[at + 1][:2] for at in positions]
    paused = [index.clause[at] != index.clause[at - 1] for at in positions]
    ends = [index.words[at - 1] == index.words[at + 1] for at in positions]
    return {
        "count": log2(min(len(positions), 16) - 1),
        "length": log2(fmean(lengths)) - 2,
        "uneven": relative_spread(lengths),
        "same_tags": sum(a == b for a, b in pairwise(after)) / len(items),
        "all_paused": all(paused),
        "some_paused": sum(a != b for a, b in pairwise(paused)) / len(items),
        "pause_within_items": sum(index.clause[a] != index.clause[b - 1] for a, b in items)
        / len(items),
        "joins_same_word": sum(ends) / len(ends),
    }


class Polysyndeton(RuleScoredFigure):
    """A series with a conjunction between each item and the next."""

    figure, precedence = "polysyndeton", 7
    definition = "A conjunction is repeated between the items of a series, where commas would do."
    bias = -3.3
    weights: ClassVar[Weights] = {
        "count": (2.4, ""),
        "length": (-1.1, "the items are long"),
        "uneven": (-1.5, "the items are of uneven length"),
        "same_tags": (1.2, "the items are of one kind"),
        "all_paused": (0.6, "a pause comes before each"),
        "some_paused": (-1.3, "the conjunctions may join things of different rank"),
        "pause_within_items": (-3.5, "the conjunctions may only join pairs"),
        "joins_same_word": (-8.0, "it joins a word to itself"),
    }

    @classmethod
    def find(cls, index: WordIndex) -> Iterator[Self]:
        """Each member holds one conjunction, and the first the opening item too."""
        for positions in dict.fromkeys(_series(index)):
            first, last, cues = positions[0] - 1, positions[-1] + 1, _cues(index, positions)
            whole = index.widen_to_units(index.clause, first, last, _REACHES[1])
            members = split_into_members(index, whole, positions[1:])
            yield cls.from_word_ranges(index, [(at, at + 1) for at in positions], cues, members)

    def description(self) -> str:
        return f"“{self.quoted}” links each of {in_words(self.width + 1)} items to the next"
