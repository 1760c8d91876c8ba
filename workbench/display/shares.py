"""Who speaks along a text, as a figure for print that is true at any length."""

from collections.abc import Mapping

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray

from workbench.display.phrases import drawable
from workbench.display.plots import draw_axis, new_figure
from workbench.text.tokens import Tokens

_STRETCHES, _HEIGHT = 400, 0.85


def shares_figure(tokens: Tokens, lanes: Mapping[str, NDArray[np.bool_]]) -> Figure:
    """A lane for each voice, which is filled as high as its share of each stretch of tokens."""
    edges = np.unique(np.linspace(0, len(tokens), _STRETCHES + 1).astype(int))
    axes = (figure := new_figure(height=1.3 + 0.28 * len(lanes))).add_subplot()
    for row, is_own in enumerate(lanes.values()):
        shares = np.add.reduceat(is_own, edges[:-1], dtype=float) / np.diff(edges)
        floor = row + _HEIGHT / 2
        axes.axhline(floor, color="0.8", linewidth=0.5, zorder=0)
        axes.stairs(floor - _HEIGHT * shares, edges, baseline=floor, fill=True, color="0.2", lw=0)
    draw_axis(axes, tokens, "")
    axes.set_yticks(range(len(lanes)), [drawable(name, 28) for name in lanes], parse_math=False)
    axes.set_ylim(len(lanes) - 0.4, -0.6)
    figure.supxlabel("A lane is full where that voice has every word.", fontsize=8)
    title = f"{drawable(tokens.text.title, 60)}: who speaks"
    axes.set_title(title, loc="left", fontsize=10, parse_math=False)
    return figure
