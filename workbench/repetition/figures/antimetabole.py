"""Antimetabole. The cues follow Dubremetz and Nivre, without their parser."""

from collections.abc import Iterator
from math import log2
from typing import ClassVar, Self

import numpy as np

from workbench.arrays import numbered
from workbench.repetition.rule_scored import Cues, RuleScoredFigure, Weights, split_into_members
from workbench.repetition.stems import stem
from workbench.repetition.word_index import GRAMMAR_WORDS, WordIndex
from workbench.text.words import word_set

Crossing = tuple[int, int, int, int]
_REACH, _LONGEST_ARM, _FAINTEST = 30, 9, -5.0
_PERSONS = {"me": "i", "us": "we", "him": "he", "them": "they", "thee": "thou"}
_IGNORED = GRAMMAR_WORDS - {*_PERSONS, *_PERSONS.values(), "you", "she"}
_DENIALS = word_set("not no never nor nothing neither cannot than rather instead")
_JOINTS = word_set("and but or nor than as yet")


def crossings(index: WordIndex) -> Iterator[Crossing]:
    """The places of A, B, B and A, where no other A or B comes between."""
    lowered = index.tokens.lowered
    roots = numbered(_PERSONS.get(word) or stem(word) for word in lowered)[index.types]
    counts = np.array([w not in _IGNORED and w[0].isalpha() for w in lowered])[index.types]
    places = np.flatnonzero(counts)
    places = places[np.argsort(roots[places], kind="stable")]
    units = np.array(index.work if index.text.form == "verse" else index.paragraph)
    is_pair = (np.diff(roots[places]) == 0) & (np.diff(places) <= _REACH)
    is_pair &= np.diff(units[places]) == 0
    following = np.zeros(len(roots) + _LONGEST_ARM, dtype=int)
    following[places[:-1][is_pair]] = places[1:][is_pair]
    a = np.flatnonzero(following)
    for arm in range(1, _LONGEST_ARM + 1):
        c, d = following[a + arm], following[a]
        fits = (c > 0) & (c < d) & (d - c <= _LONGEST_ARM)
        yield from map(tuple, np.column_stack([a, a + arm, c, d])[fits].tolist())


def cues_of(index: WordIndex, crossing: Crossing) -> Cues:
    """What tells a turn of phrase from two words that happen to cross."""
    (a, b, c, d), words, clause = crossing, index.words, index.clause
    one, middle, other = words[a + 1 : b], words[b + 1 : c], words[c + 1 : d]
    before = words[max(0, a - 4) : a] if index.work[max(0, a - 4)] == index.work[a] else []
    link = (set(one) & set(other)) - {"and", "or"}
    return {
        "centre": log2(c - b) - 2,
        "arms": log2(d - c + b - a),
        "lopsided": log2(1 + abs(len(one) - len(other))),
        "link": len(link) / max(len(one), len(other), 1),
        "same_lead": bool(before) and words[a - 1] == words[c - 1],
        "broken": min(clause[b] - clause[a] + clause[d] - clause[c], 2),
        "full_stop": index.sentence[a] != index.sentence[d],
        "joined": not _JOINTS.isdisjoint(middle[:3]),
        "denied": any(w in _DENIALS or w.endswith("n't") for w in (*before, *one, *middle, *other)),
        "same_kind": index.tags[a][:2] == index.tags[b][:2],
        "closes": index.pauses[d + 1],
        "pronouns": (words[a] in GRAMMAR_WORDS) + (words[b] in GRAMMAR_WORDS),
    }


class Antimetabole(RuleScoredFigure):
    """Two words that come back in reverse order."""

    figure, precedence, aliases = "antimetabole", 0, ("chiasmus",)
    definition = "Two words come back in reverse order, as in “eat to live, not live to eat”."
    # The fit gives -3.87, for a parliament's debates; it passed over plain cases in novels.
    bias = -3.0
    weights: ClassVar[Weights] = {
        "centre": (-1.02, "the halves lie far apart"),
        "arms": (-0.33, ""),
        "lopsided": (-0.57, "the halves are out of balance"),
        "link": (4.58, "the same words stand between them each time"),
        "same_lead": (0.45, "both halves are led in alike"),
        "broken": (-1.05, "a pause breaks a half"),
        "full_stop": (-0.30, ""),
        "joined": (1.03, "the halves are joined as a pair"),
        "denied": (1.64, "one order is set against the other"),
        "same_kind": (0.23, ""),
        "closes": (1.14, "the turn closes its clause"),
        "pronouns": (-1.2, "pronouns change places in any talk"),
    }

    @classmethod
    def find(cls, index: WordIndex) -> Iterator[Self]:
        """Crossings are very common, so the faintest are not even candidates."""
        for crossing in sorted(crossings(index)):
            if cls.log_odds(cues := cues_of(index, crossing)) > _FAINTEST:
                a, b, c, d = crossing
                cut = next((at for at in range(c, b, -1) if index.pauses[at]), c)
                members = split_into_members(index, index.around(index.clause, a, d, 6), [cut])
                yield cls.at(index, [(at, at + 1) for at in crossing], cues, members)

    @property
    def words(self) -> str:
        return f"{self.wording(0)} … {self.wording(1)}"

    def description(self) -> str:
        return f"“{self.wording(0)}” and “{self.wording(1)}” change places"
