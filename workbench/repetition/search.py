"""From a text to its judged repetitions."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from workbench.epanaphora.candidate import Candidate
from workbench.epanaphora.instance_attributes import Attributes, attributes_of
from workbench.epanaphora.paragraphs import UNITS
from workbench.repetition.collapse import collapse
from workbench.repetition.figures import FIGURES, candidates_in
from workbench.repetition.judges import Judge, Judgement, Rules, default_model
from workbench.text.model import Span, Text
from workbench.text.sentences import sentences

Judged = list[tuple[Candidate, Judgement]]
WORTH_A_LOOK = 0.5


@dataclass(frozen=True, eq=False, repr=False)
class Repetition:
    """One repetition, and what was made of it.

    ``spans`` are the whole units and ``marks`` the repeated words. ``score`` is the chance that it
    is intentional, and ``designed`` the chance that it is there for its own effect.
    """

    figure: str
    unit: str
    spans: list[Span]
    words: str
    ngram: int
    width: int
    gaps: list[int]
    line: int
    printed_line: int
    score: float
    designed: float
    intentional: bool
    reasons: tuple[str, ...]
    against: tuple[str, ...]
    _candidate: Candidate

    @property
    def marks(self) -> list[Span]:
        """Where the repeated words stand in the text."""
        return self._candidate.marks

    @property
    def attributes(self) -> Attributes:
        """The attributes that the thesis gives an instance."""
        return attributes_of(self._candidate)

    def __repr__(self) -> str:
        return (
            f"<{self.figure} on {self.words!r}, {self.width} {self.unit}s from "
            f"{self._candidate.paragraph.text.line_noun} {self.printed_line}: {self.score:.2f}>"
        )


def _repetition(c: Candidate, judgement: Judgement) -> Repetition:
    text, spans = c.paragraph.text, c.spans
    shape = c.figure, c.unit, spans, c.words, c.ngram, len(spans), c.gaps
    lines = text.line_at(spans[0][0]), text.printed_line_at(spans[0][0])
    return Repetition(*shape, *lines, **judgement._asdict(), _candidate=c)


@lru_cache(maxsize=2 * len(UNITS))
def _candidates(text: Text, unit: str, max_gap: int | None) -> tuple[list[Candidate], ...]:
    """A unit's candidates, apart from and then with those clauses that are whole sentences."""
    found = candidates_in(text, [unit], max_gap)
    whole = {span for part in sentences(text) for span in part} if unit == "clause" else set()
    parts: tuple[list[Candidate], ...] = ([], [])
    for candidate in found:
        parts[whole.issuperset(candidate.spans) and not any(candidate.skipped)].append(candidate)
    return parts


@lru_cache(maxsize=2 * len(UNITS))
def _judged(text: Text, unit: str, max_gap: int | None, judge: str | Judge, part: int) -> Judged:
    if isinstance(judge, str):
        judge = default_model() if judge == "model" else Rules(judge)
    candidates = _candidates(text, unit, max_gap)[part]
    return list(zip(candidates, judge.judge(candidates), strict=True))


def judged_candidates(
    text: Text, units: Sequence[str], max_gap: int | None, judge: str | Judge, every: bool
) -> Judged:
    """Candidates with their judgements, which are remembered for the next call.

    Unless ``every`` one is wanted, a figure of whole sentences is left to the search by sentence.
    """
    twice = every or "sentence" not in units
    return [
        pair
        for unit in units
        for part in range(1 + (twice and unit == "clause"))
        for pair in _judged(text, unit, max_gap, judge, part)
    ]


def select(judged: Judged, min_score: float, each_once: bool) -> list[Repetition]:
    """The candidates that score well enough, in the order of the text."""
    kept = [pair for pair in judged if pair[1].score >= min_score]
    if each_once:
        chosen = collapse([c for c, _ in kept], [j for _, j in kept])
        kept = [kept[index] for index in chosen]
    found, order = [_repetition(*pair) for pair in kept], list(FIGURES)
    return sorted(found, key=lambda r: (r.spans[0][0], -r.width, order.index(r.figure), r.unit))
