"""Epizeuxis."""

from collections.abc import Iterator
from math import log2
from typing import ClassVar, Self

import numpy as np

from workbench.repetition.rule_scored import Cues, RuleScoredFigure, Weights, times
from workbench.repetition.word_index import GRAMMAR_WORDS, WordIndex, rarity
from workbench.text.model import Span
from workbench.text.words import word_set

_LONGEST = 14
_LINKS = word_set("and o oh ah nay yea")
_FILLERS = word_set(
    "yes no nay well oh ah ha ho he eh come there now tut ay aye hem um dear hear so"
)


def _runs(index: WordIndex) -> Iterator[list[Span]]:
    """Each phrase that follows itself, at once or after one linking word; the shortest first."""
    words, taken = index.words, bytearray(len(index.words))
    ids = index.ids
    units = np.array(index.work if index.text.form == "verse" else index.paragraph)[:-1]
    for period in range(1, min(_LONGEST + 1, len(ids))):
        same = (ids[:-period] == ids[period:]) & (units[:-period] == units[period:])
        edges = np.flatnonzero(np.diff(same, prepend=False, append=False)).reshape(-1, 2)
        for start, stop in edges[edges[:, 1] - edges[:, 0] >= period - 1].tolist():
            start += period > 1 and words[start] in _LINKS and stop - start > 1
            link = int(period > 1 and words[start + period - 1] in _LINKS)
            more, spare = divmod(stop - start + link, period)
            shifts = range(start, start + 1 + spare * (not link))
            start = next((at for at in shifts if index.pauses[at + period]), start)
            end = start + (more + 1) * period - link
            if more and taken.find(0, start, end) >= 0 and not words[start][0].isdigit():
                taken[start:end] = b"\1" * (end - start)
                yield [(at, at + period - link) for at in range(start, end, period)]


def _cues(index: WordIndex, run: list[Span]) -> Cues:
    (start, stop), second, end = run[0], run[1][0], run[-1][1]
    words, is_pair, is_linked = index.words[start:stop], len(run) == 2, second > stop
    opens, closes = index.pauses[start], index.pauses[end]
    is_parted = index.pauses[stop]
    qualifies = len(words) == 1 and index.tags[start][:2] in ("JJ", "RB")
    crosses = index.sentence[start] != index.sentence[end - 1]
    is_handed_on = is_pair and not opens and (crosses or not (closes or qualifies))
    return {
        "count": log2(log2(len(run)) + 1) - 1,
        "rarity": max(map(rarity, words)),
        "phrase": len(words) > 1,
        "alone": opens and closes,
        "cry": "!" in index.before(stop) + index.before(end),
        "intensifies": qualifies and is_parted and not is_linked,
        "handed_on": is_handed_on and is_parted,
        "unbroken": is_pair and not is_parted and not is_linked,
        "idiom": is_pair and is_linked and len(words) == 1,
        "filler": is_pair and _FILLERS.issuperset(words),
        "laughter": words[0] in ("ha", "ho", "he") and len(words) == 1,
        "grammar": is_pair and GRAMMAR_WORDS.issuperset(words) and not (opens and closes),
        "broken_off": is_pair and not closes and index.before(stop).strip()[:1] in ("-", "—"),
        "answered": index.turn[start] != index.turn[end - 1],
    }


class Epizeuxis(RuleScoredFigure):
    """A word or phrase is said again at once."""

    figure, precedence = "epizeuxis", 5
    definition = "A word or phrase is said again at once, for force."
    bias = -0.6
    weights: ClassVar[Weights] = {
        "count": (4.0, ""),
        "rarity": (0.3, ""),
        "phrase": (0.5, ""),
        "alone": (0.7, "it stands by itself"),
        "cry": (0.8, "it is cried out"),
        "intensifies": (1.0, "the doubling heightens the word"),
        "handed_on": (-3.0, "one clause may only end where the next begins"),
        "unbroken": (-2.0, "no pause parts the two"),
        "idiom": (-1.8, "such a pair is a set phrase"),
        "filler": (-1.8, "such words are doubled in any talk"),
        "laughter": (-4.0, "it only spells a laugh"),
        "grammar": (-2.0, "the grammar may call for both"),
        "broken_off": (-1.2, "the speaker may only be starting again"),
        "answered": (-3.5, "one speaker picks up another's words"),
    }

    @classmethod
    def find(cls, index: WordIndex) -> Iterator[Self]:
        """A linking word may come between."""
        return (cls.at(index, run, _cues(index, run)) for run in _runs(index))

    def description(self) -> str:
        return f"“{self.quoted}” is said {times(self.width)} running"
