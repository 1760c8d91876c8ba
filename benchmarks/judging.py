"""Score a judge of intent against labelled instances."""

from collections.abc import Sequence
from math import nan

import numpy as np
from numpy.typing import NDArray
from sklearn.metrics import precision_recall_fscore_support

from tools.intent_model import Labelled
from workbench.arrays import Floats, Integers
from workbench.metrics.intervals import bootstrap


def quarter_designed(is_designed: NDArray[np.bool_]) -> Floats:
    """Weights under which a quarter of a sample is designed."""
    share = float(is_designed.mean())
    return np.where(is_designed, 0.25 / share, 0.75 / (1 - share))


def score_calls(
    labelled: Sequence[Labelled],
    called: Sequence[bool],
    secondary: bool = False,
    interval: bool = True,
) -> dict[str, float]:
    """Designed (and ``secondary`` if asked) against accidental, where the passes agree on that.

    They are weighted so that a quarter are positive. The interval draws authors again.
    """
    positive = {"designed", "secondary"} if secondary else {"designed"}
    given = [set(i.labels) for i in labelled]
    clear = [row for row, g in enumerate(given) if g <= positive or g == {"accidental"}]
    truth = np.array([given[row] <= positive for row in clear])
    calls = np.asarray(called)[clear]

    def scores(rows: Integers) -> tuple[float, ...]:
        is_weighted = truth[rows].any() and not truth[rows].all()
        weights = quarter_designed(truth[rows]) if is_weighted else None
        how = {"sample_weight": weights, "average": "binary", "zero_division": nan}
        return precision_recall_fscore_support(truth[rows], calls[rows], **how)[:3]

    precision, recall, f1 = scores(np.arange(len(clear)))
    authors = [labelled[row].author for row in clear]
    # Too few authors cannot be drawn again, and then the instances are.
    groups = authors if len(set(authors)) > 9 else range(len(clear))
    _, low, high = bootstrap(lambda rows: scores(rows)[2], groups) if interval else [nan] * 3
    return {
        "positive": int(truth.sum()),
        "accidental": int((~truth).sum()),
        "precision": precision,
        "recall": recall,
        "f1": f1,
        "f1_low": low,
        "f1_high": high,
    }
