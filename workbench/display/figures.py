"""Figures for print. They use no colour, so they are the same in greyscale."""

from collections.abc import Iterable, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from workbench.display.axis import line_ticks, thinned
from workbench.display.phrases import shortened
from workbench.display.saving import figure_bytes
from workbench.features.measure import Floats
from workbench.repetition.intent import salient_passages
from workbench.repetition.search import Repetition
from workbench.text.tokens import Tokens
from workbench.voices.segmentation import Segmentation

_MOST_POINTS, _MOST_PEAKS, _MOST_LABELS, _MOST_SECTIONS = 4_000, 200, 10, 16


class ShownFigure(Figure):
    """A figure that a notebook shows without pyplot."""

    def _repr_png_(self) -> bytes:
        return figure_bytes(self, "png", dpi=100)


def new_figure(width: float = 9, height: float = 2.9) -> ShownFigure:
    """An empty figure."""
    return ShownFigure(figsize=(width, height), layout="constrained", facecolor="white")


def plain(axes: Axes) -> Axes:
    """Axes with only two spines."""
    axes.spines[["top", "right"]].set_visible(False)
    axes.tick_params(labelsize=8)
    return axes


def draw_curve(axes: Axes, tokens: Tokens, curve: Floats, label: str) -> None:
    """A curve over the text's lines, with a dotted rule where each section begins."""
    text = tokens.text
    positions, heights = thinned(curve, _MOST_POINTS)
    heights = np.where(np.isnan(curve[positions.astype(int)]), np.nan, heights)
    plain(axes).fill_between(positions, heights, color="0.88", linewidth=0)
    axes.plot(positions, heights, color="0.1", linewidth=0.9)
    if len(text.sections) <= _MOST_SECTIONS:
        for section in text.sections[1:]:
            at = float(np.searchsorted(tokens.starts, section.start))
            axes.axvline(at, color="0.4", linewidth=0.7, linestyle=":")
    ticks = line_ticks(tokens)
    axes.set_xticks([token for token, _ in ticks], [str(number) for _, number in ticks])
    axes.set(xlim=(0, len(tokens)), ylim=(0, 1.18 * (np.nanmax(heights, initial=0) or 1)))
    axes.set_xlabel(text.line_noun.title(), fontsize=9)
    axes.set_ylabel(label, fontsize=9)


def _label(axes: Axes, length: int, labels: Iterable[tuple[int, float, str]]) -> None:
    """Write as many of the labels, in their order, as have room."""
    taken: list[tuple[float, float]] = []
    for token, height, words in labels:
        half = 0.0042 * len(words) + 0.004
        middle = min(max(token / length, half), 1 - half)
        if len(taken) < _MOST_LABELS and all(abs(middle - m) > half + h for m, h in taken):
            taken.append((middle, half))
            axes.annotate(
                words,
                (middle * length, height),
                xytext=(0, 5),
                textcoords="offset points",
                ha="center",
                fontsize=8,
                parse_math=False,
            )


def _titled(tokens: Tokens, subject: str) -> tuple[Figure, Axes]:
    figure = new_figure()
    axes = figure.add_subplot()
    title = f"{shortened(tokens.text.title, 60)}: {subject}"
    axes.set_title(title, loc="left", fontsize=10, parse_math=False)
    return figure, axes


def voices_figure(found: Segmentation) -> Figure:
    """The change curve, with a dot on each switch and the line of each of the strongest."""
    figure, axes = _titled(found.tokens, "where the voice changes")
    draw_curve(axes, found.tokens, found.curve, f"Change of style (window {found.window})")
    ranked = sorted(found.switches, key=lambda switch: switch.rank)[:_MOST_PEAKS]
    peaks = [switch.peak for switch in ranked]
    axes.plot(peaks, found.curve[peaks], "o", color="0.1", markersize=3)
    labels = ((s.peak, float(found.curve[s.peak]), str(s.printed_line)) for s in ranked)
    _label(axes, len(found.tokens), labels)
    return figure


def intent_figure(tokens: Tokens, figures: Sequence[Repetition], curve: Floats) -> Figure:
    """The curve of intent, with the repeated words of the most salient passages."""
    figure, axes = _titled(tokens, "where designed repetition gathers")
    draw_curve(axes, tokens, curve, "Echoes per 1,000 words")
    labels = []
    for passage in salient_passages(tokens, figures, curve)[: 2 * _MOST_LABELS]:
        chief = max(passage.repetitions, key=lambda r: r.designed * r.width)
        labels.append((passage.peak, passage.salience, f"“{shortened(chief.words, 18)}”"))
    _label(axes, len(tokens), labels)
    return figure
