"""From a text to its judged repetitions."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache
from itertools import chain

from workbench.epanaphora.candidate import DEFAULT_MAX_GAP, Candidate
from workbench.epanaphora.instance_attributes import Attributes, attributes_of
from workbench.repetition import prominence
from workbench.repetition.explanations import description_of
from workbench.repetition.figures import FIGURES, class_for
from workbench.repetition.judges import (
    USER_LABELLED,
    Judge,
    Judged,
    Judgement,
    Rules,
    default_model,
)
from workbench.repetition.overlaps import resolve_overlaps
from workbench.repetition.rule_scored import ReturningFigure, RuleScoredFigure
from workbench.repetition.unit_search import UnitSearch
from workbench.repetition.variants import leaders_of, times_heard
from workbench.repetition.word_index import word_index
from workbench.text.citations import one_line, shortened
from workbench.text.model import Span, Text
from workbench.text.sentences import sentences

WORTH_A_LOOK = 0.5


@dataclass(frozen=True, eq=False, repr=False)
class Repetition:
    """One repetition, with its score and the reasons for it.

    ``spans`` are the members and ``marks`` the repeated words. ``score`` is the chance that it is
    intentional, and ``designed`` the chance that it is there for its own effect. ``variants`` are
    those that it took in: its other wordings, and other figures on the same words.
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
    variants: tuple["Repetition", ...] = ()
    _times_heard: int = 0

    @cached_property
    def _returning_variants(self) -> list["Repetition"]:
        return [each for each in self.variants if isinstance(each._candidate, ReturningFigure)]

    @cached_property
    def _prominence_cues(self) -> dict[str, float]:
        # Distance lowers the chance of design, but is what makes a return matter.
        is_distant = isinstance(self._candidate, ReturningFigure)
        sureness = self.score if is_distant else (self.score + self.designed) / 2
        return prominence.cues_of(self._candidate, sureness, [v._candidate for v in self.variants])

    @cached_property
    def prominence(self) -> float:
        """How much it matters in its work, from 0 up.

        It is that of the chief return that it took in, if that is more. It is less if a more
        prominent entry has the same words.
        """
        own = prominence.prominence_of(self._prominence_cues)
        most = max([own, *(each.prominence for each in self._returning_variants)])
        return most / (1 + prominence.HEARD_BEFORE * self._times_heard)

    @property
    def prominent_for(self) -> tuple[str, ...]:
        """What makes it prominent, besides how often it returns."""
        own = prominence.reasons_for(prominence.cues_of(self._candidate, self.score, ()))
        is_reworded = any(each.figure != "keyword" for each in self._returning_variants)
        return own + ("it returns in its variants too",) * is_reworded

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
        """Each wording that a refrain or a key word takes, in order. Other figures have none."""
        group = self._candidate.group
        wordings: dict[tuple[str, ...], str] = {}
        if self.figure in ("refrain", "keyword"):
            for words, (start, end) in zip(group.words, self.spans, strict=True):
                wordings.setdefault(tuple(words), one_line(group.string[start:end]))
        return list(wordings.values())

    def __repr__(self) -> str:
        words = shortened(self.words, 60)
        return f"<{self.figure} on {words!r}, {self.extent} from {self.place}: {self.score:.2f}>"


def _repetition(c: Candidate, judgement: Judgement, by_thesis_rules: bool) -> Repetition:
    """A user's label or a rule of the thesis is the only reason; others follow a description."""
    is_labelled = USER_LABELLED in (judgement.reasons, judgement.against)
    if not is_labelled and (isinstance(c, RuleScoredFigure) or not by_thesis_rules):
        judgement = judgement._replace(reasons=(description_of(c), *judgement.reasons))
    spans = c.spans
    shape = c.figure, c.unit, spans, c.words, c.ngram, len(spans), c.gaps
    lines = c.text.line_at(spans[0][0]), c.text.printed_line_at(spans[0][0])
    return Repetition(*shape, *lines, **judgement._asdict(), _candidate=c)


