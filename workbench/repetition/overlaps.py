"""Of candidates that share their repeated words, keep the one that a reader would name.

Figures lie in three layers: distant (refrain, echo), immediate (epizeuxis) and local (the rest).
A word is repeated in at most one figure of each layer. So an epizeuxis may lie within a larger
figure, and one return of a refrain may also take part in a local figure.
"""

from array import array
from collections import Counter, defaultdict
from enum import IntEnum, auto
from math import sqrt

from workbench.epanaphora.candidate import Candidate
from workbench.repetition.judges import USER_LABELLED, Judged, Judgement
from workbench.repetition.rule_scored import RuleScoredFigure
from workbench.text.words import WORD_PATTERN

_UNIT_ORDER = ("line", "sentence", "stanza", "paragraph", "clause", "phrase")
_DISTANT, _LOCAL, _IMMEDIATE = range(3)
_LAYERS = {"refrain": _DISTANT, "echo": _DISTANT, "epizeuxis": _IMMEDIATE}


class _Priority(IntEnum):
    """The order in which candidates claim their words. A figure's name stands for that figure."""

    USER_LABELLED = auto()
    REFRAIN = auto()
    ECHO_OF_A_LINE = auto()
    ANTIMETABOLE = auto()
    EPIZEUXIS = auto()
    ORDINARY = auto()
    BARE_CONJUNCTION = auto()
    ECHO = auto()
    POLYPTOTON = auto()


def _priority(candidate: Candidate, judgement: Judgement) -> _Priority:
    if judgement.reasons == USER_LABELLED:
        return _Priority.USER_LABELLED
    if not isinstance(candidate, RuleScoredFigure):
        is_bare = candidate.words in ("and", "or", "nor")
        return _Priority.BARE_CONJUNCTION if is_bare else _Priority.ORDINARY
    if candidate.cues.get("whole_line"):
        return _Priority.ECHO_OF_A_LINE
    return _Priority.__members__.get(candidate.figure.upper(), _Priority.ORDINARY)


def _layer(candidate: Candidate) -> int:
    return _LAYERS.get(candidate.figure, _LOCAL)


def _strength(candidate: Candidate, judgement: Judgement) -> float:
    """More members and more words make a stronger claim, but the score counts for far more."""
    words = candidate.ngram + candidate.closing_ngram
    if _layer(candidate) == _DISTANT:
        return judgement.score**6 * candidate.width * words
    members = 1 + sum(1 / sqrt(1 + gap) for gap in candidate.gaps)
    return max(judgement.score, 0.01) ** 6 * members * sqrt(min(words, 3))


def _word_offsets(candidate: Candidate) -> list[tuple[int, ...]]:
    """For each repeated word, its offset in each member."""
    string = candidate.text.string
    starts = [
        word.start() for mark in candidate.marks for word in WORD_PATTERN.finditer(string, *mark)
    ]
    per_member = len(starts) // candidate.width
    return [tuple(starts[word::per_member]) for word in range(per_member)]


class _ClaimedWords:
    """For each layer and character, the number of the figure that repeats it, or 0."""

    def __init__(self, length: int) -> None:
        self._layers = [array("i", [0]) * length for _ in range(3)]

    def claim(self, candidate: Candidate, number: int) -> None:
        layer, marks = _layer(candidate), candidate.marks
        # An epizeuxis takes its linking words too.
        for start, end in [(marks[0][0], marks[-1][1])] if layer == _IMMEDIATE else marks:
            self._layers[layer][start:end] = array("i", [number]) * (end - start)

    def have_room_for(self, candidate: Candidate) -> bool:
        own, marks = _layer(candidate), candidate.marks
        marks_claimed = [sum(any(layer[a:b]) for a, b in marks) for layer in self._layers]
        owners = {self._layers[_IMMEDIATE][at] for a, b in marks for at in (a, b - 1)}
        is_inside_one_epizeuxis = len(owners) == 1 and 0 not in owners
        if marks_claimed[own] or is_inside_one_epizeuxis:
            return False
        if own == _LOCAL:
            return marks_claimed[_DISTANT] < len(marks) / 2
        return marks_claimed[_LOCAL] <= len(marks) / 2

    def chief_claimant(self, candidate: Candidate) -> int:
        """The number of the figure that holds most of its words, in its own layer if any does."""
        held = Counter[int]()
        for layer in sorted(range(3), key=lambda layer: layer != _layer(candidate)):
            for start, end in candidate.marks:
                held.update(filter(None, self._layers[layer][start:end]))
            if held and layer == _layer(candidate):
                break
        return max(held, key=held.__getitem__)

    def distant_figure_around(self, candidate: Candidate) -> int:
        """The number of the refrain or echo in which a candidate ends, or 0."""
        return self._layers[_DISTANT][candidate.marks[-1][1] - 1]


def resolve_overlaps(judged: Judged) -> list[int]:
    """For each candidate, the position of the one that stands for it, which may be its own.

    Each in turn claims its words, if they are still free. Ordinary candidates that repeat a word in
    the very same places are rivals: one figure under several names. The strongest of them earns
    the turn, and the best name takes it.
    """
    if not judged:
        return []
    candidates = [candidate for candidate, _ in judged]
    priorities = [_priority(*pair) for pair in judged]
    offsets = [
        _word_offsets(candidate) if priority == _Priority.ORDINARY else []
        for candidate, priority in zip(candidates, priorities, strict=True)
    ]
    repeating = defaultdict(list)
    for at, words in enumerate(offsets):
        for word in words:
            repeating[word].append(at)

    def name_order(at: int) -> tuple[bool, int, int, int]:
        candidate, judgement = judged[at]
        unit = _UNIT_ORDER.index(candidate.unit)
        return not judgement.intentional, -len(offsets[at]), unit, candidate.precedence

    def claim_order(at: int) -> tuple[object, ...]:
        return priorities[at], -_strength(*judged[at]), name_order(at)

    claimed, kept = _ClaimedWords(len(candidates[0].text.string)), {}
    in_refrains: dict[tuple[int, str], int] = {}
    for at in sorted(range(len(judged)), key=claim_order):
        if not claimed.have_room_for(candidate := candidates[at]):
            continue
        rivals = sorted({at, *(other for word in offsets[at] for other in repeating[word])})
        best = min((i for i in rivals if claimed.have_room_for(candidates[i])), key=name_order)
        claimed.claim(candidates[best], best + 1)
        # An epizeuxis in a refrain is listed with one return alone.
        refrain = _layer(candidate) == _IMMEDIATE and claimed.distant_figure_around(candidate)
        kept[best] = in_refrains.setdefault((refrain, candidate.words), best) if refrain else best
    return [
        kept[at if at in kept else claimed.chief_claimant(candidate) - 1]
        for at, candidate in enumerate(candidates)
    ]
