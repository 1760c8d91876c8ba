"""Anadiplosis."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Self

from workbench.epanaphora.candidate import Candidate, opens_with_conjunction
from workbench.epanaphora.units import UnitGroup
from workbench.text.model import Span

_LONGEST_OVERLAP = 12


def _overlap(earlier: list[str], later: list[str]) -> int:
    """The most words that both end the earlier unit and open the later."""
    if not earlier or earlier[-1] not in later[:_LONGEST_OVERLAP]:
        return 0
    longest = min(len(earlier), len(later), _LONGEST_OVERLAP)
    return next((n for n in range(longest, 0, -1) if earlier[-n:] == later[:n]), 0)


class Anadiplosis(Candidate):
    """A unit that opens with the last words of the one before."""

    figure, edge, precedence = "anadiplosis", "across", 4
    definition = "A sentence, line or clause opens with the words that closed the one before."

    @classmethod
    def search(cls, group: UnitGroup, max_gap: int | None) -> Iterator[Self]:
        """A conjunction may come between."""
        for position, (earlier, later) in enumerate(pairwise(group.words)):
            ngram, skip = _overlap(earlier, later), False
            if not ngram and opens_with_conjunction(later):
                ngram, skip = _overlap(earlier, later[1:]), True
            if ngram and earlier != later:
                yield cls(group, (position, position + 1), ngram, skips_conjunction=(False, skip))

    def repeated_ranges(self, position: int) -> list[Span]:
        length = len(self.group.words[self.members[0]])
        return super().repeated_ranges(position) if position else [(length - self.ngram, length)]
