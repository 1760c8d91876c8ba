"""From a text to its judged repetitions."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from itertools import chain

from workbench.epanaphora.candidate import DEFAULT_MAX_GAP, Candidate
from workbench.epanaphora.instance_attributes import Attributes, attributes_of
from workbench.repetition.explanations import description_of
from workbench.repetition.figures import FIGURES
from workbench.repetition.judges import USER_LABELLED, Judge, Judgement, Rules, default_model
from workbench.repetition.overlaps import collapse
from workbench.repetition.rule_scored import ReturningFigure, RuleScoredFigure
from workbench.repetition.unit_search import UnitSearch, is_found_in, rule_scored_class
from workbench.repetition.word_index import word_index
from workbench.text.citations import one_line, shortened
from workbench.text.model import Span, Text
from workbench.text.sentences import sentences

Judged = list[tuple[Candidate, Judgement]]
WORTH_A_LOOK = 0.5


@dataclass(frozen=True, eq=False, repr=False)
class Repetition:
    """One repetition, and what was made of it.

    ``spans`` are the members and ``marks`` the repeated words. ``score`` is the chance that it is
    intentional, and ``designed`` the chance that it is there for its own effect.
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
    def text(self) -> Text:
        """The text that the offsets count in."""
        return self._candidate.text

    @property
    def marks(self) -> list[Span]:
        """Where the repeated words stand in the text."""
        return self._candidate.marks

    @property
    def attributes(self) -> Attributes:
        """The attributes that the thesis gives an instance."""
        return attributes_of(self._candidate)

    @property
    def definition(self) -> str:
        """What the figure's name means, in a sentence."""
        return FIGURES[self.figure].definition

    @property
    def place(self) -> str:
        """The citation of the first member."""
        return self.text.place(self.spans[0][0])

    @property
    def extent(self) -> str:
        """How many members there are, and of what kind: "3 sentences", "4 returns"."""
        if isinstance(self._candidate, ReturningFigure):
            return f"{self.width:,} returns"
        return f"{self.width:,} {'member' if self.unit == 'phrase' else self.unit}s"

    @property
    def why(self) -> str:
        """The reasons for the score, and those against it, as a sentence."""
        said = "; but ".join(filter(None, map("; ".join, (self.reasons, self.against))))
        return said and f"{said[0].upper()}{said[1:]}."

    @cached_property
    def variations(self) -> list[str]:
        """Each wording that a refrain takes, in order. Other figures have none."""
        group = self._candidate.group
        wordings: dict[tuple[str, ...], str] = {}
        if self.figure == "refrain":
            for words, (start, end) in zip(group.words, self.spans, strict=True):
                wordings.setdefault(tuple(words), one_line(group.string[start:end]))
        return list(wordings.values())

    def __repr__(self) -> str:
        words = shortened(self.words, 60)
        return f"<{self.figure} on {words!r}, {self.extent} from {self.place}: {self.score:.2f}>"


def _repetition(c: Candidate, judgement: Judgement, by_thesis_rules: bool) -> Repetition:
    text, spans = c.text, c.spans
    shape = c.figure, c.unit, spans, c.words, c.ngram, len(spans), c.gaps
    lines = text.line_at(spans[0][0]), text.printed_line_at(spans[0][0])
    if USER_LABELLED not in judgement[3:] and (
        isinstance(c, RuleScoredFigure) or not by_thesis_rules
    ):
        judgement = judgement._replace(reasons=(description_of(c), *judgement.reasons))
    return Repetition(*shape, *lines, **judgement._asdict(), _candidate=c)


class Search:
    """A text's candidates and judgements, each remembered for the next call."""

    def __init__(self, text: Text) -> None:
        self._text = text
        self._units = cache(lambda unit: UnitSearch(text, unit))
        self._found = lru_cache(64)(self._find)
        self.judged = lru_cache(64)(self._judge)

    def _find(self, figure: str, unit: str, max_gap: int | None, part: str) -> list[Candidate]:
        if ranked := rule_scored_class(figure, unit):
            return list(ranked.find(word_index(self._text))) if part == "within" else []
        if not is_found_in(figure, unit):
            return []
        units, kind = self._units(unit), FIGURES[figure]
        return list((units.within if part == "within" else units.across)(kind, max_gap))

    @cached_property
    def _sentences(self) -> set[Span]:
        return set(chain.from_iterable(sentences(self._text)))

    def _judge(
        self, figure: str, unit: str, max_gap: int | None, judge: str | Judge, whole: bool
    ) -> Judged:
        """``whole`` chooses the clauses that are whole sentences, or else all other candidates."""
        if isinstance(judge, str):
            judge = default_model() if judge == "model" else Rules(judge)
        parts = ("within",) if isinstance(judge, Rules) else ("within", "across")
        found = [
            c
            for part in parts
            for c in self._found(figure, unit, max_gap, part)
            if whole
            == (unit == "clause" and not any(c.skipped) and self._sentences.issuperset(c.spans))
        ]
        judge_them = judge.judge_rule_scored if rule_scored_class(figure, unit) else judge.judge
        return list(zip(found, judge_them(found), strict=True))  # type: ignore[arg-type]

    def candidates(self, figure: str, unit: str) -> list[Candidate]:
        """What ``all=True`` lists of one figure in one unit, before it is judged."""
        parts = (self._found(figure, unit, DEFAULT_MAX_GAP, part) for part in ("within", "across"))
        return list(chain.from_iterable(parts))


@lru_cache(maxsize=2)
def search_of(text: Text) -> Search:
    """The search of a text."""
    return Search(text)


def judged_candidates(
    text: Text,
    sought: Collection[tuple[str, str]],
    max_gap: int | None,
    judge: str | Judge,
    every: bool,
) -> Judged:
    """The candidates of some figures, each in a unit, with their judgements.

    Unless ``every`` one is wanted, a figure of whole sentences is left to the search by sentence.
    """
    return [
        pair
        for figure, unit in sought
        for whole in (False, True)
        if not whole or (unit == "clause" and (every or (figure, "sentence") not in sought))
        for pair in search_of(text).judged(figure, unit, max_gap, judge, whole)
    ]


def select(
    judged: Sequence[tuple[Candidate, Judgement]],
    min_score: float,
    each_once: bool,
    by_thesis_rules: bool,
) -> list[Repetition]:
    """The candidates that score well enough, in the order of the text."""
    kept = [pair for pair in judged if pair[1].score >= min_score]
    if each_once:
        chosen = collapse([c for c, _ in kept], [j for _, j in kept])
        kept = [kept[index] for index in chosen]
    found, order = [_repetition(*pair, by_thesis_rules) for pair in kept], list(FIGURES)
    return sorted(found, key=lambda r: (r.spans[0][0], -r.width, order.index(r.figure), r.unit))
