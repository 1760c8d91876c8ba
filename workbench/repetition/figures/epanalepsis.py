"""Epanalepsis."""

from collections.abc import Iterator
from math import log2
from typing import ClassVar, Self

import numpy as np

from workbench.repetition.rule_scored import Cues, RuleScoredFigure, Weights, split_into_members
from workbench.repetition.word_index import FUNCTION_WORDS, WordIndex, changes, rarity
from workbench.text.model import Span
from workbench.text.words import word_set

_MAY_COME_FIRST = word_set("and but for yet or o oh a an the")
_MOST_SHARED, _LONGEST = 6, 40


def _ranges_ending_on_an_early_word(index: WordIndex, units: list[int], count: int) -> set[Span]:
    """The word ranges of ``count`` units in a row whose last word is also among their first."""
    edges, sentence = changes(units), np.array(index.sentence)
    starts, ends = edges[:-count], edges[count:]
    fits = (ends - starts > 2) & (ends - starts <= _LONGEST)
    if count > 1:
        fits &= sentence[starts] == sentence[ends - 1]
    # A row for each of the first few words, stopping short of the last two.
    early = np.minimum(starts + np.arange(_MOST_SHARED)[:, None], np.maximum(starts, ends - 3))
    fits &= (index.word_ids[early] == index.word_ids[ends - 1]).any(axis=0)
    return set(zip(starts[fits].tolist(), ends[fits].tolist(), strict=True))


def _ranges_to_try(index: WordIndex) -> list[Span]:
    """Sentences, lines of verse, and one to three clauses of a sentence, that may hold a figure."""
    found = _ranges_ending_on_an_early_word(index, index.sentence, 1)
    for count in (1, 2, 3):
        found |= _ranges_ending_on_an_early_word(index, index.clause, count)
    if index.text.form == "verse":
        found |= _ranges_ending_on_an_early_word(index, index.line, 1)
    return sorted(found)


def _cues(index: WordIndex, first: Span, last: Span) -> Cues:
    words, between = index.words[slice(*first)], index.words[first[1] : last[0]]
    gaps = "".join(map(index.punctuation_before, range(first[1], last[0] + 1)))
    is_sentence = all(index.sentence[at] != index.sentence[at - 1] for at in (first[0], last[1]))
    has_tag = index.has_speech_tag(range(first[1], last[0])[:3])
    return {
        "rarity": min(max(map(rarity, words)), 4),
        "phrase": len(words) > 1,
        "whole_sentence": is_sentence,
        "set_off": index.pause_before[first[1]] and index.pause_before[last[0]],
        "exclaimed": "!" in index.punctuation_before(last[1]),
        "distance": max(0, log2(len(between) / 6)),
        "function_words": FUNCTION_WORDS.issuperset(words),
        "name": index.tags[last[1] - 1].startswith("NNP"),
        "idiom": len(between) == 1 and not gaps.strip() and index.tags[first[1]][0] in "ITC",
        "one_word_between": len(between) == 1 and index.pause_before[first[1]],
        "resumed": index.crosses_speech_edge(first[1] - 1, last[0]) or has_tag,
        "nothing_between": set(between) <= set(words) | _MAY_COME_FIRST,
        "broken_off": index.punctuation_before(last[1])[:1] in ("-", "—") and not is_sentence,
    }


class Epanalepsis(RuleScoredFigure):
    """A sentence, line or clause that ends as it began."""

    figure, precedence = "epanalepsis", 0
    definition = "A sentence, line or clause ends with the words that began it."
    bias = -1.5
    weights: ClassVar[Weights] = {
        "rarity": (0.55, ""),
        "phrase": (0.9, "a whole phrase comes round"),
        "whole_sentence": (0.8, "the words enclose the whole sentence"),
        "set_off": (0.5, "pauses set the words off"),
        "exclaimed": (0.4, ""),
        "distance": (-1.1, "the two lie far apart"),
        "function_words": (-2.0, "such words recur in any sentence"),
        "name": (-1.0, "it is only a name"),
        "idiom": (-2.5, "it is a set phrase"),
        "one_word_between": (-0.3, ""),
        "resumed": (-2.2, "the speaker may only be resuming"),
        "broken_off": (-0.5, ""),
        "nothing_between": (-3.0, "nothing else comes between"),
    }

    @classmethod
    def find(cls, index: WordIndex) -> Iterator[Self]:
        """A conjunction or an article may come first."""
        words, seen = index.words, set()
        for opening, end in _ranges_to_try(index):
            starts = range(opening, opening + 1 + (words[opening] in _MAY_COME_FIRST))
            matches = (
                ((start, start + n), (end - n, end))
                for start in starts
                for n in range(min(_MOST_SHARED, (end - start - 1) // 2), 0, -1)
                if words[start : start + n] == words[end - n : end]
            )
            if (
                (repeated := next(matches, None))
                and repeated not in seen
                and words[end - 1][0].isalpha()
            ):
                seen.add(repeated)
                halves = split_into_members(index, (opening, end), [repeated[1][0]])
                yield cls.from_word_ranges(index, repeated, _cues(index, *repeated), halves)

    def description(self) -> str:
        return f"The passage opens with “{self.quoted}” and comes round to close on it"
