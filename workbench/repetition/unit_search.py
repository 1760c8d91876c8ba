"""Every candidate of one figure in one unit: within the paragraphs, and across their breaks."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain, pairwise

from workbench.epanaphora.candidate import Candidate, Epanaphora
from workbench.epanaphora.units import UNITS, UnitGroup
from workbench.repetition.figures import BLOCK_FIGURES, FIGURES
from workbench.repetition.rule_scored import RuleScoredFigure
from workbench.repetition.word_index import word_index
from workbench.text.model import Span, Text
from workbench.text.sentences import clauses, sentences

# In prose, members that cross a break are in a row, or else share this many words.
_CARRIES_OVER = 3
_STRONG_STOP = re.compile(r"[;:]")


class UnitSearch:
    """A text's sentences, lines or clauses, grouped in each of the ways that are searched."""

    def __init__(self, text: Text, unit: str) -> None:
        self._text, self._unit, self._stream = text, unit, word_index(text)
        self._spans = UNITS[unit](text)

    def _together(self, spans: Sequence[Span]) -> UnitGroup:
        words = [self._stream.words[slice(*self._stream.within(span))] for span in spans]
        return UnitGroup(self._text, self._unit, list(spans), words)

    @cached_property
    def _paragraphs(self) -> list[UnitGroup]:
        return [self._together(spans) for spans in self._spans if len(spans) > 1]

    @cached_property
    def _works(self) -> list[UnitGroup]:
        if self._unit == "clause" and self._text.form == "prose":
            return []
        spans = list(chain.from_iterable(self._spans))
        edges = ([bisect_left(spans, (edge, 0)) for edge in work] for work in self._text.works)
        return [self._together(spans[first:last]) for first, last in edges]

    def within(self, kind: type[Candidate], max_gap: int | None) -> Iterator[Candidate]:
        """What the thesis's search finds."""
        return (found for each in self._paragraphs for found in kind.search(each, max_gap))

    def across(self, kind: type[Candidate], max_gap: int | None) -> Iterator[Candidate]:
        """What it would find besides if there were no blank lines."""
        index, is_verse = self._stream, self._text.form == "verse"
        for work in self._works:
            for found in kind.search(work, max_gap):
                first, last = (work.spans[found.members[end]] for end in (0, -1))
                if (
                    is_verse or found.ngram + found.closing >= _CARRIES_OVER or not any(found.gaps)
                ) and len({index.paragraph[index.within(s)[0]] for s in (first, last)}) > 1:
                    yield found
        if kind is Epanaphora and self._unit == "clause":
            yield from self._past_a_comma(max_gap)

    def _past_a_comma(self, max_gap: int | None) -> Iterator[Candidate]:
        """Openings with a comma in them, among the limbs that a sentence's semicolons part."""
        index, string = self._stream, self._text.string
        for parts, whole in zip(clauses(self._text), sentences(self._text), strict=True):
            for sentence in (span for span in whole if _STRONG_STOP.search(string, *span)):
                own = parts[slice(*(bisect_left(parts, (edge, 0)) for edge in sentence))]
                limbs = own[:1]
                for (_, stop), (start, end) in pairwise(own):
                    is_new = _STRONG_STOP.search(string, stop, start)
                    limbs[-1:] = [limbs[-1], (start, end)] if is_new else [(limbs[-1][0], end)]
                for found in Epanaphora.search(self._together(limbs), max_gap):
                    first, last = index.within(found.marks[0])
                    if index.clause[first] != index.clause[last - 1]:
                        yield found


def rule_scored_class(figure: str, unit: str) -> type[RuleScoredFigure] | None:
    """The class that finds a figure in a unit and scores it too, if there is one."""
    kind = BLOCK_FIGURES.get(figure) if unit in ("stanza", "paragraph") else FIGURES[figure]
    return kind if kind and issubclass(kind, RuleScoredFigure) and unit in kind.units else None


def is_found_in(figure: str, unit: str) -> bool:
    """Whether a figure can have members of a unit."""
    by_unit = unit in UNITS and not issubclass(FIGURES[figure], RuleScoredFigure)
    return by_unit or rule_scored_class(figure, unit) is not None
