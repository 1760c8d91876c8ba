"""The figure of two sides compared, in greyscale."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from workbench.display.phrases import drawable
from workbench.display.plots import new_figure, plain
from workbench.metrics import Estimate


def contrast_figure(
    names: Sequence[str], leading: Sequence[pd.DataFrame], rates: Sequence[Estimate]
) -> Figure:
    """The log ratios of each side's words, and under them the two rates of repetition."""
    names, words = [drawable(name, 36) for name in names], pd.concat([leading[0], leading[1][::-1]])
    figure = new_figure(7, 2.5 + 0.17 * len(words))
    upper, lower = map(plain, figure.subplots(2, height_ratios=[len(words) + 2, 3]))
    edge = 1.5 + np.max(words["log_ratio"].abs().to_numpy(), initial=1)
    rows, (low, high) = np.arange(len(words)), words[["low", "high"]].clip(-edge, edge).T.to_numpy()
    upper.axvline(0, color="0.6", linewidth=0.7)
    upper.hlines(rows, low, high, color="0.45", linewidth=1)
    fills = ["0.1" if is_key else "white" for is_key in words["key"]]
    upper.scatter(words["log_ratio"], rows, 18, fills, edgecolors="0.1", zorder=3)
    upper.set_yticks(rows, [drawable(word, 24) for word in words["word"]], parse_math=False)
    # The first side is on the left, as it is in the tables.
    upper.set(xlim=(edge, -edge), ylim=(len(words) + 0.01, -1))
    upper.set_title(f"← {names[0]}", loc="left", fontsize=9, parse_math=False)
    upper.set_title(f"{names[1]} →", loc="right", fontsize=9, parse_math=False)
    hollow = "" if words["key"].all() else "; a hollow dot is no key word"
    label = f"Log ratio, with its 95% interval{hollow}" if len(words) else "No key words"
    upper.set_xlabel(label, fontsize=8)
    values, low, high = np.transpose(rates)
    lower.hlines([0, 1], low, high, color="0.45", linewidth=1)
    lower.plot(values, [0, 1], "o", color="0.1", markersize=4, clip_on=False)
    lower.set_yticks([0, 1], names, parse_math=False)
    lower.set(xlim=(0, None), ylim=(1.7, -0.7))
    lower.set_xlabel("Designed echoes in 1,000 words, with the 95% interval", fontsize=8)
    return figure
