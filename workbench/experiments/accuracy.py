"""Accuracy by class and ROC curves, as Weka reports them in the thesis."""

import zlib
from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from numpy.typing import NDArray
from sklearn.metrics import roc_curve

from workbench.display.charts import draw_lines, panels
from workbench.evaluation.intervals import bootstrap
from workbench.evaluation.judging import precision_recall_f1
from workbench.experiments.article import Estimate, columns_of
from workbench.features.measure import Floats, Integers

FOLDS = 5
Fit = Callable[[pd.DataFrame, pd.DataFrame], Floats]


def held_out_scores(table: pd.DataFrame, fit: Fit, seed: int) -> Floats:
    """Each row's score from ``fit(training, testing)``, which sees nothing of the row's section."""
    folds = (
        table["section"].map(lambda name: zlib.crc32(f"{seed} {name}".encode()) % FOLDS).to_numpy()
    )
    scores = np.zeros(len(table))
    for fold in np.unique(folds):
        scores[folds == fold] = fit(table[folds != fold], table[folds == fold])
    return scores


class Trial(NamedTuple):
    """Some instances: the truth, a classifier's scores, and each one's weight and section."""

    truth: NDArray[np.bool_]
    scores: Floats
    weights: Floats
    sections: list[str]

    def _estimate(self, statistic: Callable[[Integers], float]) -> Estimate:
        return Estimate(statistic(np.arange(len(self.truth))), *bootstrap(statistic, self.sections))

    def roc_area(self) -> Estimate:
        """The chance that an intentional instance scores above an accidental one."""
        levels = np.unique(self.scores.round(9), return_inverse=True)[1]

        def area(rows: Integers) -> float:
            yes, no = (
                np.bincount(levels[rows], (self.weights * side)[rows])
                for side in (self.truth, ~self.truth)
            )
            pairs = yes.sum() * no.sum()
            return float(yes @ (no.cumsum() - no / 2) / pairs) if pairs else np.nan

        return self._estimate(area)

    def f_measure(self) -> Estimate:
        """Of the intentional class."""
        called = self.scores >= 0.5
        return self._estimate(
            lambda r: precision_recall_f1(self.truth[r], called[r], self.weights[r])[2]
        )

    def by_class(self) -> list[dict[str, object]]:
        """A row for "yes", for "no" and for their weighted mean. The TP rate is the recall."""
        called, names = self.scores >= 0.5, ("precision", "recall", "F", "FP_rate")
        yes = precision_recall_f1(self.truth, called, self.weights)
        no = precision_recall_f1(~self.truth, ~called, self.weights)
        both, share = (
            np.array([[*yes, 1 - no[1]], [*no, 1 - yes[1]]]),
            np.average(self.truth, weights=self.weights),
        )
        rows = zip(
            ("yes", "no", "mean"), (*both, [share, 1 - share] @ np.nan_to_num(both)), strict=True
        )
        return [{"class": name, **dict(zip(names, row, strict=True))} for name, row in rows]

    def summary(self, paper: tuple[float, float] | None = None) -> dict[str, object]:
        """The intentional class in one row, beside the thesis's F and ROC area."""
        yes, (their_f, their_area) = self.by_class()[0], paper or (np.nan, np.nan)
        return {
            "yes": int(self.truth.sum()),
            "no": int((~self.truth).sum()),
            **{name: yes[name] for name in ("precision", "recall", "FP_rate")},
            **columns_of("F", self.f_measure()),
            "thesis_F": their_f,
            **columns_of("ROC_area", self.roc_area()),
            "thesis_ROC": their_area,
        }


def trial_of(
    rows: pd.DataFrame, truth: "pd.Series[bool]", scores: Floats, weighted: bool = False
) -> Trial:
    """A trial of some rows of a table of instances."""
    weights = rows["weight"].to_numpy() if weighted else np.ones(len(rows))
    return Trial(truth.to_numpy(bool), np.asarray(scores), weights, rows["section"].tolist())


def class_table(trials: Mapping[str, Trial]) -> pd.DataFrame:
    """Every trial's accuracy by class."""
    return pd.DataFrame(
        [{"set_up": name, **row} for name, t in trials.items() for row in t.by_class()]
    )


def roc_figure(groups: Mapping[str, Mapping[str, Trial]]) -> Figure:
    """A panel of ROC curves for each group of trials."""
    figure, grid = panels(groups, 3.1, across=2 if len(groups) != 3 else 3)
    for axes, trials in zip(grid, groups.values(), strict=True):
        curves = {
            name: roc_curve(trial.truth, trial.scores, sample_weight=trial.weights)[:2]
            for name, trial in trials.items()
            if 0 < trial.truth.sum() < len(trial.truth)
        }
        axes.plot([0, 1], [0, 1], color="0.8", linewidth=0.6)
        draw_lines(axes, curves, "False positive rate", "True positive rate")
    return figure
