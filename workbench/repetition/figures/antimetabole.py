"""Antimetabole. The cues follow Dubremetz and Nivre, without their parser."""

from collections.abc import Iterator
from math import log2
from typing import ClassVar, Self

import numpy as np

from workbench.arrays import Integers, numbered
from workbench.repetition.rule_scored import Cues, RuleScoredFigure, Weights, split_into_members
from workbench.repetition.stems import stem
from workbench.repetition.word_families import has_content
from workbench.repetition.word_index import FUNCTION_WORDS, WordIndex, rarity
from workbench.text.words import word_set

Crossing = tuple[int, int, int, int]
_LONGEST_CROSSING, _LONGEST_HALF, _MIN_LOG_ODDS = 30, 9, -5.0
_SUBJECT_FORMS = {"me": "i", "us": "we", "him": "he", "them": "they", "thee": "thou"}
_IGNORED = FUNCTION_WORDS - {*_SUBJECT_FORMS, *_SUBJECT_FORMS.values(), "you", "she"}
_NEGATIONS = word_set("not no never nor nothing neither cannot than rather instead")
_CONJUNCTIONS = word_set("and but or nor than as yet")


def _next_of_same_root(index: WordIndex) -> Integers:
    """For each word, the position of the next one of its root nearby, or 0."""
    lowered = index.tokens.lowered
    roots = numbered(_SUBJECT_FORMS.get(word) or stem(word) for word in lowered)[index.type_ids]
    positions = index.grouped_by_root(roots, _IGNORED)
    earlier, later = positions[:-1], positions[1:]
    is_pair = (roots[earlier] == roots[later]) & (index.passage[earlier] == index.passage[later])
    is_pair &= later - earlier <= _LONGEST_CROSSING
    following = np.zeros(len(roots) + _LONGEST_HALF, dtype=int)
    following[earlier[is_pair]] = later[is_pair]
    return following


def crossings(index: WordIndex) -> Iterator[Crossing]:
    """The positions a, b, c, d of each pattern A B B A, where no other A or B comes between."""
    following = _next_of_same_root(index)
    a = np.flatnonzero(following)
    d = following[a]
    for distance in range(1, _LONGEST_HALF + 1):
        b = a + distance
        c = following[b]
        fits = (c > 0) & (c < d) & (d - c <= _LONGEST_HALF)
        yield from map(tuple, np.column_stack([a, b, c, d])[fits].tolist())


def cues_of(index: WordIndex, crossing: Crossing) -> Cues:
    """The cues that tell an antimetabole from two words that happen to cross."""
    (a, b, c, d), words, clause = crossing, index.words, index.clause
    one, middle, other = words[a + 1 : b], words[b + 1 : c], words[c + 1 : d]
    before = words[max(0, a - 4) : a] if index.work[max(0, a - 4)] == index.work[a] else []
    link = (set(one) & set(other)) - {"and", "or"}
    is_mirror = not (one or other) and (words[a], words[b]) == (words[d], words[c])
    is_mirror &= clause[a] == clause[b] and clause[c] == clause[d]
    is_mirror &= has_content(words[a]) and has_content(words[b])
    return {
        "distance": log2(c - b) - 2,
        "length": log2(d - c + b - a),
        "imbalance": log2(1 + abs(len(one) - len(other))),
        "same_words_between": len(link) / max(len(one), len(other), 1),
        "same_word_before": bool(before) and words[a - 1] == words[c - 1],
        "pause_in_a_half": min(clause[b] - clause[a] + clause[d] - clause[c], 2),
        "full_stop": index.sentence[a] != index.sentence[d],
        "conjunction": not _CONJUNCTIONS.isdisjoint(middle[:3]),
        "negation": any(
            w in _NEGATIONS or w.endswith("n't") for w in (*before, *one, *middle, *other)
        ),
        "same_tag": index.tags[a][:2] == index.tags[b][:2],
        "closes_clause": index.pause_before[d + 1],
        "pronouns": (words[a] in FUNCTION_WORDS) + (words[b] in FUNCTION_WORDS),
        "mirror": is_mirror and min(rarity(words[a]), rarity(words[b]), 3),
    }


class Antimetabole(RuleScoredFigure):
    """Two words that come back in reverse order."""

    figure, precedence, aliases = "antimetabole", 0, ("chiasmus",)
    definition = "Two words come back in reverse order, as in “eat to live, not live to eat”."
    # The fit gives -3.82, for a parliament's debates; it passed over plain cases in novels.
    bias = -3.0
    weights: ClassVar[Weights] = {
        "distance": (-1.01, "the halves lie far apart"),
        "length": (-0.33, ""),
        "imbalance": (-0.56, "the halves are out of balance"),
        "same_words_between": (4.59, "the same words stand between them each time"),
        "same_word_before": (0.41, "both halves are led in alike"),
        "pause_in_a_half": (-1.03, "a pause breaks a half"),
        "full_stop": (-0.27, ""),
        "conjunction": (1.03, "the halves are joined as a pair"),
        "negation": (1.63, "one order is set against the other"),
        "same_tag": (0.16, ""),
        "closes_clause": (1.14, "the turn closes its clause"),
        "pronouns": (-1.2, "pronouns change places in any talk"),
        "mirror": (1.5, "a pair of words is turned about, with nothing between them"),
    }

    @classmethod
    def find(cls, index: WordIndex) -> Iterator[Self]:
        """Crossings are very common, so those with the lowest scores are dropped."""
        for crossing in sorted(crossings(index)):
            if cls.log_odds(cues := cues_of(index, crossing)) > _MIN_LOG_ODDS:
                a, b, c, d = crossing
                cut = next((at for at in range(c, b, -1) if index.pause_before[at]), c)
                whole = index.widen_to_units(index.clause, a, d, reach=6)
                members = split_into_members(index, whole, [cut])
                yield cls.from_word_ranges(index, [(at, at + 1) for at in crossing], cues, members)

    @property
    def words(self) -> str:
        return f"{self.marked_words(0)} … {self.marked_words(1)}"

    def description(self) -> str:
        return f"“{self.marked_words(0)}” and “{self.marked_words(1)}” change places"
