"""Find every candidate for each figure. All but anadiplosis are a search for shared openings."""

from collections.abc import Collection, Iterator
from itertools import pairwise

from workbench.repetition.candidate import FIGURES, Candidate, Paragraph
from workbench.repetition.grouping import shared_length, shared_openings
from workbench.repetition.units import paragraphs_of
from workbench.text.model import Text

DEFAULT_MAX_GAP = 7
CONJUNCTIONS = frozenset(["and", "but", "or", "nor", "yet"])
_LONGEST_HANDOVER = 12


def _has_conjunction(words: list[str]) -> bool:
    return len(words) > 1 and words[0] in CONJUNCTIONS


def _openings(paragraph: Paragraph) -> Iterator[tuple[list[list[str]], list[bool]]]:
    """The units as they stand and, for clauses, once more without a leading conjunction."""
    yield paragraph.words, []
    if paragraph.unit == "clause":
        skipped = [_has_conjunction(words) for words in paragraph.words]
        if any(skipped):
            yield [w[skip:] for w, skip in zip(paragraph.words, skipped, strict=True)], skipped


def _epanaphora(paragraph: Paragraph, max_gap: int | None) -> Iterator[Candidate]:
    seen = set()
    for units, skipped in _openings(paragraph):
        for members, ngram in shared_openings(dict(enumerate(units)), max_gap):
            if members not in seen:
                seen.add(members)
                skips = tuple(skipped[member] for member in members) if skipped else ()
                yield Candidate("epanaphora", paragraph, members, ngram, skipped=skips)


def _epistrophe(paragraph: Paragraph, max_gap: int | None) -> Iterator[Candidate]:
    backwards = {position: words[::-1] for position, words in enumerate(paragraph.words)}
    for members, ngram in shared_openings(backwards, max_gap):
        yield Candidate("epistrophe", paragraph, members, ngram)


def _symploce(paragraph: Paragraph, max_gap: int | None) -> Iterator[Candidate]:
    seen = set()
    for units, skipped in _openings(paragraph):
        # Pairing the first word with the last makes one search find both ends.
        framed = {i: [f"{w[0]} {w[-1]}", *w[1:]] for i, w in enumerate(units) if len(w) > 1}
        for members, ngram in shared_openings(framed, max_gap):
            rests = [units[member][ngram:][::-1] for member in members]
            closing = shared_length(min(rests), max(rests))
            if closing and members not in seen:
                seen.add(members)
                skips = tuple(skipped[member] for member in members) if skipped else ()
                yield Candidate("symploce", paragraph, members, ngram, closing, skips)


def _handed_on(earlier: list[str], later: list[str]) -> int:
    if not earlier or earlier[-1] not in later[:_LONGEST_HANDOVER]:
        return 0
    longest = min(len(earlier), len(later), _LONGEST_HANDOVER)
    return next((n for n in range(longest, 0, -1) if earlier[-n:] == later[:n]), 0)


def _anadiplosis(paragraph: Paragraph, max_gap: int | None) -> Iterator[Candidate]:
    for position, (earlier, later) in enumerate(pairwise(paragraph.words)):
        ngram, skip = _handed_on(earlier, later), False
        if not ngram and _has_conjunction(later):
            ngram, skip = _handed_on(earlier, later[1:]), True
        if ngram and earlier != later:
            members = (position, position + 1)
            yield Candidate("anadiplosis", paragraph, members, ngram, skipped=(False, skip))


_SEARCHES = {
    "epanaphora": _epanaphora,
    "epistrophe": _epistrophe,
    "symploce": _symploce,
    "anadiplosis": _anadiplosis,
}


def detect(
    text: Text,
    units: Collection[str],
    figures: Collection[str] = FIGURES,
    max_gap: int | None = DEFAULT_MAX_GAP,
) -> list[Candidate]:
    """Every candidate in a text, paragraph by paragraph for each unit in turn."""
    return [
        candidate
        for unit in units
        for paragraph in paragraphs_of(text, unit)
        for figure in figures
        for candidate in _SEARCHES[figure](paragraph, max_gap)
    ]
