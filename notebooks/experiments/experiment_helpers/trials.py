"""Accuracy by class and ROC curves, as Weka reports them in the thesis."""

from collections.abc import Callable, Mapping, Sequence
from math import nan

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from numpy.typing import ArrayLike
from sklearn.metrics import precision_recall_fscore_support, roc_curve

from workbench.metrics import Estimate, bootstrap

from .charts import panels


class Trial:
    """A classifier's scores for some rows of a table of instances, beside the truth.

    ``by`` is the column that names a row's document, which an interval draws whole.
    """

    def __init__(
        self,
        rows: pd.DataFrame,
        truth: ArrayLike,
        scores: ArrayLike,
        weighted: bool = False,
        by: str = "section",
    ) -> None:
        self.truth, self.scores = np.asarray(truth, bool), np.asarray(scores, float).round(9)
        self.called, self.sections = self.scores >= 0.5, rows[by].tolist()
        self.weights = rows["weight"].to_numpy() if weighted else np.ones(len(rows))
        self._ranks = np.unique(self.scores, return_inverse=True)[1]

    # scikit-learn's measures are too slow for 1,000 draws.
    def roc_area(self, rows: np.ndarray) -> float:
        """Among some rows, the chance that an intentional one scores above an accidental one."""
        ranks, weights, truth = self._ranks[rows], self.weights[rows], self.truth[rows]
        yes, no = np.bincount(ranks, weights * truth), np.bincount(ranks, weights * ~truth)
        pairs = yes.sum() * no.sum()
        return float(yes @ (no.cumsum() - no / 2) / pairs) if pairs else nan

    def recall(self, rows: np.ndarray) -> float:
        """The share of the intentional instances in some rows that it finds."""
        true = (self.weights * self.truth)[rows]
        return float(true[self.called[rows]].sum() / true.sum())

    def f_measure(self, rows: np.ndarray) -> float:
        """F of the intentional class in some rows."""
        true, calls = (self.weights * self.truth)[rows], self.called[rows]
        return float(2 * true[calls].sum() / (true.sum() + self.weights[rows][calls].sum()))

    def by_class(self) -> pd.DataFrame:
        """A row for "yes", for "no" and for their weighted mean. The TP rate is the recall."""
        precision, recall, f, sizes = precision_recall_fscore_support(
            self.truth, self.called, labels=[1, 0], sample_weight=self.weights, zero_division=nan
        )
        columns = {"precision": precision, "recall": recall, "F": f, "FP_rate": 1 - recall[::-1]}
        table = pd.DataFrame(columns, pd.Index(["yes", "no"], name="class"))
        table.loc["mean"] = np.average(table.fillna(0), axis=0, weights=sizes)
        return table

    def summary(self, draws: int, thesis: Mapping[str, float] | None = None) -> dict[str, object]:
        """A table's row for the intentional class. ``draws`` is for the ROC area's interval."""
        yes, theirs = self.by_class().iloc[0], thesis or {"F": nan, "ROC": nan}
        return {
            "yes": int(self.truth.sum()),
            "no": int((~self.truth).sum()),
            **{name: yes[name] for name in ("precision", "recall", "FP_rate")},
            **bootstrap(self.f_measure, self.sections).columns("F"),
            "thesis_F": theirs["F"],
            **bootstrap(self.roc_area, self.sections, draws=draws).columns("ROC_area"),
            "thesis_ROC": theirs["ROC"],
        }


def gain(
    measure: Callable[[Trial, np.ndarray], float], these: Sequence[Trial], those: Sequence[Trial]
) -> Estimate:
    """How far some trials' mean is above others'. All are scored on each draw of the documents."""

    def of_rows(rows: np.ndarray) -> float:
        ahead, behind = (np.mean([measure(t, rows) for t in side]) for side in (these, those))
        return ahead - behind

    return bootstrap(of_rows, these[0].sections)


def class_table(trials: Mapping[str, Trial]) -> pd.DataFrame:
    """Every trial's accuracy by class."""
    return pd.concat({n: t.by_class() for n, t in trials.items()}, names=["set_up"]).reset_index()


def roc_figure(groups: Mapping[str, Mapping[str, Trial]]) -> Figure:
    """A panel of ROC curves for each group of trials."""
    figure, grid = panels(groups, 3.1, across=2)
    for axes, trials in zip(grid, groups.values(), strict=True):
        axes.axline((0, 0), (1, 1), color="0.8", linewidth=0.6)
        for name, t in trials.items():
            axes.plot(*roc_curve(t.truth, t.scores, sample_weight=t.weights)[:2], lw=1, label=name)
        axes.set(xlabel="False positive rate", ylabel="True positive rate")
        axes.legend(fontsize=7, frameon=False)
    return figure
