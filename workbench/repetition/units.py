"""A text as paragraphs of sentences, lines or clauses."""

from collections.abc import Callable, Iterator, Sequence

from workbench.repetition.candidate import Paragraph
from workbench.text.clauses import clauses
from workbench.text.model import Span, Text
from workbench.text.sentences import sentences
from workbench.text.words import words_in


def _lines_by_stanza(text: Text) -> list[list[Span]]:
    stanza_starts = {start for start, _ in text.stanzas}
    stanzas: list[list[Span]] = []
    for span in text.lines:
        if span[0] in stanza_starts:
            stanzas.append([])
        stanzas[-1].append(span)
    return stanzas


_SPLITTERS: dict[str, Callable[[Text], Sequence[Sequence[Span]]]] = {
    "sentence": sentences,
    "line": _lines_by_stanza,
    "clause": clauses,
}


def units_in(text: Text, unit: str) -> Sequence[Sequence[Span]]:
    """The sentences, lines or clauses of each paragraph or stanza."""
    return _SPLITTERS[unit](text)


def units_for(text: Text) -> tuple[str, ...]:
    """The units that suit a text's form. Prose has no lines of its own."""
    return ("line", "sentence", "clause") if text.form == "verse" else ("sentence", "clause")


def whole_sentences(text: Text) -> frozenset[Span]:
    """The span of every sentence."""
    return frozenset(span for paragraph in sentences(text) for span in paragraph)


def paragraphs_of(text: Text, unit: str) -> Iterator[Paragraph]:
    """Each paragraph or stanza that has two units or more."""
    for spans in units_in(text, unit):
        if len(spans) > 1:
            words = [words_in(text.string[start:end]) for start, end in spans]
            yield Paragraph(text, unit, list(spans), words)
