"""What repeats, and whether it was meant."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from workbench.api.result import Result
from workbench.datasets.texts import SAMPLE, Source, as_text
from workbench.display.entries import SHORT_LIST, chief_entries, is_far, why_prominent, wording
from workbench.display.headlines import Headline, headlines
from workbench.display.strips import dispersion, text_strip
from workbench.display.terminal import paragraph, table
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
from workbench.repetition.search import Repetition
from workbench.text.citations import excerpt, shortened
from workbench.text.model import counted
from workbench.text.tokens import tokenize

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

_VARIANTS_NAMED, _STRIP = 2, 24


def _as_json(r: Repetition) -> dict[str, Any]:
    return {
        **{key: getattr(r, key) for key in (*REPETITION_KEYS, "gaps")},
        "citation": r.text.cite(r.spans[0][0]),
        "place": r.place,
        "spans": [list(span) for span in r.spans],
        "marks": [list(span) for span in r.marks],
        "reasons": list(r.reasons),
        "against": list(r.against),
        "prominent_for": list(r.prominent_for),
        **({"variations": r.variations} if r.variations else {}),
        "variants": [*map(_as_json, r.variants)],
    }


def _variants_mentioned(r: Repetition) -> str:
    """The other wordings, or else the other figures, that an entry took in."""
    others = {v.words: v for v in sorted(r.variants, key=lambda v: v.width) if v.words != r.words}
    chief = sorted(others.values(), key=lambda v: -v.width)[:_VARIANTS_NAMED]
    named = [f"“{shortened(wording(v), 40)}” ×{v.width:,}" for v in chief]
    kinds = ", ".join(named or dict.fromkeys(v.figure for v in r.variants))
    such_as = ", such as" if 0 < len(named) < len(r.variants) else ":"
    return kinds and f"Takes in {counted(len(r.variants), 'variant')}{such_as} {kinds}."


class Repetitions(RepetitionFindings, Result):
    """The repetitions of a text, in its order. ``find_repetitions`` makes it; loop over it."""

    def passages(self) -> "pd.DataFrame":
        """The passages in which designed repetition gathers, from the most salient down."""
        import pandas as pd

        text, rows = self.text, []
        for p in salient_passages(tokenize(text), self.each_once, self.curve):
            lines = text.printed_line_at(p.start), text.printed_line_at(p.end - 1)
            repeats = "; ".join(figure.words for figure in p.repetitions)
            found = round(p.salience, 1), repeats, excerpt(text, p.start)
            rows.append([*lines, *found, p.start, p.end, text.place(p.start)])
        columns = ["first_line", "last_line", "salience", "repeats", "opens_with", "start", "end"]
        return pd.DataFrame(rows, columns=[*columns, "place"])

    def by_part(self, level: int | None = None) -> "pd.DataFrame":
        """A row for each poem, scene or chapter: its length, and its rate of intent.

        Parameters
        ----------
        level : int, optional
            The level of the parts, such as 1 for acts. By default, the works or the innermost.

        Examples
        --------
        >>> from workbench import paste
        >>> text = paste("I\\n\\nCold rain\\nfalls\\n\\nII\\n\\nNever, never, never!\\nGo home")
        >>> find_repetitions(text).by_part()["repetitions"].tolist()
        [0, 1]
        """
        import pandas as pd

        parts = self.text.divisions(level)
        edges = tokenize(self.text).starts.searchsorted([p.start for p in parts]).tolist()
        rates = [self.echoes.intent(slice(*ends)) for ends in pairwise([*edges, None])]
        counts = Counter(bisect_right(parts, r.spans[0][0], key=lambda p: p.start) for r in self)
        rows = [
            {"words": i.words, "repetitions": counts[number], **i.columns()}
            for number, i in enumerate(rates, start=1)
        ]
        return pd.DataFrame(rows, pd.Index([p.name for p in parts], name="part"))

    def to_frame(self) -> "pd.DataFrame":
        """A row for each repetition, with its reasons, its members and the thesis's attributes."""
        import pandas as pd

        rows = [row | r.attributes._asdict() for r, row in zip(self, self.records(), strict=True)]
        columns = [*REPETITION_KEYS, "reasons", "against", "members", "start", "end", "place"]
        return pd.DataFrame(rows, columns=[*columns, *Attributes._fields[1:], "variants"])

    def plot(self) -> "Figure":
        """The curve of intent, with the most salient passages labelled."""
        from workbench.display.plots import intent_figure

        return intent_figure(self)

    def plot_returns(self) -> "Figure":
        """The map of returns for print, with an arc from each member to the next."""
        from workbench.display.returns import returns_figure

        return returns_figure(self)

    def _findings(self) -> dict[str, Any]:
        return {
            "intent": self.intent._asdict(),
            "intent_by_figure": {name: i._asdict() for name, i in self.intent_by_figure.items()},
            "definitions": self.definitions,
            "repetitions": [*map(_as_json, self)],
        }

    def _headlines(self) -> list[Headline]:
        return headlines(None, self)

    def _first_figure(self) -> "Figure | None":
        return self.plot_returns() if len(self) else None

    def _printed(self) -> list[str]:
        # A list is not cut for the sake of a few rows.
        is_whole = self.settings["top"] or self.settings["all"] or len(self) <= 1.5 * SHORT_LIST
        rows = self._reading_table(None if is_whole else SHORT_LIST)
        summary = f"{self.summary()}."
        if not is_whole:
            fairly = ", taking each work in turn" * (len(self.text.works) > 1)
            by_part = "--part NAME for a part’s, " * (len(self.text.parts) > 1)
            summary += f" These are the {SHORT_LIST} most prominent{fairly}. For more, give "
            summary += f"{by_part}--top N, --top {len(self)} for all, or --json."
        if any(r.variants or is_far(r) for r in self):
            summary += " `workbench report` shows each variant, and each return in its context."
        figures = {row[2].partition(",")[0] for row in rows}
        notes = [f"{n.title()}: {said}" for n, said in self.definitions.items() if n in figures]
        shares = [f"{n} {i.rate:.1f} ({i.excess:z.1f})" for n, i in self.intent_by_figure.items()]
        if shares:
            notes.append(f"By figure, the rate and its excess over chance: {', '.join(shares)}.")
        return [table(rows, last_below=True), paragraph(summary), "\n".join(map(paragraph, notes))]

    def _reading_table(self, most: int | None = None) -> list[list[str]]:
        rows = [["Prominence", "Words", "Figure", "Score", "Where", "Why"]]
        for r in chief_entries(self, most or len(self)):
            where = text_strip(dispersion(r, _STRIP)) if is_far(r) else r.place
            why = [f"From {r.place}." * is_far(r), r.why, why_prominent(r), _variants_mentioned(r)]
            words, figure = shortened(wording(r), 34), f"{r.figure}, {r.extent}"
            rows.append([f"{r.prominence:.1f}", words, figure, f"{r.score:.2f}", where])
            rows[-1].append(" ".join(filter(None, why)))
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
    top: int | None = None,
) -> Repetitions:
    """Find the repetitions in a text, and judge their intent (after the thesis's chapters 4 and 5).

    Parameters
    ----------
    text : Text, file or catalogue name
        The text to search.
    unit, figure : name or list of names
        What to search for. By default, every figure in every unit that suits the form. The units
        are sentence, line, clause, stanza, paragraph and phrase.
    all : bool
        List every candidate, in place of each figure once.
    min_score : float, optional
        The least score to list: by default 0.5, or 0 with ``all``.
    judge : {"model", "5.1.4", "5.2.1", "5.3"} or classifier
        Our model, the rules of a section of the thesis, or what ``train_classifier`` made.
    min_ngram, max_ngram, min_width, max_width, max_gap : int
        Limits on the shared words, the members, and the other units between two members.
    top : int, optional
        Keep only so many, the most prominent first. Without it, they are in the order of the text.

    Examples
    --------
    >>> from workbench import paste
    >>> text = paste("They took the boats. They took the nets. They took the names.")
    >>> list(find_repetitions(text))
    [<epanaphora on 'they took the', 3 sentences from paragraph 1: 0.9...>]
    """
    limits = min_ngram, max_ngram, min_width, max_width, max_gap
    settings = RepetitionSettings(unit, figure, all, min_score, judge, *limits, top)
    return Repetitions(**vars(search_text(as_text(text), settings)))
