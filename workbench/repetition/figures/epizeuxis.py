"""Epizeuxis."""

from collections.abc import Iterator
from math import log2
from typing import ClassVar, Self

from workbench.repetition.phrasing import times
from workbench.repetition.rule_scored import Cues, RuleScoredFigure, Weights
from workbench.repetition.word_index import FUNCTION_WORDS, WordIndex, rarity, true_runs
from workbench.text.model import Span
from workbench.text.words import word_set

_LONGEST = 14
_LINKS = word_set("and o oh ah nay yea")
_FILLERS = word_set(
    "yes no nay well oh ah ha ho he eh come there now tut ay aye hem um dear hear so"
)


def _periodic_stretches(index: WordIndex) -> Iterator[tuple[int, int, int]]:
    """Each (period, start, stop) where the words from start to stop come again ``period`` later.

    The stretch may be one word short of a period, as in "row on and row on".
    """
    ids, passage = index.word_ids, index.passage
    for period in range(1, min(_LONGEST + 1, len(ids))):
        comes_again = (ids[:-period] == ids[period:]) & (passage[:-period] == passage[period:])
        runs = true_runs(comes_again)
        for start, stop in runs[runs[:, 1] - runs[:, 0] >= period - 1].tolist():
            yield period, start, stop


def _runs(index: WordIndex) -> Iterator[list[Span]]:
    """The word ranges of each phrase that follows itself, at once or after one linking word."""
    words, taken = index.words, bytearray(len(index.words))
    for period, start, stop in _periodic_stretches(index):
        if period > 1 and words[start] in _LINKS and stop - start > 1:
            start += 1
        link = int(period > 1 and words[start + period - 1] in _LINKS)
        repeats, spare = divmod(stop - start + link, period)
        if not link:
            # With words to spare, the phrase could start later. Best is where it ends at a pause.
            starts = range(start, start + spare + 1)
            start = next((at for at in starts if index.pause_before[at + period]), start)
        end = start + (repeats + 1) * period - link
        has_new_words = 0 in taken[start:end]
        if repeats and has_new_words and not words[start][0].isdigit():
            taken[start:end] = b"\1" * (end - start)
            yield [(at, at + period - link) for at in range(start, end, period)]


def _cues(index: WordIndex, run: list[Span]) -> Cues:
    (start, stop), second, end = run[0], run[1][0], run[-1][1]
    words, is_pair, is_linked = index.words[start:stop], len(run) == 2, second > stop
    opens, closes = index.pause_before[start], index.pause_before[end]
    has_pause = index.pause_before[stop]
    is_modifier = len(words) == 1 and index.tags[start][:2] in ("JJ", "RB")
    crosses = index.sentence[start] != index.sentence[end - 1]
    is_anadiplosis = is_pair and not opens and (crosses or not (closes or is_modifier))
    return {
        "count": log2(log2(len(run)) + 1) - 1,
        "rarity": max(map(rarity, words)),
        "phrase": len(words) > 1,
        "alone": opens and closes,
        "exclaimed": "!" in index.punctuation_before(stop) + index.punctuation_before(end),
        "intensifies": is_modifier and has_pause and not is_linked,
        "anadiplosis": is_anadiplosis and has_pause,
        "no_pause": is_pair and not has_pause and not is_linked,
        "idiom": is_pair and is_linked and len(words) == 1,
        "filler": is_pair and _FILLERS.issuperset(words),
        "laughter": words[0] in ("ha", "ho", "he") and len(words) == 1,
        "function_words": is_pair and FUNCTION_WORDS.issuperset(words) and not (opens and closes),
        "broken_off": is_pair
        and not closes
        and index.punctuation_before(stop).strip()[:1] in ("-", "—"),
        "reply": index.turn[start] != index.turn[end - 1],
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
        "exclaimed": (0.8, "it is cried out"),
        "intensifies": (1.0, "the doubling heightens the word"),
        "anadiplosis": (-3.0, "one clause may only end where the next begins"),
        "no_pause": (-2.0, "no pause parts the two"),
        "idiom": (-1.8, "such a pair is a set phrase"),
        "filler": (-1.8, "such words are doubled in any talk"),
        "laughter": (-4.0, "it only spells a laugh"),
        "function_words": (-2.0, "the grammar may call for both"),
        "broken_off": (-1.2, "the speaker may only be starting again"),
        "reply": (-3.5, "one speaker picks up another's words"),
    }

    @classmethod
    def find(cls, index: WordIndex) -> Iterator[Self]:
        """A linking word may come between."""
        return (cls.from_word_ranges(index, run, _cues(index, run)) for run in _runs(index))

    def description(self) -> str:
        return f"“{self.quoted}” is said {times(self.width)} running"
