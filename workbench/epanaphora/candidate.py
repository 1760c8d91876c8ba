"""A repetition as detected, before anyone has judged it, and the search for epanaphora."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, Literal, Self

from workbench.epanaphora.openings import Members, gaps_between, shared_openings
from workbench.epanaphora.units import UNITS, UnitGroup, cached_per_unit
from workbench.text.model import Span, Text
from workbench.text.words import WORD_PATTERN

DEFAULT_MAX_GAP = 7
_CONJUNCTIONS = frozenset(["and", "but", "or", "nor", "yet"])


@cached_per_unit
def _word_spans(group: UnitGroup, member: int) -> list[Span]:
    return [m.span() for m in WORD_PATTERN.finditer(group.string, *group.spans[member])]


@dataclass(frozen=True)
class Candidate(ABC):
    """Units that repeat some words. Each figure is a subclass.

    ``members`` are the positions, in ``group``, of the units that take part. ``ngram`` counts the
    shared words, and ``edge`` says where they stand: at each member's start, at its end, or
    neither ("across"). A symploce shares ``closing_ngram`` more at the end. ``skips_conjunction``
    says, for each member, whether a conjunction comes before the shared words; it may be empty if
    none does. Where two figures repeat the same words, that of the lower ``precedence`` is shown.
    ``units`` are those in which the figure is sought.
    """

    figure: ClassVar[str]
    edge: ClassVar[Literal["start", "end", "across"]]
    precedence: ClassVar[int]
    units: ClassVar[tuple[str, ...]] = tuple(UNITS)
    aliases: ClassVar[tuple[str, ...]] = ()
    definition: ClassVar[str] = ""

    group: UnitGroup
    members: Members
    ngram: int
    closing_ngram: int = 0
    skips_conjunction: tuple[bool, ...] = ()

    @classmethod
    @abstractmethod
    def search(cls, group: UnitGroup, max_gap: int | None) -> Iterator[Self]:
        """Every instance with at most ``max_gap`` other units between two members."""

    @property
    def text(self) -> Text:
        """The text that the offsets count in."""
        return self.group.text

    @property
    def unit(self) -> str:
        """Whether the members are sentences, lines or clauses."""
        return self.group.unit

    @property
    def spans(self) -> list[Span]:
        """The whole units that take part."""
        return [self.group.spans[member] for member in self.members]

    @property
    def width(self) -> int:
        """How many members there are."""
        return len(self.members)

    @property
    def gaps(self) -> list[int]:
        """How many other units lie between each member and the next."""
        return gaps_between(self.members)

    def repeated_ranges(self, position: int) -> list[Span]:
        """The ranges of the repeated words among the words of the member at a position."""
        start = int(self.skips_conjunction[position]) if self.skips_conjunction else 0
        return [(start, start + self.ngram)]

    def aligned_words(self, most: int | None = None) -> list[list[str]]:
        """The words of the first ``most`` members, each list starting at the shared words."""
        units = [self.group.words[member] for member in self.members[:most]]
        if not self.skips_conjunction:
            return units
        return [unit[skip:] for unit, skip in zip(units, self.skips_conjunction, strict=False)]

    @property
    def words(self) -> str:
        """The repeated words, in lower case."""
        first = self.group.words[self.members[0]]
        return " … ".join(" ".join(first[start:end]) for start, end in self.repeated_ranges(0))

    @cached_property
    def marks(self) -> list[Span]:
        """Where the repeated words stand in the text."""
        found = []
        for position, member in enumerate(self.members):
            words = _word_spans(self.group, member)
            found += [(words[a][0], words[b - 1][1]) for a, b in self.repeated_ranges(position)]
        return found


def opens_with_conjunction(words: list[str]) -> bool:
    """Whether a unit opens with a conjunction, and goes on."""
    return len(words) > 1 and words[0] in _CONJUNCTIONS


def openings_of(group: UnitGroup) -> Iterator[tuple[list[list[str]], list[bool]]]:
    """The ways in which to compare openings: each unit's words, and whether one was skipped.

    The first is the units as they stand. Clauses come again without their leading conjunctions.
    """
    yield group.words, []
    if group.unit == "clause":
        skipped = [opens_with_conjunction(words) for words in group.words]
        if any(skipped):
            yield [w[skip:] for w, skip in zip(group.words, skipped, strict=True)], skipped


class Epanaphora(Candidate):
    """Units that open alike (section 4.3)."""

    figure, edge, precedence, aliases = "epanaphora", "start", 2, ("anaphora",)
    definition = "Successive clauses, lines, sentences or stanzas open with the same words."

    @classmethod
    def search(cls, group: UnitGroup, max_gap: int | None) -> Iterator[Self]:
        """A clause may open with a conjunction before the shared words."""
        seen = set()
        for units, skipped in openings_of(group):
            for members, ngram in shared_openings(dict(enumerate(units)), max_gap):
                if members not in seen:
                    seen.add(members)
                    skips = tuple(skipped[member] for member in members) if skipped else ()
                    yield cls(group, members, ngram, skips_conjunction=skips)
