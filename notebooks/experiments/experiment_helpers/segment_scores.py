"""Tables of WindowDiff, Pk and BD. A sample holds the three for each text, or stretch of a text."""

from collections.abc import Mapping
from math import nan

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from workbench.metrics import Estimate

from .charts import interval_chart
from .estimates import mean_estimate

METRICS = ("WD", "Pk", "BD")


def gain(worse: np.ndarray, better: np.ndarray) -> Estimate:
    """How much lower one sample's WindowDiff is than another's, on the same texts."""
    return mean_estimate(worse[:, 0] - better[:, 0])


def score_table(
    samples: Mapping[str, np.ndarray], paper: Mapping[str, Mapping[str, float]] | None = None
) -> pd.DataFrame:
    """A row for each configuration, with the paper's figures where there are any."""
    rows = []
    for name, sample in samples.items():
        row: dict[str, object] = {"configuration": name}
        for metric, values in zip(METRICS, sample.T, strict=True):
            error = mean_estimate(values)
            row |= error._replace(low=np.maximum(error.low, 0)).columns(metric)
            if paper is not None:
                row[f"paper_{metric}"] = paper[name][metric] if name in paper else nan
        rows.append(row)
    return pd.DataFrame(rows)


def score_chart(table: pd.DataFrame) -> Figure:
    """What ``score_table`` gave, as dots and intervals."""
    parts = [
        table.assign(metric=m).rename(
            columns={m: "value", f"{m}_low": "low", f"{m}_high": "high", f"paper_{m}": "paper"}
        )
        for m in METRICS
    ]
    return interval_chart(pd.concat(parts), "configuration", "metric", "value", "lower is better")
