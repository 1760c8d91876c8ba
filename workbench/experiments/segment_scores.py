"""Tables of WindowDiff, Pk and BD. A sample holds the three for each text, or part of a text."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from workbench.display.charts import interval_chart
from workbench.evaluation.baselines import even_breaks, random_breaks, random_feature_breaks
from workbench.evaluation.cases import Case
from workbench.evaluation.intervals import mean_interval
from workbench.experiments.article import Estimate, columns_of
from workbench.features.measure import Floats, Measure
from workbench.voices.curve import change_curve
from workbench.voices.peaks import find_peaks

METRICS = ("WD", "Pk", "BD")
Published = Mapping[str, Sequence[float]]


def curve_breaks(
    measures: Sequence[Measure],
    length: int,
    window: int,
    distance: str = "city-block",
    spacing: int = 0,
) -> list[int]:
    """The peaks of the paper's curve."""
    curve = change_curve((m.over_windows(window) for m in measures), length, window, distance)
    return [int(peak) for peak in find_peaks(curve, spacing or max(1, window // 2))]


def baseline_runs(case: Case, window: int, seeds: range) -> dict[str, list[list[int]]]:
    """The paper's three baselines, with a run for each seed where chance has a part."""
    length, count = case.length, len(case.breaks)
    return {
        "Random breaks": [random_breaks(length, count, seed) for seed in seeds],
        "Even spread": [even_breaks(length, count)],
        "Random feature": [random_feature_breaks(length, window, seed) for seed in seeds],
    }


def estimate(values: Floats) -> Estimate:
    """The mean of a sample, without the values that are undefined."""
    return Estimate(*mean_interval(values[~np.isnan(values)]))


def gain(worse: Floats, better: Floats) -> Estimate:
    """How much lower one sample's WindowDiff is than another's, on the same texts."""
    return estimate(worse[:, 0] - better[:, 0])


def score_table(samples: Mapping[str, Floats], paper: Published | None = None) -> pd.DataFrame:
    """A row for each configuration, with the paper's figures where there are any."""
    rows = []
    for name, sample in samples.items():
        row: dict[str, object] = {"configuration": name}
        for column, metric in enumerate(METRICS):
            row |= columns_of(metric, estimate(sample[:, column]))
            if paper is not None:
                row[f"paper_{metric}"] = paper[name][column] if name in paper else np.nan
        rows.append(row)
    return pd.DataFrame(rows)


def score_chart(table: pd.DataFrame) -> Figure:
    """That table as dots and intervals."""
    parts = [
        table.assign(
            metric=m,
            value=table[m],
            low=table[f"{m}_low"],
            high=table[f"{m}_high"],
            paper=table.get(f"paper_{m}", np.nan),
        )
        for m in METRICS
    ]
    return interval_chart(pd.concat(parts), "configuration", "metric", "value", "lower is better")
