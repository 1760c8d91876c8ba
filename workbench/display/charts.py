"""The chart of a corpus's rates, in greyscale."""

from math import ceil

import pandas as pd
from matplotlib.figure import Figure

from workbench.display.phrases import drawable
from workbench.display.plots import new_figure, plain

_MOST_GROUPS, _PANELS_ACROSS = 60, 3


def rates_chart(rates: pd.DataFrame, by: str) -> Figure:
    """A panel for each "measure", with a dot at each group's "rate" and a line for its interval."""
    groups, measures = list(rates[by].unique())[:_MOST_GROUPS], list(rates["measure"].unique())
    labels = [drawable(str(group), 44) for group in groups]
    across = min(_PANELS_ACROSS, len(measures))
    down = ceil(len(measures) / across)
    figure = new_figure(height=(0.9 + 0.17 * len(groups)) * down)
    grid = figure.subplots(down, across, squeeze=False, sharey=True).ravel()
    for axes, measure in zip(grid, measures, strict=False):
        own = rates[(rates["measure"] == measure) & rates[by].isin(groups)]
        places = [groups.index(group) for group in own[by]]
        plain(axes).set_title(drawable(measure, 44), loc="left", fontsize=9, parse_math=False)
        axes.hlines(places, own["low"], own["high"], color="0.45", linewidth=1)
        axes.plot(own["rate"], places, "o", color="0.1", markersize=3.5)
        axes.set_yticks(range(len(groups)), labels, parse_math=False)
        axes.set_ylim(len(groups) - 0.4, -0.6)
        axes.set_xlabel("in 1,000 words", fontsize=8)
        axes.grid(axis="y", color="0.93")
    for axes in grid[len(measures) :]:
        axes.set_visible(False)
    if (count := rates[by].nunique()) > _MOST_GROUPS:
        figure.suptitle(f"The first {_MOST_GROUPS} of {count:,}", fontsize=9)
    return figure
