"""A search's settings, and what it finds."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from math import inf
from typing import Any

from workbench.arrays import Floats
from workbench.epanaphora.candidate import DEFAULT_MAX_GAP, Candidate
from workbench.epanaphora.rules import CONSTRAINTS
from workbench.errors import WorkbenchError, require_choice, require_share, require_whole
from workbench.memory import collector_paused
from workbench.repetition.echoes import Echoes, as_prose, count_echoes
from workbench.repetition.figures import (
    FIGURES,
    UNIT_FIGURES,
    UNITS,
    class_for,
    figure_called,
    units_for,
)
from workbench.repetition.intent import Intent, intent_curve
from workbench.repetition.judges import Judge, Judged
from workbench.repetition.search import (
    WORTH_A_LOOK,
    Repetition,
    by_prominence,
    gather_variants,
    judged_candidates,
    select,
)
from workbench.repetition.word_index import word_index
from workbench.text.citations import one_line, shortened
from workbench.text.model import Text, counted
from workbench.text.tokens import tokenize

_NO_LINES = "Prose has no lines of its own, so none were searched; if this is verse, set the form."
_BLOCKS = {"stanza", "paragraph"}
# Where prose has the figures that verse has by line or by stanza.
_UNITS_IN_PROSE = {"line": ("sentence", "clause"), "stanza": ("paragraph",)}
REPETITION_KEYS = ["line", "printed_line", "figure", "unit", "words", "ngram", "width", "score"]
REPETITION_KEYS += ["designed", "intentional", "prominence"]


def _names(given: str | Iterable[str]) -> list[str]:
    """The names in a list, or in a string that parts them with commas or spaces."""
    is_many = isinstance(given, Iterable) and not isinstance(given, str)
    return " ".join(map(str, given if is_many else [given])).replace(",", " ").split() or [""]


@dataclass
class RepetitionSettings:
    """The arguments of ``find_repetitions``, checked."""

    unit: str | Iterable[str] | None = None
    figure: str | Iterable[str] = tuple(FIGURES)
    all: bool = False
    min_score: float | None = None
    judge: str | Judge = "model"
    min_ngram: int = 1
    max_ngram: int | None = None
    min_width: int = 2
    max_width: int | None = None
    max_gap: int | None = DEFAULT_MAX_GAP
    top: int | None = None

    def __post_init__(self) -> None:
        if not isinstance(self.judge, Judge):
            require_choice("judge", self.judge, ["model", *CONSTRAINTS])
        if not isinstance(self.all, bool):
            raise WorkbenchError(f"all must be True or False, not {self.all!r}.")
        floors = {"min_ngram": 1, "max_ngram": self.min_ngram, "min_width": 2}
        floors |= {"max_width": self.min_width, "max_gap": 0}
        self.limits = {name: getattr(self, name) for name in floors}
        for name, limit in self.limits.items():
            if limit is not None or name.startswith("min"):
                require_whole(name, limit, floors[name])
                self.limits[name] = int(limit)
        if self.top is not None:
            require_whole("top", self.top, 1)
        usual = 0 if self.all else WORTH_A_LOOK
        self.least_score = usual if self.min_score is None else self.min_score
        require_share("min_score", self.least_score)
        self.figures = {figure_called(name) for name in _names(self.figure)}
        self.units = [] if self.unit is None else _names(self.unit)
        for name in self.units:
            require_choice("unit", name, UNITS)

    def sought(self, text: Text) -> list[tuple[str, str]]:
        """Each (figure, unit) to search for.

        The thesis's rules search its own figures and units, unless others are asked for. A figure
        that has one unit of its own is searched whenever it is asked for by name.
        """
        suited, units = units_for(text), set(self.units)
        is_thesis_search = self.judge in CONSTRAINTS and not units
        if not units:
            units = set(suited) - {*_BLOCKS, "phrase"} if is_thesis_search else set(suited)
        elif units & _BLOCKS:
            units |= _BLOCKS
        are_named = len(self.figures) < len(FIGURES)

        def is_wanted(figure: str, unit: str) -> bool:
            if figure in UNIT_FIGURES:
                return unit in units
            return are_named or (unit in units and not is_thesis_search)

        return [
            (figure, unit)
            for unit in suited
            for figure in FIGURES
            if figure in self.figures and class_for(figure, unit) and is_wanted(figure, unit)
        ]

    def is_within_limits(self, candidate: Candidate) -> bool:
        """Whether a candidate's shared words and members are as many as were asked for."""
        ngram_fits = self.min_ngram <= candidate.ngram <= (self.max_ngram or inf)
        return ngram_fits and self.min_width <= candidate.width <= (self.max_width or inf)

    def judged(self, text: Text, sought: Collection[tuple[str, str]], every: bool) -> Judged:
        """The candidates of each (figure, unit) that are within the limits, judged."""
        pairs = judged_candidates(text, sought, self.max_gap, self.judge, every)
        return [pair for pair in pairs if self.is_within_limits(pair[0])]


