"""The matrix of how like each passage is to each other, in greyscale."""

import numpy as np
from matplotlib.figure import Figure

from workbench.arrays import numbered
from workbench.display.phrases import drawable
from workbench.display.plots import new_figure
from workbench.text.segments import UNNAMED, Segment, tiled
from workbench.voices.linking.likeness import Passages
from workbench.voices.segmentation import Segmentation

_MOST_ROWS, _MOST_LABELS = 150, 80


def _pooled(found: Segmentation) -> list[Segment]:
    """Too many segments to draw, joined into stretches of about one length."""
    starts, length = np.array([each.start for each in found.segments]), len(found.text.string)
    firsts = np.unique(starts * _MOST_LABELS // length, return_index=True)[1]
    return tiled([Segment(start, 0) for start in starts[firsts].tolist()], length)


def likeness_figure(found: Segmentation) -> Figure:
    """A row and a column for each passage. Below the diagonal, a dot marks a pair in one voice."""
    text, is_pooled = found.text, len(found.segments) > _MOST_ROWS
    passages = Passages(found.tokens, _pooled(found) if is_pooled else found.segments)
    segments, count = passages.segments, len(passages.segments)
    side = float(np.clip(3 + 0.09 * count, 4.5, 9))
    figure = new_figure(side + 0.8, side + 0.3)
    axes, matrix = figure.add_subplot(), passages.matrix()
    np.fill_diagonal(matrix, np.nan)
    cells = axes.imshow(matrix, cmap="Greys", vmin=0.5, vmax=1, interpolation="none", aspect="auto")
    axes.plot([-0.5, count - 0.5], [-0.5, count - 0.5], color="0.1", linewidth=0.5)

    voices = numbered(
        at if s.voice in (None, UNNAMED) else s.voice for at, s in enumerate(segments)
    )
    rows, columns = np.nonzero(np.tril(voices[:, None] == voices, -1))
    if len(rows):
        [dots] = axes.plot(columns, rows, "o", label="a pair that is shown in one voice")
        dots.set(mfc="white", mec="0.1", mew=0.5, ms=min(4, 26 * side / count))
        figure.legend(loc="outside lower right", fontsize=7, frameon=False)

    ticks = range(0, count, 3 if is_pooled else -(-count // _MOST_LABELS))
    firsts = found.tokens.starts[found.tokens.starts.searchsorted([s.start for s in segments])]
    places = [drawable(text.cite(int(firsts[at])), 30) for at in ticks]
    names = [
        drawable(segments[at].voice or "", 16) * (segments[at].voice != UNNAMED) for at in ticks
    ]
    axes.set_xticks(ticks, places, rotation=90, parse_math=False)
    axes.set_yticks(ticks, [*map("  ".join, zip(names, places, strict=True))], parse_math=False)
    axes.tick_params(labelsize=8 if count <= 40 else 6, length=2)
    row = "stretch of passages" if is_pooled else "passage"
    axes.set_xlabel(f"Each {row}, by its first {text.line_noun}", fontsize=9)
    scale = figure.colorbar(cells, ax=axes, shrink=0.5, aspect=25, extend="min", pad=0.02)
    scale.set_label("Likeness", fontsize=9)
    scale.ax.tick_params(labelsize=8)
    title = f"{drawable(text.title, int(5 * side))}: which passages are alike"
    axes.set_title(title, loc="left", fontsize=10, parse_math=False)
    return figure
