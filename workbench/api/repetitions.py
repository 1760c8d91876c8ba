"""What repeats, and whether it was meant."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from numbers import Real
from typing import TYPE_CHECKING, Any

from workbench.api.result import Result
from workbench.display.phrases import excerpt, members, why
from workbench.errors import WorkbenchError, require_choice, require_whole
from workbench.features.measure import Floats
from workbench.repetition.attributes import Attributes
from workbench.repetition.candidate import FIGURES, UNITS
from workbench.repetition.constraints import CONSTRAINTS
from workbench.repetition.detection import DEFAULT_MAX_GAP
from workbench.repetition.intent import Intent, intent_curve, intent_of, salient_passages
from workbench.repetition.judges import Judge
from workbench.repetition.search import (
    WORTH_A_LOOK,
    Bounds,
    Judged,
    Repetition,
    judged_candidates,
    select,
)
from workbench.repetition.units import units_for
from workbench.sources.reading import SAMPLE, Source, as_text
from workbench.text.model import Text, counted
from workbench.text.tokens import tokenize

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

_KEYS = ("figure", "unit", "words", "ngram", "width", "score", "designed", "intentional")
_NO_LINES = "Prose has no lines of its own, so none were searched; if this is verse, set the form."


@dataclass(eq=False, repr=False)
class Repetitions(Result):
    """The repetitions of a text, in its order. ``find_repetitions`` makes it; loop over it."""

    text: Text
    settings: dict[str, Any]
    notices: tuple[str, ...]
    _listed: list[Repetition]
    _figures: list[Repetition]

    def __iter__(self) -> Iterator[Repetition]:
        return iter(self._listed)

    def __len__(self) -> int:
        return len(self._listed)

    def __getitem__(self, index: int) -> Repetition:
        return self._listed[index]

    def strongest(self, count: int | None = None) -> list[Repetition]:
        """The repetitions by score, then by the chance of design, then by width."""
        require_whole("count", 0 if count is None else count, 0)
        return sorted(self._listed, key=lambda r: (-r.score, -r.designed, -r.width))[:count]

    @cached_property
    def intent(self) -> Intent:
        """The metric of intent for the whole text, with its interval."""
        return intent_of(tokenize(self.text), self._figures)

    @cached_property
    def curve(self) -> Floats:
        """The metric of intent around each token."""
        return intent_curve(tokenize(self.text), self._figures)

    def passages(self) -> "pd.DataFrame":
        """The passages in which designed repetition gathers, from the most salient down."""
        import pandas as pd

        text = self.text
        rows = [
            [
                *(text.printed_line_at(offset) for offset in (start, end - 1)),
                round(salience, 1),
                "; ".join(figure.words for figure in figures),
                excerpt(text, start),
                start,
                end,
            ]
            for start, end, _, salience, figures in salient_passages(
                tokenize(text), self._figures, self.curve
            )
        ]
        columns = ["first_line", "last_line", "salience", "repeats", "opens_with", "start", "end"]
        return pd.DataFrame(rows, columns=columns)

    def summary(self) -> str:
        """What was found, in a sentence."""
        noun = "candidate" if self.settings["all"] else "repetition"
        meant = sum(repetition.intentional for repetition in self)
        return f"{counted(len(self), noun)}, {meant:,} judged intentional; {self.intent}"

    def to_frame(self) -> "pd.DataFrame":
        """A row for each repetition, with its reasons, its members and the thesis's attributes."""
        import pandas as pd

        keys = ["line", "printed_line", *_KEYS]
        attributes = Attributes._fields[1:]
        rows = [
            [
                *(getattr(r, key) for key in keys),
                "; ".join(r.reasons),
                "; ".join(r.against),
                members(self.text, r),
                r.spans[0][0],
                r.spans[-1][1],
                *r.attributes[1:],
            ]
            for r in self
        ]
        columns = [*keys, "reasons", "against", "members", "start", "end", *attributes]
        return pd.DataFrame(rows, columns=columns)

    def plot(self) -> "Figure":
        """The curve of intent, with the most salient passages labelled."""
        from workbench.display.figures import intent_figure

        return intent_figure(tokenize(self.text), self._figures, self.curve)

    def _findings(self) -> dict[str, Any]:
        rows = [
            {
                **{key: getattr(r, key) for key in (*_KEYS, "gaps", "line", "printed_line")},
                "citation": self.text.cite(r.spans[0][0]),
                "spans": [list(span) for span in r.spans],
                "marks": [list(span) for span in r.marks],
                "reasons": list(r.reasons),
                "against": list(r.against),
            }
            for r in self
        ]
        return {"intent": self.intent._asdict(), "repetitions": rows}

    def _reading_table(self, most: int | None = None) -> list[list[str]]:
        rows = [
            [
                self.text.cite(r.spans[0][0]),
                f"{r.score:.2f}",
                r.words,
                f"{r.figure}, {r.width} {r.unit}s",
                why(r),
            ]
            for r in self.strongest(most)
        ]
        return [[self.text.line_noun.title(), "Score", "Words", "Figure", "Why"], *rows]


