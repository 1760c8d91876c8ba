"""Epistrophe."""

from collections.abc import Iterator
from typing import Self

from workbench.epanaphora.candidate import Candidate
from workbench.epanaphora.openings import shared_openings
from workbench.epanaphora.units import UnitGroup
from workbench.text.model import Span


class Epistrophe(Candidate):
    """Units that end alike."""

    figure, edge, precedence = "epistrophe", "end", 3
    definition = "Successive clauses, lines, sentences or stanzas end with the same words."

    @classmethod
    def search(cls, group: UnitGroup, max_gap: int | None) -> Iterator[Self]:
        """The search for shared openings, run backwards."""
        backwards = {position: words[::-1] for position, words in enumerate(group.words)}
        for members, ngram in shared_openings(backwards, max_gap):
            yield cls(group, members, ngram)

    def repeated_ranges(self, position: int) -> list[Span]:
        length = len(self.group.words[self.members[position]])
        return [(length - self.ngram, length)]

    def aligned_words(self, most: int | None = None) -> list[list[str]]:
        return [unit[::-1] for unit in super().aligned_words(most)]
