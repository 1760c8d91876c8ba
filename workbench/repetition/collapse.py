"""Of candidates that share their repeated words, keep the one that a reader would name."""

from collections import defaultdict
from collections.abc import Sequence
from math import sqrt

from workbench.repetition.candidate import Candidate
from workbench.repetition.judges import Judgement

_UNIT_ORDER = ("line", "sentence", "clause")
_FIGURE_ORDER = ("symploce", "epanaphora", "epistrophe", "anadiplosis")


def _claim(candidate: Candidate, judgement: Judgement) -> float:
    """More members and more words make a better claim, but not at the price of real doubt."""
    words = min(candidate.ngram + candidate.closing, 3)
    members = 1 + sum(1 / sqrt(1 + gap) for gap in candidate.gaps)
    return max(judgement.score, 0.01) ** 6 * members * sqrt(words)


def _places(candidate: Candidate) -> list[tuple[int, ...]]:
    """Where the members open or close. Candidates with the same places are one figure."""
    marks = candidate.marks
    if candidate.figure == "anadiplosis":
        return [(marks[0][1], marks[1][0], -1)]
    each = 2 if candidate.figure == "symploce" else 1
    starts = tuple(start for start, _ in marks[::each])
    ends = tuple(end for _, end in marks[each - 1 :: each])
    return {"epanaphora": [starts], "epistrophe": [ends], "symploce": [starts, ends]}[
        candidate.figure
    ]


def collapse(candidates: Sequence[Candidate], judgements: Sequence[Judgement]) -> list[int]:
    """The positions of the candidates to keep. No word is repeated in two of them."""
    if not candidates:
        return []
    places = [_places(candidate) for candidate in candidates]
    names = defaultdict(list)
    for index, keys in enumerate(places):
        for key in keys:
            names[key].append(index)

    def preference(index: int) -> tuple[bool, int, int]:
        candidate = candidates[index]
        figure, unit = _FIGURE_ORDER.index(candidate.figure), _UNIT_ORDER.index(candidate.unit)
        return not judgements[index].intentional, figure, unit

    taken = bytearray(len(candidates[0].paragraph.string))

    def is_free(index: int) -> bool:
        return all(taken.find(1, start, end) < 0 for start, end in candidates[index].marks)

    kept = []
    claims = [_claim(*pair) for pair in zip(candidates, judgements, strict=True)]
    for index in sorted(range(len(claims)), key=lambda i: (-claims[i], preference(i))):
        if is_free(index):
            alike = (other for key in places[index] for other in names[key])
            kept.append(best := min(filter(is_free, alike), key=preference))
            for start, end in candidates[best].marks:
                taken[start:end] = b"\1" * (end - start)
    return kept
