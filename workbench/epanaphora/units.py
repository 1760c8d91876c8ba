"""A text as paragraphs of sentences, lines or clauses."""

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


def cached_per_unit(function: Callable[[UnitGroup, int], T]) -> Callable[[UnitGroup, int], T]:
    """Keep a function's answers in the paragraph, so that they are freed with their text."""

    @wraps(function)
    def remembering(group: UnitGroup, member: int) -> T:
        key = function, member
        if key not in group.remembered:
            group.remembered[key] = function(group, member)
        answer: T = group.remembered[key]
        return answer

    return remembering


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
    """Each paragraph or stanza that has two units or more."""
    for spans in UNITS[unit](text):
        if len(spans) > 1:
            words = [words_in(text.string[start:end]) for start, end in spans]
            yield UnitGroup(text, unit, list(spans), words)
