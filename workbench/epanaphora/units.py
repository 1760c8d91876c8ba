"""A text's sentences, lines or clauses (its units), in the groups that are searched together."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, TypeVar

from workbench.text.model import Span, Text
from workbench.text.sentences import clauses, sentences
from workbench.text.words import words_in

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class UnitGroup:
    """Units that are searched together: usually those of one paragraph or stanza.

    ``unit`` names their kind. ``spans`` has the offsets of each, and ``words`` its words in lower
    case.
    """

    text: Text
    unit: str
    spans: list[Span]
    words: list[list[str]]
    cache: dict[tuple[object, int], Any] = field(default_factory=dict)

    @property
    def string(self) -> str:
        """The whole text, which the spans index."""
        return self.text.string


def cached_per_unit(function: Callable[[UnitGroup, int], T]) -> Callable[[UnitGroup, int], T]:
    """Cache ``function(group, member)`` in the group, so that it is freed with the text."""

    @wraps(function)
    def cached(group: UnitGroup, member: int) -> T:
        key = function, member
        if key not in group.cache:
            group.cache[key] = function(group, member)
        answer: T = group.cache[key]
        return answer

    return cached


def _lines_by_stanza(text: Text) -> list[list[Span]]:
    stanza_starts = {start for start, _ in text.paragraphs}
    stanzas: list[list[Span]] = []
    for span in text.lines:
        if span[0] in stanza_starts:
            stanzas.append([])
        stanzas[-1].append(span)
    return stanzas


# For each unit, a function that gives those of each paragraph or stanza.
UNITS: dict[str, Callable[[Text], Sequence[Sequence[Span]]]] = {
    "sentence": sentences,
    "line": _lines_by_stanza,
    "clause": clauses,
}


def units_for(text: Text) -> tuple[str, ...]:
    """The units that suit a text's form. Prose has no lines of its own."""
    return ("line", "sentence", "clause") if text.form == "verse" else ("sentence", "clause")


def units_by_paragraph(text: Text, unit: str) -> Iterator[UnitGroup]:
    """A group for each paragraph or stanza that has two units or more."""
    for spans in UNITS[unit](text):
        if len(spans) > 1:
            words = [words_in(text.string[start:end]) for start, end in spans]
            yield UnitGroup(text, unit, list(spans), words)
