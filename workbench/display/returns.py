"""The map of a text's returns, with an arc from each member to the next."""

from collections.abc import Sequence
from itertools import pairwise
from math import sqrt
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from markupsafe import Markup

from workbench.display.axis import ticks_of
from workbench.display.entries import (
    SHORT_LIST,
    chief_entries,
    is_frequent_keyword,
    ranks_of,
    wording,
)
from workbench.display.phrases import drawable
from workbench.display.rendering import render
from workbench.repetition.concordance import concordance_lines, repeated_stretches
from workbench.repetition.findings import RepetitionFindings
from workbench.repetition.search import Repetition
from workbench.text.tokens import tokenize

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_MOST_ARCS, _MOST_MEMBERS, _MOST_NAMED = 200, 20, 6
_WIDTH, _HEIGHT, _LANE = 1_000, 200, 0.11
_DASHES = ("-", "--", "-.", ":", (0, (7, 2, 1, 2, 1, 2)), (0, (9, 4)))


class Return(NamedTuple):
    """A repetition, its rank from 1, and where its members stand, from 0 to 1."""

    repetition: Repetition
    rank: int
    places: list[float]

    @property
    def arcs(self) -> list[tuple[float, float, float]]:
        """The ends and the height of each arc. The shortest still rise enough to be seen."""
        if is_frequent_keyword(self.repetition):
            return []
        return [(a, b, 0.04 + 0.96 * sqrt(b - a)) for a, b in pairwise(self.places)]


def returns_of(found: RepetitionFindings) -> list[Return]:
    """The repetitions that the map has room for, the most prominent first."""
    tokens, ranks, drawn = tokenize(found.text), ranks_of(found), []
    for repetition in chief_entries(found, SHORT_LIST):
        starts = [start for start, _ in repeated_stretches(repetition)]
        if not is_frequent_keyword(repetition):
            starts = [*starts[: -1 : 1 + len(starts) // _MOST_ARCS], starts[-1]]
        places = (np.searchsorted(tokens.starts, starts) / len(tokens)).tolist()
        drawn.append(Return(repetition, ranks[repetition], places))
    return drawn


def _tallest(drawn: Sequence[Return]) -> float:
    return max((height for each in drawn for *_, height in each.arcs), default=1)


def returns_figure(found: RepetitionFindings) -> "Figure":
    """The map for print: the chief returns in black, the others in grey.

    Each of the chief has a named lane below, since a long text leaves some arcs no width.
    """
    from workbench.display.plots import new_figure, plain

    text, tokens, drawn = found.text, tokenize(found.text), returns_of(found)
    figure, names = new_figure(height=3 + 0.2 * len(drawn[:_MOST_NAMED])), {}
    tallest = _tallest(drawn)
    axes, angles = plain(figure.add_subplot()), np.linspace(0, np.pi, 60)
    for order, each in enumerate(drawn):
        a, b, height = np.reshape(each.arcs, (-1, 3)).T[:, :, None]
        across, up = (a + b - (b - a) * np.cos(angles)) / 2, height / tallest * np.sin(angles)
        [line] = axes.plot(across.ravel(), up.ravel(), color="0.7", linewidth=0.6, zorder=1)
        if order < _MOST_NAMED:
            r, lane, dashes = each.repetition, -_LANE * (order + 1), _DASHES[order]
            line.set(color="0.1", linewidth=1.1, linestyle=dashes, zorder=2)
            axes.hlines(lane, 0, 1, color="0.55", linewidth=0.6, linestyle=dashes)
            marker, width = ("o", 1) if each.arcs else ("|", 0.5)
            heights = [lane] * len(each.places)
            axes.scatter(each.places, heights, 22, "0.1", marker=marker, lw=width, zorder=3)
            names[lane] = f"“{drawable(wording(r), 26)}”: {r.figure}, {r.width:,}"
    axes.hlines(0, 0, 1, color="0.1", linewidth=0.6)
    axes.set_yticks(list(names), list(names.values()), parse_math=False)
    axes.tick_params(axis="y", length=0)
    title, ticks = ticks_of(tokens, 85)
    axes.set_xticks(
        [at / len(tokens) for at, _ in ticks], [name for _, name in ticks], parse_math=False
    )
    axes.set(xlim=(-0.008, 1.008), ylim=(-_LANE * (len(names) + 0.7), 1.03))
    axes.spines["left"].set_visible(False)
    axes.set_xlabel(title, fontsize=9)
    title = f"{drawable(text.title, 36)}: {'what returns, and where' if drawn else 'no returns'}"
    axes.set_title(title, loc="left", fontsize=10, parse_math=False)
    return figure


def returns_html(found: RepetitionFindings, links: bool = False) -> Markup:
    """The map for a page. It needs no script: a return that has the focus shows its concordance."""
    text, tokens, drawn = found.text, tokenize(found.text), returns_of(found)
    tallest = _tallest(drawn)

    def path(each: Return) -> str:
        return " ".join(
            f"M{a * _WIDTH:.1f} {_HEIGHT} A{max((b - a) * _WIDTH, 2) / 2:.1f} "
            f"{height / tallest * (_HEIGHT - 4):.0f} 0 0 1 {max(b * _WIDTH, a * _WIDTH + 2):.1f} "
            f"{_HEIGHT}"
            for a, b, height in each.arcs
        )

    def table(each: Return) -> Markup:
        spans = repeated_stretches(each.repetition)
        entries = concordance_lines(text, spans[:_MOST_MEMBERS])
        shown = {"entries": entries, "more": len(spans) - len(entries), "rank": each.rank}
        return Markup(render("concordance.html", text=text, links=links, **shown))

    ticks = [(round(at / len(tokens) * _WIDTH), name) for at, name in ticks_of(tokens, 64)[1]]
    values = {"path": path, "table": table, "ticks": ticks, "links": links, "total": len(found)}
    return Markup(render("returns.html", text=text, drawn=drawn, **values))
