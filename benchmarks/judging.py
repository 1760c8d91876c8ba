"""Score a judge of intent against labelled instances."""

from collections.abc import Sequence
from math import nan

import numpy as np
from sklearn.metrics import precision_recall_fscore_support

from tools.intent_model import Labelled, quarter_designed
from workbench.arrays import Integers
from workbench.metrics.intervals import bootstrap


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
        is_weighted = mix == "quarter" and truth[rows].any() and not truth[rows].all()
        weights = quarter_designed(truth[rows]) if is_weighted else natural[rows]
        how = {"sample_weight": weights, "average": "binary", "zero_division": nan}
        return precision_recall_fscore_support(truth[rows], calls[rows], **how)[:3]

    precision, recall, f1 = scores(np.arange(len(clear)))
    _, low, high = bootstrap(
        lambda rows: scores(rows)[2], [labelled[row].document for row in clear]
    )
    return {
        "positive": int(truth.sum()),
        "accidental": int((~truth).sum()),
        "precision": precision,
        "recall": recall,
        "f1": f1,
        "f1_low": low,
        "f1_high": high,
    }