@dataclass(eq=False, repr=False)
class RepetitionFindings:
    """The repetitions of a text.

    ``listed`` are those that were asked for. ``each_once`` are the repetitions at the default least
    score, with no two on the same words, no key words, and their variants not yet gathered.
    """

    text: Text
    settings: dict[str, Any]
    notices: tuple[str, ...]
    listed: list[Repetition]
    each_once: list[Repetition]
    asked: RepetitionSettings

    def __iter__(self) -> Iterator[Repetition]:
        return iter(self.listed)

    def __len__(self) -> int:
        return len(self.listed)

    def __getitem__(self, index: int) -> Repetition:
        return self.listed[index]

    def strongest(self, count: int | None = None) -> list[Repetition]:
        """The repetitions by score, then by the chance of design, then by width."""
        require_whole("count", 0 if count is None else count, 0)
        return sorted(self.listed, key=lambda r: (-r.score, -r.designed, -r.width))[:count]

    def most_prominent(self, count: int | None = None) -> list[Repetition]:
        """The repetitions by how much they matter in their work."""
        require_whole("count", 0 if count is None else count, 0)
        return by_prominence(self.listed)[:count]

    @cached_property
    @collector_paused()
    def echoes(self) -> Echoes:
        """What each token gives to the metric of intent. ``echoes.intent(tokens)`` sums some."""
        found = [*self.each_once, *(each for r in self.each_once for each in r.variants)]
        sought = [pair for pair in self.asked.sought(self.text) if pair[0] != "keyword"]
        in_prose = dict.fromkeys(
            ("echo", "phrase") if figure == "refrain" else (figure, each)
            for figure, unit in sought
            for each in _UNITS_IN_PROSE.get(unit, (unit,))
        )
        judged = self.asked.judged(as_prose(self.text), in_prose, every=False)
        counted = [pair for pair in judged if pair[1].score >= WORTH_A_LOOK]
        named = [each._candidate for each in found]
        # A judge that finds nothing designed would find nothing in a shuffle either.
        judge = self.asked.judge
        figures = dict(sought) if isinstance(judge, str) or judge.finds_design else {}
        return count_echoes(word_index(self.text), named, counted, figures)

    @cached_property
    def intent(self) -> Intent:
        """The metric of intent for the whole text, with its interval and its excess over chance."""
        return self.echoes.intent()

    @cached_property
    def intent_by_figure(self) -> dict[str, Intent]:
        """What each figure gives to the metric, from the most down. The rates add up to it."""
        return self.echoes.by_figure()

    @cached_property
    def curve(self) -> Floats:
        """The metric of intent around each token."""
        return intent_curve(tokenize(self.text), self.echoes.designed)

    @property
    def definitions(self) -> dict[str, str]:
        """What the name of each figure in the list means."""
        listed = {r.figure for r in self}
        return {name: kind.definition for name, kind in FIGURES.items() if name in listed}

    def summary(self) -> str:
        """What was found, in a sentence."""
        noun = "candidate" if self.settings["all"] else "repetition"
        meant = sum(repetition.intentional for repetition in self)
        whole = "the whole text has " * bool(self.settings["top"])
        return f"{counted(len(self), noun)}, {meant:,} judged intentional; {whole}{self.intent}"

    def records(self) -> Iterator[dict[str, Any]]:
        """Each repetition as the cells of a table."""
        for r in self:
            shown = [shortened(one_line(self.text.string[a:b]), 200) for a, b in r.spans[:8]]
            yield {
                **{key: getattr(r, key) for key in REPETITION_KEYS},
                "reasons": "; ".join(r.reasons),
                "against": "; ".join(r.against),
                "variants": "; ".join(dict.fromkeys(each.words for each in r.variants)),
                "members": " | ".join(shown + ["…"] * (r.width > len(shown))),
                "start": r.spans[0][0],
                "end": r.spans[-1][1],
                "place": r.place,
            }


@collector_paused()
def search_text(text: Text, settings: RepetitionSettings) -> RepetitionFindings:
    """Find and judge the repetitions of a text."""
    sought, judge = settings.sought(text), settings.judge

    def chosen(every: bool, least_score: float) -> list[Repetition]:
        admitted = settings.judged(text, sought, every)
        return select(admitted, least_score, not every, by_thesis_rules=judge in CONSTRAINTS)

    listed = chosen(False, WORTH_A_LOOK)
    each_once = [each for each in listed if each.figure != "keyword"]
    if settings.all or settings.least_score != WORTH_A_LOOK:
        listed = chosen(settings.all, settings.least_score)
    if not settings.all:
        listed = gather_variants(listed)
    if settings.top:
        listed = by_prominence(listed)[: settings.top]
    used = {
        "units": ", ".join(dict.fromkeys(unit for _, unit in sought)),
        "figures": ", ".join(name for name in FIGURES if name in dict(sought)),
        "judge": judge if isinstance(judge, str) else judge.name,
        "all": settings.all,
        "min_score": float(settings.least_score),
        "top": settings.top and int(settings.top),
    }
    lacks_lines = text.form == "prose" and (
        "line" in settings.units or settings.figures == {"refrain"}
    )
    notices = (*text.notices, _NO_LINES) if lacks_lines else tuple(text.notices)
    return RepetitionFindings(text, used | settings.limits, notices, listed, each_once, settings)
