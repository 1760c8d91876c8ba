"""Every candidate of one figure in one unit: within the paragraphs, and across their breaks."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain

from workbench.epanaphora.candidate import Candidate, Epanaphora
from workbench.epanaphora.units import UNITS, UnitGroup
from workbench.repetition.word_index import starting_within, word_index
from workbench.text.model import Span, Text
from workbench.text.sentences import clauses, sentences

# In prose, members in different paragraphs must be in a row, or else share this many words.
_NGRAM_ACROSS_PARAGRAPHS = 3
_STRONG_STOP = re.compile(r"[;:]")


class UnitSearch:
    """The search of a text's sentences, lines or clauses."""

    def __init__(self, text: Text, unit: str) -> None:
        self._text, self._unit, self._index = text, unit, word_index(text)
        self._spans = UNITS[unit](text)

    def _group(self, spans: Sequence[Span]) -> UnitGroup:
        words = [self._index.words_within(span) for span in spans]
        return UnitGroup(self._text, self._unit, list(spans), words)

    @cached_property
    def _paragraphs(self) -> list[UnitGroup]:
        return [self._group(spans) for spans in self._spans if len(spans) > 1]

    @cached_property
    def _works(self) -> list[UnitGroup]:
        if self._unit == "clause" and self._text.form == "prose":
            return []
        spans = list(chain.from_iterable(self._spans))
        return [self._group(starting_within(spans, work)) for work in self._text.works]

    def by_thesis(self, kind: type[Candidate], max_gap: int | None) -> Iterator[Candidate]:
        """What the thesis's search finds, within each paragraph or stanza."""
        return (found for each in self._paragraphs for found in kind.search(each, max_gap))

    def beyond_thesis(self, kind: type[Candidate], max_gap: int | None) -> Iterator[Candidate]:
        """What it misses: figures that cross a blank line, and openings that hold a comma."""
        for work in self._works:
            yield from filter(self._carries_across_paragraphs, kind.search(work, max_gap))
        if kind is Epanaphora and self._unit == "clause":
            yield from self._openings_with_a_comma(max_gap)

    def _carries_across_paragraphs(self, found: Candidate) -> bool:
        is_long = found.ngram + found.closing_ngram >= _NGRAM_ACROSS_PARAGRAPHS
        if self._text.form == "prose" and not is_long and any(found.gaps):
            return False
        first, last = (self._index.word_range(found.spans[end])[0] for end in (0, -1))
        return self._index.paragraph[first] != self._index.paragraph[last]

    def _joined_at_commas(self, clause_spans: Sequence[Span]) -> list[Span]:
        """A sentence's clauses, joined so that only semicolons and colons part them."""
        joined = list(clause_spans[:1])
        for start, end in clause_spans[1:]:
            if _STRONG_STOP.search(self._text.string, joined[-1][1], start):
                joined.append((start, end))
            else:
                joined[-1] = joined[-1][0], end
        return joined

    def _openings_with_a_comma(self, max_gap: int | None) -> Iterator[Candidate]:
        """Epanaphora such as "Now, friends, we row; now, friends, we rest"."""
        index, text = self._index, self._text
        for clause_spans, sentence_spans in zip(clauses(text), sentences(text), strict=True):
            for sentence in (s for s in sentence_spans if _STRONG_STOP.search(text.string, *s)):
                group = self._group(self._joined_at_commas(starting_within(clause_spans, sentence)))
                for found in Epanaphora.search(group, max_gap):
                    first, last = index.word_range(found.marks[0])
                    if index.clause[first] != index.clause[last - 1]:
                        yield found
