"""How instances spread over each attribute, in all and by class."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from numpy.polynomial.polynomial import polyfit, polyval
from scipy.optimize import curve_fit

from workbench.display.charts import draw_bars, draw_lines, panels
from workbench.features.measure import Floats
from workbench.repetition.attributes import CATEGORIES

_LENGTHS = [0, 5, 10, 15, 20, 30, 40, np.inf]
_LONGEST_FITTED = 25


def _capped(values: "pd.Series[float]", least: int, most: int) -> "pd.Series[str]":
    names = [*map(str, range(least, most)), f"{most}+"]
    return pd.cut(values, [*range(least, most + 1), np.inf], right=False, labels=names)


def binned(table: pd.DataFrame) -> dict[str, "pd.Series[str]"]:
    """Each instance's bin, for each attribute."""
    lengths = ["1–4", "5–9", "10–14", "15–19", "20–29", "30–39", "40+"]
    return {
        "n-gram": _capped(table["ngram"], 1, 9),
        "width": _capped(table["width"], 2, 7),
        "median gap": _capped(table["gap_median"], 0, 7),
        "median length": pd.cut(table["length_median"], _LENGTHS, right=False, labels=lengths),
        "keyword": table["category"].astype(pd.CategoricalDtype(list(CATEGORIES))),
    }


def counts_by(table: pd.DataFrame, weights: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """For each attribute, the sums of some columns of weights in each bin."""
    return {
        name: weights.groupby(bins, observed=False).sum() for name, bins in binned(table).items()
    }


def class_weights(sample: pd.DataFrame) -> pd.DataFrame:
    """Weights under which each class sums to 100."""
    both = pd.DataFrame({"intentional": sample["meant"], "accidental": 1 - sample["meant"]})
    weighted = both.mul(sample["weight"], axis=0)
    return 100 * weighted / weighted.sum()


def stacked(counts: dict[str, pd.DataFrame]) -> pd.DataFrame:
    """Those tables as one."""
    parts = {name: part.set_axis(part.index.astype(str)) for name, part in counts.items()}
    return pd.concat(parts, names=["attribute", "value"]).reset_index()


def bar_figure(counts: dict[str, pd.DataFrame], label: str, log: bool = False) -> Figure:
    """A panel of bars for each attribute."""
    figure, grid = panels(counts)
    for axes, table in zip(grid, counts.values(), strict=True):
        draw_bars(axes, table, label, log)
    return figure


def length_fits(sample: pd.DataFrame) -> tuple[pd.DataFrame, Figure]:
    """The thesis's two curves through each class's lengths, and where the classes cross."""
    lengths, fine = np.arange(1, _LONGEST_FITTED + 1), np.arange(10, 10 * _LONGEST_FITTED + 1) / 10
    shares = (
        class_weights(sample)
        .groupby(sample["length_median"].round())
        .sum()
        .reindex(lengths, fill_value=0)
    )
    figure, grid = panels(["Cubic (equation 5.1)", "Bell, exp(ax² + bx) (equation 5.2)"])
    rows = []
    for axes, form, theirs in zip(grid, ("cubic", "bell"), (10, 8), strict=True):
        curves, terms = {}, {}
        for name, marker in zip(shares, "ox", strict=True):
            if form == "cubic":
                terms[name] = polyfit(lengths, shares[name], 3)
                curves[name] = polyval(fine, terms[name])
            else:
                terms[name] = curve_fit(_bell, lengths, shares[name], (-0.02, 0.3))[0]
                curves[name] = _bell(fine, *terms[name])
            axes.plot(lengths, shares[name], marker, color="0.45", markersize=3)
        above = curves["intentional"] > curves["accidental"]
        crossing = next(iter(fine[1:][above[:-1] & ~above[1:]]), np.nan)
        draw_lines(
            axes,
            {str(name): (fine, curve) for name, curve in curves.items()},
            "Median length",
            "% of the class",
        )
        fitted = {name: ", ".join(f"{term:.3g}" for term in own) for name, own in terms.items()}
        rows.append({"curve": form, **fitted, "crossing": float(crossing), "thesis": theirs})
    return pd.DataFrame(rows), figure


def _bell(length: Floats, a: float, b: float) -> Floats:
    heights: Floats = np.exp(a * length**2 + b * length)
    return heights
