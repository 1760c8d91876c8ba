"""What repeats, and whether it was meant."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from workbench.api.result import Result
from workbench.display.phrases import why
from workbench.epanaphora.candidate import DEFAULT_MAX_GAP
from workbench.epanaphora.instance_attributes import Attributes
from workbench.repetition.figures import FIGURES
from workbench.repetition.findings import (
    REPETITION_KEYS,
    RepetitionFindings,
    RepetitionSettings,
    search_text,
)
from workbench.repetition.intent import salient_passages
from workbench.repetition.judges import Judge
from workbench.text.citations import excerpt
from workbench.text.sources import SAMPLE, Source, as_text
from workbench.text.tokens import tokenize

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure


class Repetitions(RepetitionFindings, Result):
    """The repetitions of a text, in its order. ``find_repetitions`` makes it; loop over it."""

    def passages(self) -> "pd.DataFrame":
        """The passages in which designed repetition gathers, from the most salient down."""
        import pandas as pd

        text, rows = self.text, []
        for p in salient_passages(tokenize(text), self.each_once, self.curve):
            lines = text.printed_line_at(p.start), text.printed_line_at(p.end - 1)
            repeats = "; ".join(figure.words for figure in p.repetitions)
            rows.append([*lines, round(p.salience, 1), repeats, excerpt(text, p.start), *p[:2]])
        columns = ["first_line", "last_line", "salience", "repeats", "opens_with", "start", "end"]
        return pd.DataFrame(rows, columns=columns)

    def to_frame(self) -> "pd.DataFrame":
        """A row for each repetition, with its reasons, its members and the thesis's attributes."""
        import pandas as pd

        rows = [row | r.attributes._asdict() for r, row in zip(self, self.records(), strict=True)]
        columns = [*REPETITION_KEYS, "reasons", "against", "members", "start", "end"]
        return pd.DataFrame(rows, columns=[*columns, *Attributes._fields[1:]])

    def plot(self) -> "Figure":
        """The curve of intent, with the most salient passages labelled."""
        from workbench.display.plots import intent_figure

        return intent_figure(self)

    def _findings(self) -> dict[str, Any]:
        rows = [
            {
                **{key: getattr(r, key) for key in (*REPETITION_KEYS, "gaps")},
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
        rows = [[self.text.line_noun.title(), "Score", "Words", "Figure", "Why"]]
        for r in self.strongest(most):
            figure = f"{r.figure}, {r.width} {r.unit}s"
            rows.append([self.text.cite(r.spans[0][0]), f"{r.score:.2f}", r.words, figure, why(r)])
        return rows


def find_repetitions(
    text: Source = SAMPLE,
    *,
    unit: str | Iterable[str] | None = None,
    figure: str | Iterable[str] = tuple(FIGURES),
    all: bool = False,
    min_score: float | None = None,
    judge: str | Judge = "model",
    min_ngram: int = 1,
    max_ngram: int | None = None,
    min_width: int = 2,
    max_width: int | None = None,
    max_gap: int | None = DEFAULT_MAX_GAP,
) -> Repetitions:
    """Find the repetitions in a text, and judge their intent (after the thesis's chapters 4 and 5).

    Parameters
    ----------
    text : Text, file or catalogue name
        The text to search.
    unit, figure : name or list of names
        What to search for. By default, every figure in every unit that suits the form.
    all : bool
        List every candidate, in place of each figure once.
    min_score : float, optional
        The least score to list: by default 0.5, or 0 with ``all``.
    judge : {"model", "5.1.4", "5.2.1", "5.3"} or classifier
        Our model, the rules of a section of the thesis, or what ``train_classifier`` made.
    min_ngram, max_ngram, min_width, max_width, max_gap : int
        Limits on the shared words, the members, and the other units between two members.

    Examples
    --------
    >>> from workbench import paste
    >>> text = paste("They took the boats. They took the nets. They took the names.")
    >>> list(find_repetitions(text))
    [<epanaphora on 'they took the', 3 sentences from paragraph 1: 0.9...>]
    """
    limits = min_ngram, max_ngram, min_width, max_width, max_gap
    settings = RepetitionSettings(unit, figure, all, min_score, judge, *limits)
    return Repetitions(**vars(search_text(as_text(text), settings)))