class Search:
    """A text's candidates and judgements, cached so that a change of settings is quick."""

    def __init__(self, text: Text) -> None:
        self._text = text
        self._unit_search = cache(lambda unit: UnitSearch(text, unit))
        self._found = lru_cache(64)(self._find)
        self.judged = lru_cache(64)(self._judge)
        self._made: dict[int, tuple[tuple[Judgement, bool], Repetition]] = {}

    def repetition(self, c: Candidate, judgement: Judgement, by_thesis_rules: bool) -> Repetition:
        """A candidate as it is listed. The last is kept, with its reasons and its prominence."""
        terms = judgement, by_thesis_rules
        if id(c) not in self._made or self._made[id(c)][0] != terms:
            self._made[id(c)] = terms, _repetition(c, *terms)
        return self._made[id(c)][1]

    def _find(
        self, figure: str, unit: str, max_gap: int | None, beyond_thesis: bool
    ) -> list[Candidate]:
        if (kind := class_for(figure, unit)) is None:
            return []
        if issubclass(kind, RuleScoredFigure):
            return [] if beyond_thesis else list(kind.find(word_index(self._text)))
        search = self._unit_search(unit)
        find = search.beyond_thesis if beyond_thesis else search.by_thesis
        return list(find(kind, max_gap))

    def candidates(
        self,
        figure: str,
        unit: str,
        max_gap: int | None = DEFAULT_MAX_GAP,
        *,
        thesis_only: bool = False,
    ) -> list[Candidate]:
        """What ``all=True`` lists of one figure in one unit, before it is judged."""
        found = self._found(figure, unit, max_gap, False)
        return found if thesis_only else found + self._found(figure, unit, max_gap, True)

    @cached_property
    def _sentences(self) -> set[Span]:
        return set(chain.from_iterable(sentences(self._text)))

    def _has_sentences_for_clauses(self, candidate: Candidate) -> bool:
        """Whether every member is a clause that fills its sentence, and so is found twice."""
        return (
            candidate.unit == "clause"
            and not any(candidate.skips_conjunction)
            and self._sentences.issuperset(candidate.spans)
        )

    def _judge(
        self, figure: str, unit: str, max_gap: int | None, judge: str | Judge, duplicates: bool
    ) -> Judged:
        """Either the ``duplicates`` of the search by sentence, or all other candidates, judged."""
        if isinstance(judge, str):
            judge = default_model() if judge == "model" else Rules(judge)
        found = self.candidates(figure, unit, max_gap, thesis_only=isinstance(judge, Rules))
        found = [c for c in found if self._has_sentences_for_clauses(c) == duplicates]
        is_rule_scored = any(isinstance(c, RuleScoredFigure) for c in found)
        judge_them = judge.judge_rule_scored if is_rule_scored else judge.judge
        return list(zip(found, judge_them(found), strict=True))  # type: ignore[arg-type]


@lru_cache(maxsize=2)
def search_of(text: Text) -> Search:
    """The search of a text, cached."""
    return Search(text)


def judged_candidates(
    text: Text,
    sought: Collection[tuple[str, str]],
    max_gap: int | None,
    judge: str | Judge,
    every: bool,
) -> Judged:
    """The candidates for each (figure, unit) in ``sought``, with their judgements.

    Unless ``every`` one is wanted, clauses that fill their sentences are left to the search by
    sentence.
    """
    search, judged = search_of(text), []
    for figure, unit in sought:
        judged += search.judged(figure, unit, max_gap, judge, duplicates=False)
        if unit == "clause" and (every or (figure, "sentence") not in sought):
            judged += search.judged(figure, unit, max_gap, judge, duplicates=True)
    return judged


def in_text_order(found: Iterable[Repetition]) -> list[Repetition]:
    """Some repetitions by where they begin, the widest first."""
    order = list(FIGURES)
    return sorted(found, key=lambda r: (r.spans[0][0], -r.width, order.index(r.figure), r.unit))


def by_prominence(found: Iterable[Repetition]) -> list[Repetition]:
    """Some repetitions, the most prominent first."""
    return sorted(found, key=lambda r: -r.prominence)


def _taken_in(found: Sequence[Repetition], leaders: Sequence[int]) -> list[Repetition]:
    """Those that lead, each with its followers, and theirs, among its variants."""
    taken = {at: list(found[at].variants) for at, leader in enumerate(leaders) if at == leader}
    for at, (each, leader) in enumerate(zip(found, leaders, strict=True)):
        if at != leader:
            taken[leader] += [replace(each, variants=()) if each.variants else each, *each.variants]
    return [
        replace(found[at], variants=tuple(in_text_order(own)))
        if len(own) > len(found[at].variants)
        else found[at]
        for at, own in taken.items()
    ]


def select(
    judged: Judged, min_score: float, each_once: bool, by_thesis_rules: bool
) -> list[Repetition]:
    """The candidates that score well enough, in the order of the text.

    With ``each_once``, one stands for all that repeat the same words. A key word claims no words.
    """
    kept = [pair for pair in judged if pair[1].score >= min_score]
    made = search_of(kept[0][0].text).repetition if kept else _repetition
    keywords = [made(*pair, by_thesis_rules) for pair in kept if pair[0].figure == "keyword"]
    kept = [pair for pair in kept if pair[0].figure != "keyword"]
    found = [made(*pair, by_thesis_rules) for pair in kept]
    if each_once:
        found = _taken_in(found, resolve_overlaps(kept))
    return in_text_order(found + keywords)


def gather_variants(found: Sequence[Repetition]) -> list[Repetition]:
    """The same, with the other wordings of each return under its most prominent."""
    ranked = by_prominence(found)
    ranked = by_prominence(_taken_in(ranked, leaders_of([each._candidate for each in ranked])))
    heard = times_heard([each._candidate for each in ranked])
    return in_text_order(
        replace(each, _times_heard=times) if times else each
        for each, times in zip(ranked, heard, strict=True)
    )
