"""Symploce."""

from collections.abc import Iterator
from typing import Self

from workbench.epanaphora.candidate import Candidate, openings_of
from workbench.epanaphora.openings import shared_length, shared_openings
from workbench.epanaphora.units import UnitGroup
from workbench.text.model import Span


class Symploce(Candidate):
    """Units that open alike and end alike."""

    figure, edge, precedence = "symploce", "start", 1
    definition = "Successive sentences, lines or clauses open alike and end alike."

    @classmethod
    def search(cls, group: UnitGroup, max_gap: int | None) -> Iterator[Self]:
        """Each unit's last word is joined to its first, so that shared openings share both."""
        seen = set()
        for units, skipped in openings_of(group):
            keyed = {i: [f"{w[0]} {w[-1]}", *w[1:]] for i, w in enumerate(units) if len(w) > 1}
            for members, ngram in shared_openings(keyed, max_gap):
                rests = [units[member][ngram:][::-1] for member in members]
                closing = shared_length(min(rests), max(rests))
                if closing and members not in seen:
                    seen.add(members)
                    skips = tuple(skipped[member] for member in members) if skipped else ()
                    yield cls(group, members, ngram, closing, skips)

    def repeated_ranges(self, position: int) -> list[Span]:
        length = len(self.group.words[self.members[position]])
        return [*super().repeated_ranges(position), (length - self.closing_ngram, length)]
