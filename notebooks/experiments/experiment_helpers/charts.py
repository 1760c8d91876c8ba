"""Charts of tables, in greyscale."""

from collections.abc import Iterable, Mapping
from math import ceil

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

_MOST_ROWS = 60
_STROKES = ("-", "--", ":", "-.", (0, (5, 1, 1, 1, 1, 1)), (0, (8, 3)))


def panels(
    titles: Iterable[str], height: float = 2.6, across: int = 3, **shared: bool
) -> tuple[Figure, list[Axes]]:
    """A figure with one titled panel for each of some names."""
    names = list(titles)
    across = min(across, len(names))
    down = ceil(len(names) / across)
    figure = Figure(figsize=(9, height * down), layout="constrained", facecolor="white")
    grid = figure.subplots(down, across, squeeze=False, **shared).ravel().tolist()
    for axes, name in zip(grid, names, strict=False):
        axes.spines[["top", "right"]].set_visible(False)
        axes.tick_params(labelsize=8)
        axes.set_title(name, loc="left", fontsize=9, parse_math=False)
        axes.set_prop_cycle(color=["0.1"] * len(_STROKES), linestyle=_STROKES)
    for axes in grid[len(names) :]:
        axes.set_visible(False)
    return figure, grid[: len(names)]


def interval_chart(
    table: pd.DataFrame, row: str, panel: str, value: str, label: str = ""
) -> Figure:
    """A dot for each row, with a line from "low" to "high" and a cross at any "paper" value.

    Those columns may also be named for the value, as in "rate_low".
    """
    table = table.rename(columns={f"{value}_low": "low", f"{value}_high": "high"})
    names = list(dict.fromkeys(table[row]))[:_MOST_ROWS]
    labels = [name if len(name) <= 44 else f"{name[:43]}…" for name in map(str, names)]
    titles = list(dict.fromkeys(table[panel]))
    figure, grid = panels(titles, 0.9 + 0.17 * len(names), sharey=True)
    for axes, title in zip(grid, titles, strict=True):
        part = table[(table[panel] == title) & table[row].isin(names)]
        places = [names.index(name) for name in part[row]]
        axes.hlines(places, part["low"], part["high"], color="0.45", linewidth=1)
        axes.plot(
            part[value], places, "o", color="0.1", markersize=3.5, label="ours, with 95% interval"
        )
        if "paper" in part and part["paper"].notna().any():
            axes.plot(part["paper"], places, "x", color="0.1", markersize=4.5, label="the paper")
        axes.set_yticks(range(len(names)), labels, parse_math=False)
        axes.set_ylim(len(names) - 0.4, -0.6)
        axes.set_xlabel(label, fontsize=8)
        axes.grid(axis="y", color="0.93")
    if len(grid[0].get_lines()) > 1:
        figure.legend(
            handles=list(grid[0].get_lines()),
            loc="outside lower right",
            ncols=2,
            fontsize=8,
            frameon=False,
        )
    if (count := table[row].nunique()) > _MOST_ROWS:
        figure.suptitle(f"The first {_MOST_ROWS} of {count:,}", fontsize=9)
    return figure


def bar_chart(tables: Mapping[str, pd.DataFrame], label: str, log: bool = False) -> Figure:
    """A panel for each table, with a bar for each cell."""
    figure, grid = panels(tables)
    for axes, table in zip(grid, tables.values(), strict=True):
        table.plot.bar(ax=axes, color=["0.1", "0.6", "0.85"], width=0.8, logy=log, legend=False)
        axes.set(xlabel="", ylabel=label)
        axes.tick_params("x", rotation=90 * (sum(len(str(name)) for name in table.index) > 20))
        if len(table.columns) > 1:
            axes.legend(fontsize=7, frameon=False)
    return figure