def _chosen(
    parameter: str, given: str | Iterable[str], allowed: Collection[str]
) -> tuple[str, ...]:
    is_many = isinstance(given, Iterable) and not isinstance(given, str)
    typed = " ".join(map(str, given if is_many else [given])).replace(",", " ").split()
    names = ["epanaphora" if name == "anaphora" else name for name in typed]
    for name in names or [""]:
        require_choice(parameter, name, allowed)
    return tuple(name for name in allowed if name in names)


def _require_bounds(bounds: Bounds, max_gap: int | None, min_score: float) -> None:
    require_whole("min_ngram", bounds.min_ngram, 1)
    require_whole("min_width", bounds.min_width, 2)
    for name, most, least in (
        ("max_ngram", bounds.max_ngram, bounds.min_ngram),
        ("max_width", bounds.max_width, bounds.min_width),
        ("max_gap", max_gap, 0),
    ):
        if most is not None:
            require_whole(name, most, least)
    if not isinstance(min_score, Real) or not 0 <= min_score <= 1:
        raise WorkbenchError(f"min_score must be a number from 0 to 1, not {min_score!r}.")


def find_repetitions(
    text: Source = SAMPLE,
    *,
    unit: str | Iterable[str] | None = None,
    figure: str | Iterable[str] = FIGURES,
    all: bool = False,
    min_score: float | None = None,
    judge: str | Judge = "model",
    min_ngram: int = 1,
    max_ngram: int | None = None,
    min_width: int = 2,
    max_width: int | None = None,
    max_gap: int | None = DEFAULT_MAX_GAP,
) -> Repetitions:
    """Find the repetitions in a text, a file or a catalogue name, and judge their intent.

    It lists each figure once, if it scores 0.5 or more; ``all=True`` lists every candidate.
    ``judge`` may also be the thesis's rules ("5.1.4", "5.2.1", "5.3") or a ``train_classifier``.

    >>> from workbench import paste
    >>> text = paste("They took the boats. They took the nets. They took the names.")
    >>> list(find_repetitions(text))
    [<epanaphora on 'they took the', 3 sentences from paragraph 1: 0.9...>]
    """
    if not isinstance(judge, Judge):
        require_choice("judge", judge, ["model", *CONSTRAINTS])
    if not isinstance(all, bool):
        raise WorkbenchError(f"all must be True or False, not {all!r}.")
    min_score = (0 if all else WORTH_A_LOOK) if min_score is None else min_score
    bounds = Bounds(min_ngram, max_ngram, min_width, max_width)
    _require_bounds(bounds, max_gap, min_score)
    figures, text = _chosen("figure", figure, FIGURES), as_text(text)
    units = units_for(text) if unit is None else _chosen("unit", unit, UNITS)
    searched = [name for name in units if name in units_for(text)]

    def judged(every: bool) -> Judged:
        pairs = judged_candidates(text, searched, max_gap, judge, every)
        return [pair for pair in pairs if pair[0].figure in figures and bounds.admit(pair[0])]

    each_once = select(judged(every=False), WORTH_A_LOOK, each_once=True)
    is_usual = not all and min_score == WORTH_A_LOOK
    settings = {
        "units": ", ".join(searched),
        "figures": ", ".join(figures),
        "judge": judge if isinstance(judge, str) else judge.name,
        "all": all,
        "min_score": float(min_score),
        **{
            name: None if limit is None else int(limit)
            for name, limit in {**bounds._asdict(), "max_gap": max_gap}.items()
        },
    }
    notices = (*text.notices, *([_NO_LINES] if len(searched) < len(units) else []))
    found = each_once if is_usual else select(judged(every=all), min_score, each_once=not all)
    return Repetitions(text, settings, notices, found, each_once)
