"""Repetitions as every list shows them: the most prominent first, each with what it took in."""

from bisect import bisect_right
from collections.abc import Sequence

from workbench.repetition.figures import FIGURES
from workbench.repetition.findings import RepetitionFindings
from workbench.repetition.rule_scored import ReturningFigure
from workbench.repetition.search import Repetition
from workbench.text.citations import one_line
from workbench.text.model import Span
from workbench.text.words import words_in

SHORT_LIST, _FEW_USES = 30, 30
_MARKS_READ = 6


def is_keyword(repetition: Repetition) -> bool:
    """Whether it is a key word, whose intent is not judged."""
    return repetition.figure == "keyword"


def is_frequent_keyword(repetition: Repetition) -> bool:
    """Whether it is a key word whose highlights would drown a text, and whose arcs a map."""
    return is_keyword(repetition) and repetition.width > _FEW_USES


def is_far(repetition: Repetition) -> bool:
    """Whether it is a key word, an echo or a refrain, and so is not seen in one passage."""
    return issubclass(FIGURES[repetition.figure], ReturningFigure)


def wording(repetition: Repetition) -> str:
    """The repeated words with the capitals and punctuation that they have in the text."""
    if is_keyword(repetition):
        return repetition.words
    marked = (
        one_line(repetition.text.string[a:b]) for a, b in repetition.marks[:_MARKS_READ][::-1]
    )
    printed = {" ".join(words_in(each)): each for each in marked}
    return " … ".join(printed.get(part, part) for part in repetition.words.split(" … "))


def shade_of(repetition: Repetition) -> str:
    """The class of its highlight."""
    if is_keyword(repetition):
        return "keyword"
    return "sure" if repetition.score >= 0.9 else "likely" if repetition.intentional else "possible"


def why_prominent(repetition: Repetition) -> str:
    """A sentence, or nothing if only its count makes it so."""
    said = "; ".join(repetition.prominent_for)
    return said and f"{said[0].upper()}{said[1:]}."


def work_of(repetition: Repetition) -> Span:
    """The poem or story of a volume in which it lies, or else the whole text."""
    works = repetition.text.works
    return works[bisect_right(works, repetition.spans[0][0], key=lambda work: work[0]) - 1]


def ranks_of(found: RepetitionFindings) -> dict[Repetition, int]:
    """The place of each, from 1, in the order of prominence."""
    return {each: rank for rank, each in enumerate(found.most_prominent(), start=1)}


def chief_entries(found: RepetitionFindings, count: int) -> list[Repetition]:
    """The most prominent. In a volume, no work has a second until every work has had one."""
    ranked, turns, had = found.most_prominent(), {}, dict[Span, int]()
    for each in ranked:
        work = work_of(each)
        turns[each] = had[work] = had.get(work, 0) + 1
    chosen = set(sorted(ranked, key=turns.__getitem__)[:count])
    return [each for each in ranked if each in chosen]


def with_variants(ranked: Sequence[Repetition]) -> list[Repetition]:
    """Some entries, and then all their variants. Pages and the explorer number them so."""
    return [*ranked, *(variant for each in ranked for variant in each.variants)]
