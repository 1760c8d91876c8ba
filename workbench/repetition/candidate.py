"""A repetition as detected, before anyone has judged it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property, wraps
from typing import Any, TypeVar

from workbench.repetition.grouping import Members, gaps_between
from workbench.text.model import Span, Text
from workbench.text.words import WORD_PATTERN

T = TypeVar("T")
FIGURES = ("epanaphora", "epistrophe", "symploce", "anadiplosis")
UNITS = ("sentence", "line", "clause")


@dataclass(frozen=True, eq=False)
class Paragraph:
    """The sentences, lines or clauses of one paragraph or stanza, which are searched together."""

    text: Text
    unit: str
    spans: list[Span]
    words: list[list[str]]
    remembered: dict[tuple[object, int], Any] = field(default_factory=dict)

    @property
    def string(self) -> str:
        """The whole text, which the spans index."""
        return self.text.string


def once_per_member(function: Callable[[Paragraph, int], T]) -> Callable[[Paragraph, int], T]:
    """Keep a function's answers in the paragraph, so that they are freed with their text."""

    @wraps(function)
    def remembering(paragraph: Paragraph, member: int) -> T:
        key = function, member
        if key not in paragraph.remembered:
            paragraph.remembered[key] = function(paragraph, member)
        answer: T = paragraph.remembered[key]
        return answer

    return remembering


@once_per_member
def _word_spans(paragraph: Paragraph, member: int) -> list[Span]:
    return [m.span() for m in WORD_PATTERN.finditer(paragraph.string, *paragraph.spans[member])]


@dataclass(frozen=True)
class Candidate:
    """Units that share their opening, their ending or both, or that hand their last words on.

    ``ngram`` counts the shared words. In a symploce it counts those of the opening, and
    ``closing`` those of the ending. ``skipped`` says, for each member, whether a conjunction
    comes before the shared words.
    """

    figure: str
    paragraph: Paragraph
    members: Members
    ngram: int
    closing: int = 0
    skipped: tuple[bool, ...] = ()

    @property
    def unit(self) -> str:
        """Whether the members are sentences, lines or clauses."""
        return self.paragraph.unit

    @property
    def spans(self) -> list[Span]:
        """The whole units that take part."""
        return [self.paragraph.spans[member] for member in self.members]

    @property
    def gaps(self) -> list[int]:
        """How many other units lie between each member and the next."""
        return gaps_between(self.members)

    def repeated_ranges(self, position: int) -> list[Span]:
        """Which words of one member are the repeated ones."""
        length = len(self.paragraph.words[self.members[position]])
        if self.figure == "epistrophe" or (self.figure == "anadiplosis" and position == 0):
            return [(length - self.ngram, length)]
        start = int(self.skipped[position]) if self.skipped else 0
        ending = [(length - self.closing, length)] if self.closing else []
        return [(start, start + self.ngram), *ending]

    def aligned(self, most: int | None = None) -> list[list[str]]:
        """The members' words, turned and trimmed so that the repeated ones come first."""
        units = [self.paragraph.words[member] for member in self.members[:most]]
        if self.figure == "epistrophe":
            return [unit[::-1] for unit in units]
        if self.skipped:
            return [unit[skip:] for unit, skip in zip(units, self.skipped, strict=False)]
        return units

    @property
    def words(self) -> str:
        """The repeated words, in lower case."""
        first = self.paragraph.words[self.members[0]]
        return " … ".join(" ".join(first[start:end]) for start, end in self.repeated_ranges(0))

    @cached_property
    def marks(self) -> list[Span]:
        """Where the repeated words stand in the text."""
        found = []
        for position, member in enumerate(self.members):
            words = _word_spans(self.paragraph, member)
            found += [(words[a][0], words[b - 1][1]) for a, b in self.repeated_ranges(position)]
        return found
