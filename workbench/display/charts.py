"""Charts of tables, in greyscale."""

from collections.abc import Iterable, Mapping
from itertools import cycle

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from workbench.display.figures import new_figure, plain
from workbench.display.phrases import shortened

_MOST_ROWS = 60
_STROKES = ("-", "--", ":", "-.", (0, (5, 1, 1, 1, 1, 1)), (0, (8, 3)))
_GREYS = ("0.1", "0.6", "0.85", "0.35")


def panels(
    titles: Iterable[str], height: float = 2.6, across: int = 3, **shared: bool
) -> tuple[Figure, list[Axes]]:
    """A figure with one titled panel for each of some names."""
    names = list(titles)
    across = min(across, len(names))
    down = -(-len(names) // across)
    figure = new_figure(height=height * down)
    grid = figure.subplots(down, across, squeeze=False, **shared).ravel().tolist()  # type: ignore[call-overload]
    for axes, name in zip(grid, names, strict=False):
        plain(axes).set_title(name, loc="left", fontsize=9, parse_math=False)
    for axes in grid[len(names) :]:
        axes.set_visible(False)
    return figure, grid[: len(names)]


def interval_chart(
    table: pd.DataFrame, row: str, panel: str, value: str, label: str = ""
) -> Figure:
    """A dot for each row, with a line from "low" to "high" and a cross at any "paper" value."""
    names = list(dict.fromkeys(table[row]))[:_MOST_ROWS]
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
        axes.set_yticks(range(len(names)), [shortened(str(n), 44) for n in names], parse_math=False)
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


def draw_bars(axes: Axes, table: pd.DataFrame, label: str, log: bool = False) -> None:
    """A bar for each cell, grouped by row."""
    width = 0.8 / len(table.columns)
    for number, (name, grey) in enumerate(zip(table.columns, cycle(_GREYS), strict=False)):
        places = np.arange(len(table)) + width * (number + 0.5) - 0.4
        axes.bar(
            places, table[name], width, color=grey, edgecolor="0.1", lw=0.4, log=log, label=name
        )
    names = [str(name) for name in table.index]
    is_crowded = sum(map(len, names)) > 28
    turned = {"rotation": 45, "ha": "right"} if is_crowded else {}
    axes.set_xticks(range(len(table)), names, parse_math=False, **turned)  # type: ignore[arg-type]
    axes.set_ylabel(label, fontsize=8)
    if len(table.columns) > 1:
        axes.legend(fontsize=7, frameon=False)


def draw_lines(
    axes: Axes, lines: Mapping[str, tuple[Iterable[float], Iterable[float]]], x: str, y: str
) -> None:
    """Some lines, each with a stroke of its own."""
    for (name, (across, up)), stroke in zip(lines.items(), cycle(_STROKES), strict=False):
        axes.plot(list(across), list(up), color="0.1", linewidth=1, linestyle=stroke, label=name)
    axes.set_xlabel(x, fontsize=8)
    axes.set_ylabel(y, fontsize=8)
    axes.legend(fontsize=7, frameon=False)
