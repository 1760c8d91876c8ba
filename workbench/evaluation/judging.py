"""Score a judge of intent against labelled instances."""

from collections.abc import Sequence
from math import nan

import numpy as np
from numpy.typing import NDArray

from workbench.evaluation.intervals import bootstrap
from workbench.features.measure import Floats, Integers
from workbench.repetition.labels import Labelled, quarter_designed

_Flags = NDArray[np.bool_]


def precision_recall_f1(truth: _Flags, called: _Flags, weights: Floats) -> tuple[float, ...]:
    """Precision is NaN if nothing was called, and recall if nothing is true."""
    hits, calls, true = (float(weights[rows].sum()) for rows in (truth & called, called, truth))
    f1 = 2 * hits / (calls + true) if calls + true else nan
    return hits / calls if calls else nan, hits / true if true else nan, f1


def score_calls(
    labelled: Sequence[Labelled],
    called: Sequence[bool],
    secondary: bool = False,
    mix: str = "quarter",
    reader: int | None = None,
) -> dict[str, float]:
    """Designed (and ``secondary`` if asked) against accidental, where the passes agree on that.

    ``mix`` weights the sample to a "quarter" positive, to "natural" rates, or leaves it as
    "sampled". ``reader`` takes one pass's labels alone. The interval draws documents again.
    """
    positive = {"designed", "secondary"} if secondary else {"designed"}
    given = [set(i.labels) if reader is None else {i.labels[reader]} for i in labelled]
    clear = [row for row, g in enumerate(given) if g <= positive or g == {"accidental"}]
    truth = np.array([given[row] <= positive for row in clear])
    calls = np.asarray(called)[clear]
    natural = np.array([labelled[row].weight if mix == "natural" else 1.0 for row in clear])

    def scores(rows: Integers) -> tuple[float, ...]:
        if mix == "quarter" and truth[rows].any() and not truth[rows].all():
            return precision_recall_f1(truth[rows], calls[rows], quarter_designed(truth[rows]))
        return precision_recall_f1(truth[rows], calls[rows], natural[rows])

    precision, recall, f1 = scores(np.arange(len(clear)))
    low, high = bootstrap(lambda rows: scores(rows)[2], [labelled[row].document for row in clear])
    return {
        "positive": int(truth.sum()),
        "accidental": int((~truth).sum()),
        "precision": precision,
        "recall": recall,
        "f1": f1,
        "f1_low": low,
        "f1_high": high,
    }
