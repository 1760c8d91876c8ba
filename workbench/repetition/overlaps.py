"""Of candidates that share their repeated words, keep the one that a reader would name.

A word is repeated in at most one figure of each layer. An epizeuxis may lie within a larger figure,
and a refrain or an echo may lend a return to a figure nearby.
"""

from array import array
from collections import defaultdict
from collections.abc import Sequence
from math import sqrt

from workbench.epanaphora.candidate import Candidate
from workbench.repetition.judges import USER_LABELLED, Judgement
from workbench.repetition.rule_scored import RuleScoredFigure
from workbench.text.words import WORD_PATTERN

_UNIT_ORDER = ("line", "sentence", "stanza", "paragraph", "clause", "phrase")
_FAR, _NEAR, _INNER = range(3)
_LAYERS = {"refrain": _FAR, "echo": _FAR, "epizeuxis": _INNER}
_TURNS = {"refrain": 1, "antimetabole": 3, "epizeuxis": 4, "echo": 7, "polyptoton": 8}
_WHOLE_LINE, _USUAL, _BARE_CONJUNCTION = 2, 5, 6


def _turn(candidate: Candidate, judgement: Judgement) -> int:
    """Which figures choose their words first."""
    if judgement.reasons == USER_LABELLED:
        return 0
    if isinstance(candidate, RuleScoredFigure):
        is_line = candidate.cues.get("line")
        return _WHOLE_LINE if is_line else _TURNS.get(candidate.figure, _USUAL)
    return _BARE_CONJUNCTION if candidate.words in ("and", "or", "nor") else _USUAL


def _claim(candidate: Candidate, judgement: Judgement) -> float:
    """More members and more words make a better claim, but not at the price of real doubt."""
    words = candidate.ngram + candidate.closing
    if _LAYERS.get(candidate.figure) == _FAR:
        return judgement.score**6 * candidate.width * words
    members = 1 + sum(1 / sqrt(1 + gap) for gap in candidate.gaps)
    return max(judgement.score, 0.01) ** 6 * members * sqrt(min(words, 3))


def _places(candidate: Candidate) -> list[tuple[int, ...]]:
    """For each repeated word, where it stands in each member. Those with one in common compete."""
    string = candidate.group.string
    starts = [
        word.start() for mark in candidate.marks for word in WORD_PATTERN.finditer(string, *mark)
    ]
    each = len(starts) // candidate.width
    return [tuple(starts[word::each]) for word in range(each)]


class _Owners:
    """For each layer and character, the number of the figure that repeats it, or 0."""

    def __init__(self, length: int) -> None:
        self._layers = [array("i", bytes(4 * length)) for _ in range(3)]

    def take(self, candidate: Candidate, number: int) -> None:
        own, marks = _LAYERS.get(candidate.figure, _NEAR), candidate.marks
        # An epizeuxis takes its linking words too.
        for start, end in [(marks[0][0], marks[-1][1])] if own == _INNER else marks:
            self._layers[own][start:end] = array("i", [number]) * (end - start)

    def allow(self, candidate: Candidate) -> bool:
        own, marks = _LAYERS.get(candidate.figure, _NEAR), candidate.marks
        taken = [sum(any(layer[a:b]) for a, b in marks) for layer in self._layers]
        doublings = {self._layers[_INNER][at] for a, b in marks for at in (a, b - 1)}
        if taken[own] or (len(doublings) == 1 and 0 not in doublings):
            return False
        if own == _NEAR:
            return taken[_FAR] < len(marks) / 2
        return taken[_NEAR] <= len(marks) / 2

    def lying_in(self, candidate: Candidate) -> int:
        """The refrain or echo, if any, that holds the end of an epizeuxis."""
        return self._layers[_FAR][candidate.marks[-1][1] - 1]


def collapse(candidates: Sequence[Candidate], judgements: Sequence[Judgement]) -> list[int]:
    """The positions of the candidates to keep."""
    if not candidates:
        return []
    pairs = list(zip(candidates, judgements, strict=True))
    turns, claims = [_turn(*pair) for pair in pairs], [_claim(*pair) for pair in pairs]
    places = [_places(c) if turns[i] == _USUAL else [] for i, c in enumerate(candidates)]
    names = defaultdict(list)
    for index, keys in enumerate(places):
        for key in keys:
            names[key].append(index)

    def preference(index: int) -> tuple[bool, int, int, int]:
        candidate, judgement = pairs[index]
        unit = _UNIT_ORDER.index(candidate.unit)
        return not judgement.intentional, -len(places[index]), candidate.precedence, unit

    owners, kept, heard = _Owners(len(candidates[0].text.string)), [], set()
    for index in sorted(range(len(pairs)), key=lambda i: (turns[i], -claims[i], preference(i))):
        if owners.allow(candidate := candidates[index]):
            alike = sorted({index, *(other for key in places[index] for other in names[key])})
            best = next(i for i in sorted(alike, key=preference) if owners.allow(candidates[i]))
            owners.take(candidates[best], best + 1)
            # An epizeuxis in a refrain is listed with the first return alone.
            holder = _LAYERS.get(candidate.figure) == _INNER and owners.lying_in(candidate)
            if not holder or (holder, candidate.words) not in heard:
                heard.add((holder, candidate.words))
                kept.append(best)
    return kept
