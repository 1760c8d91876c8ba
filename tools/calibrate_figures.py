"""Fit the chances of the rule-scored figures to corpora/intent/figures.json.

python -m tools.calibrate_figures
"""

import json
from itertools import groupby

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression

from workbench import read
from workbench.datasets.entries import entries
from workbench.epanaphora.lists import kind_of_list
from workbench.repetition.calibration import CALIBRATION_FILE, calibrated, calibration_cues
from workbench.repetition.intent_labels import fingerprint, label_rows
from workbench.repetition.search import search_of

CLASSES = {"score": ("designed", "secondary"), "designed": ("designed",)}
# With these in the score, a novel's far motifs would fall out of its list along with its habits.
NOT_IN_SCORE = ["distance", "long_words"]
# Lower down, the labels tell mostly of other figures that hold the same words.
LEAST_CHANCE = 0.35
# A cue is scaled for the fit: the smaller its scale, the more its weight is drawn to 0.
SCALE, SCALE_OF_OWN_SLOPE = 2.0, 0.3


def labelled_figures():
    """A row for each labelled instance that is still found, outside a list, and not too weak."""
    rows = []
    for source, run in groupby(label_rows("figures"), key=lambda row: row["source"]):
        own, search = list(run), search_of(read(source))
        sought = {(row["figure"], row["unit"]) for row in own}
        found = {(c.figure, *c.spans): c for each in sought for c in search.candidates(*each)}
        for row in own:
            c = found.get((row["figure"], *map(tuple, row["spans"])))
            if c is None or fingerprint(c) != row["fingerprint"] or c.chance < LEAST_CHANCE:
                continue
            if not (c.may_be_a_list and kind_of_list(c)):
                shares = {key: np.isin(row["labels"], CLASSES[key]).mean() for key in CLASSES}
                about = {"figure": c.figure, "author": entries()[source].credit, "rule": c.chance}
                about["kind"] = row["stratum"].rpartition("/")[2]
                rows.append(about | shares | {"cues": calibration_cues(c)})
    return pd.DataFrame(rows)


def _weights(cues, shares):
    """A logistic regression in which an instance that the passes dispute counts half each way."""
    scales = np.where(cues.columns.str.endswith("_log_odds"), SCALE_OF_OWN_SLOPE, SCALE)
    rows, truth = np.tile(cues * scales, (2, 1)), np.repeat([1, 0], len(cues))
    model = LogisticRegression(fit_intercept=False, max_iter=1_000)
    model.fit(rows, truth, sample_weight=np.append(shares, 1 - shares))
    return dict(sorted(zip(cues, (model.coef_[0] * scales).round(2).tolist(), strict=True)))


def fit_calibration(labelled):
    """The weights of each chance, as ``calibrated`` takes them."""
    cues = pd.DataFrame(list(labelled["cues"])).fillna(0)
    return {
        "score": _weights(cues.drop(columns=NOT_IN_SCORE), labelled["score"]),
        "designed": _weights(cues, labelled["designed"]),
    }


def each_author_left_out(labelled):
    """Each instance's two chances, from a fit that saw nothing of its author."""
    fits = {a: fit_calibration(labelled[labelled["author"] != a]) for a in set(labelled["author"])}
    chances = [calibrated(row.cues, fits[row.author]) for row in labelled.itertuples()]
    return pd.DataFrame(chances, labelled.index, list(CLASSES))


if __name__ == "__main__":
    labelled = labelled_figures()
    CALIBRATION_FILE.write_text(json.dumps(fit_calibration(labelled), indent=1) + "\n")
    print(f"Fitted to {len(labelled):,} instances by {labelled['author'].nunique()} authors.")
