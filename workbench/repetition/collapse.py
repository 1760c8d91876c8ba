"""Of candidates that share their repeated words, keep the one that a reader would name."""

from collections import defaultdict
from collections.abc import Sequence
from math import inf, sqrt

from workbench.epanaphora.candidate import Candidate
from workbench.repetition.judges import GIVEN, Judgement

_UNIT_ORDER = ("line", "sentence", "clause")


def _claim(candidate: Candidate, judgement: Judgement) -> float:
    """More members and more words make a better claim, but not at the price of real doubt."""
    if judgement.reasons == GIVEN:
        return inf
    words = min(candidate.ngram + candidate.closing, 3)
    members = 1 + sum(1 / sqrt(1 + gap) for gap in candidate.gaps)
    return max(judgement.score, 0.01) ** 6 * members * sqrt(words)


def collapse(candidates: Sequence[Candidate], judgements: Sequence[Judgement]) -> list[int]:
    """The positions of the candidates to keep. No word is repeated in two of them."""
    if not candidates:
        return []
    places = [candidate.places() for candidate in candidates]
    names = defaultdict(list)
    for index, keys in enumerate(places):
        for key in keys:
            names[key].append(index)

    def preference(index: int) -> tuple[bool, bool, int, int]:
        candidate = candidates[index]
        unit = _UNIT_ORDER.index(candidate.unit)
        _, _, is_meant, reasons, _ = judgements[index]
        return reasons != GIVEN, not is_meant, candidate.precedence, unit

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
