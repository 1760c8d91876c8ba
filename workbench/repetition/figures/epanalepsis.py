"""Epanalepsis."""

from collections.abc import Iterator
from math import log2
from typing import ClassVar, Self

import numpy as np

from workbench.repetition.rule_scored import Cues, RuleScoredFigure, Weights, split_into_members
from workbench.repetition.word_index import GRAMMAR_WORDS, SAYING, WordIndex, rarity
from workbench.text.model import Span
from workbench.text.words import word_set

_LEADS = word_set("and but for yet or o oh a an the")
_MOST_SHARED, _LONGEST = 6, 40


def _units(index: WordIndex) -> list[Span]:
    """Each sentence, line and clause, and each two or three clauses of a sentence, if its last
    word is also among its first."""
    sentence, ids = np.array(index.sentence), index.ids
    kinds = [(index.sentence, 1), *((index.clause, step) for step in (1, 2, 3))]
    found: set[Span] = set()
    for numbers, step in kinds + [(index.line, 1)] * (index.text.form == "verse"):
        edges = np.flatnonzero(np.diff(numbers, prepend=-3))
        a, b = edges[:-step], edges[step:]
        fits = (b - a > 2) & (b - a <= _LONGEST) & ((step == 1) | (sentence[a] == sentence[b - 1]))
        early = np.minimum(a + np.arange(_MOST_SHARED)[:, None], np.maximum(a, b - 3))
        fits &= (ids[early] == ids[b - 1]).any(axis=0)
        found.update(zip(a[fits].tolist(), b[fits].tolist(), strict=True))
    return sorted(found)


def _cues(index: WordIndex, first: Span, last: Span) -> Cues:
    words, between = index.words[slice(*first)], index.words[first[1] : last[0]]
    gaps = "".join(map(index.before, range(first[1], last[0] + 1)))
    is_sentence = all(index.sentence[at] != index.sentence[at - 1] for at in (first[0], last[1]))
    return {
        "rarity": min(max(map(rarity, words)), 4),
        "phrase": len(words) > 1,
        "sentence": is_sentence,
        "set_off": index.pauses[first[1]] and index.pauses[last[0]],
        "cry": "!" in index.before(last[1]),
        "length": max(0, log2(len(between) / 6)),
        "grammar": GRAMMAR_WORDS.issuperset(words),
        "name": index.tags[last[1] - 1].startswith("NNP"),
        "idiom": len(between) == 1 and not gaps.strip() and index.tags[first[1]][0] in "ITC",
        "doubled": len(between) == 1 and index.pauses[first[1]],
        "resumed": any(mark in gaps for mark in '"“”') or not SAYING.isdisjoint(between[:3]),
        "mere_run": set(between) <= set(words) | _LEADS,
        "broken_off": index.before(last[1])[:1] in ("-", "—") and not is_sentence,
    }


class Epanalepsis(RuleScoredFigure):
    """A sentence, line or clause that ends as it began."""

    figure, precedence = "epanalepsis", 0
    definition = "A sentence, line or clause ends with the words that began it."
    bias = -1.5
    weights: ClassVar[Weights] = {
        "rarity": (0.55, ""),
        "phrase": (0.9, "a whole phrase comes round"),
        "sentence": (0.8, "the words enclose the whole sentence"),
        "set_off": (0.5, "pauses set the words off"),
        "cry": (0.4, ""),
        "length": (-1.1, "the two lie far apart"),
        "grammar": (-2.0, "such words recur in any sentence"),
        "name": (-1.0, "it is only a name"),
        "idiom": (-2.5, "it is a set phrase"),
        "doubled": (-0.3, ""),
        "resumed": (-2.2, "the speaker may only be resuming"),
        "broken_off": (-0.5, ""),
        "mere_run": (-3.0, "nothing else comes between"),
    }

    @classmethod
    def find(cls, index: WordIndex) -> Iterator[Self]:
        """A conjunction or an article may come first."""
        words, seen = index.words, set()
        for opening, end in _units(index):
            starts = range(opening, opening + 1 + (words[opening] in _LEADS))
            shapes = (
                ((start, start + n), (end - n, end))
                for start in starts
                for n in range(min(_MOST_SHARED, (end - start - 1) // 2), 0, -1)
                if words[start : start + n] == words[end - n : end]
            )
            if (shape := next(shapes, None)) and shape not in seen and words[end - 1][0].isalpha():
                seen.add(shape)
                halves = split_into_members(index, (opening, end), [shape[1][0]])
                yield cls.at(index, shape, _cues(index, *shape), halves)

    def description(self) -> str:
        return f"The passage opens with “{self.quoted}” and comes round to close on it"
