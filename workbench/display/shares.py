"""Each voice's share along a text, as figures for print that are true at any length."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter
from numpy.typing import NDArray

from workbench.display.phrases import drawable
from workbench.display.plots import draw_axis, new_figure, plain
from workbench.text.tokens import Tokens

if TYPE_CHECKING:
    import pandas as pd

_STRETCHES, _HEIGHT, _MOST_PANELS, _MOST_TICKS = 400, 0.85, 6, 30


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


def _panels(shares: "pd.DataFrame") -> list[tuple[str, "pd.Series[float]"]]:
    """The columns by name. If there are many, the last are summed."""
    panels = [(str(name), own) for name, own in shares.items()]
    if (others := len(panels) - _MOST_PANELS) > 1:
        panels[_MOST_PANELS:] = [("the rest", shares.iloc[:, -others:].sum(axis=1))]
    return panels


def free_indirect_figure(title: str, shares: "pd.DataFrame", likely: "pd.DataFrame") -> Figure:
    """A panel of bars for each column of shares by part, on one scale. The likely part is solid."""
    panels = _panels(shares)
    figure = new_figure(height=1.75 + 0.62 * len(panels))
    grid = figure.subplots(len(panels), squeeze=False, sharex=True, sharey=True).ravel()
    for axes, (name, own), (_, solid) in zip(grid, panels, _panels(likely), strict=True):
        pale = plain(axes).bar(range(len(own)), own, color="0.75", lw=0)
        dark = axes.bar(range(len(own)), solid, color="0.15", lw=0)
        label = drawable(name, 28)
        axes.set_ylabel(label, rotation=0, ha="right", va="center", size=9, parse_math=False)
        axes.set_axisbelow(True)
        axes.grid(axis="y", color="0.9")
    key = ["A chance of a half or more, or marked by the reader", "A chance under a half"]
    bars = [dark[0], pale[0]]
    figure.legend(bars, key, loc="outside lower center", ncols=2, frameon=False, fontsize=8)
    axes.yaxis.set_major_locator(MaxNLocator(2, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.set(xlim=(-0.6, len(shares) - 0.4), ylim=(0, max(0.02, *panels[0][1].fillna(0) * 1.05)))
    ticks = range(0, len(shares), -(-len(shares) // _MOST_TICKS))
    names = [drawable(shares.index[at], 26) for at in ticks]
    axes.set_xticks(ticks, names, rotation=40, ha="right", rotation_mode="anchor", parse_math=False)
    title = f"{drawable(title, 50)}: free indirect discourse, as a share of the narration's words"
    grid[0].set_title(title, loc="left", fontsize=10, parse_math=False)
    return figure
