"""Rebuild workbench/repetition/model.json from the labels of corpora/intent.

NLTK_DATA=FOLDER python -m tools.intent_model
"""

import hashlib
import json
from collections.abc import Collection, Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold

from tools.labelled_texts import HELD_OUT_WORKS, author_of, text_of
from workbench.arrays import Floats
from workbench.epanaphora.candidate import Candidate
from workbench.epanaphora.lists import kind_of_list
from workbench.repetition.explanations import MEANINGS
from workbench.repetition.intent_cues import cue_matrix, fixed_adjustments
from workbench.repetition.intent_labels import found_again, label_rows
from workbench.repetition.judges import MODEL_FILE, curve_inputs

_FOLDS = 5
CUES = list(MEANINGS)
IN_CATALOGUE = ("labels", "kinds")


class Labelled(NamedTuple):
    """A candidate, and what a file of labels says of it: one label for each pass of reading."""

    candidate: Candidate
    cues: Floats
    labels: list[str]
    is_entry: bool
    source: str
    stratum: str
    author: str
    is_held_out: bool

    @property
    def agreed(self) -> str | None:
        """The class, if the passes agree on it."""
        return self.labels[0] if len(set(self.labels)) == 1 else None


@cache
def labelled_in(name: str) -> list[Labelled]:
    """The instances of a file of corpora/intent. One pass of labels counts as two that agree."""
    found = []
    for row, c in found_again(label_rows(name), text_of):
        source, passes = row["source"], 2 // len(row["labels"])
        given = row["labels"] * passes, all(row["in_list"])
        is_held_out = name == "unseen" or source in HELD_OUT_WORKS
        is_held_out |= name == "authors" and row["split"] == "test"
        about = source, row["stratum"], author_of(source, c.spans[0][0]), is_held_out
        found.append(Labelled(c, cue_matrix([c], CUES)[0], *given, *about))
    return found


def training_set(names: Sequence[str] = (*IN_CATALOGUE, "authors")) -> list[Labelled]:
    """What the model may learn from."""
    return [item for name in names for item in labelled_in(name) if not item.is_held_out]


def in_lists(labelled: Sequence[Labelled]) -> NDArray[np.bool_]:
    """Which instances the detector of lists takes for entries."""
    return np.array([bool(kind_of_list(item.candidate)) for item in labelled])


def shares(labelled: Sequence[Labelled]) -> Floats:
    """Two rows: the share of passes that call each instance intentional, and designed."""
    labels = np.array([item.labels for item in labelled])
    return np.array([labels != "accidental", labels == "designed"]).mean(axis=2)


def _fit_to_shares(estimator: Any, matrix: Floats, targets: Floats) -> Any:
    """An instance whose target is between 0 and 1 counts partly each way."""
    weights, truth = 2 * np.append(targets, 1 - targets), np.repeat([1, 0], len(targets))
    kept = weights > 0
    return estimator.fit(np.tile(matrix, (2, 1))[kept], truth[kept], sample_weight=weights[kept])


def _booster(matrix: Floats, targets: Floats) -> Any:
    booster = HistGradientBoostingClassifier(
        max_depth=5,
        learning_rate=0.07,
        max_iter=300,
        max_features=0.25,
        max_bins=63,
        min_samples_leaf=10,
        l2_regularization=1,
        early_stopping=False,
        monotonic_cst=[MEANINGS[name].direction for name in CUES],
        random_state=0,
    )
    return _fit_to_shares(booster, matrix, targets)


def matrix_of(labelled: Sequence[Labelled]) -> Floats:
    """A row for each instance, and a column for each cue."""
    return np.array([item.cues for item in labelled])


def cross_validated(labelled: Sequence[Labelled], without: Collection[str] = ()) -> Floats:
    """What the curves take of each instance, from trees that saw nothing of its author."""
    matrix, targets = matrix_of(labelled), shares(labelled).mean(axis=0)
    sums, shown = fixed_adjustments(matrix, CUES).sum(axis=1), matrix * ~np.isin(CUES, without)
    for seen, unseen in GroupKFold(_FOLDS).split(matrix, groups=[i.author for i in labelled]):
        sums[unseen] += _booster(shown[seen], targets[seen]).decision_function(shown[unseen])
    return curve_inputs(sums, matrix, CUES)


def _curve(inputs: Floats, targets: Floats) -> list[float]:
    fitted = _fit_to_shares(LogisticRegression(fit_intercept=False), inputs, targets)
    return fitted.coef_[0].round(3).tolist()


def training_digest() -> str:
    """A digest of the labels, and of the cues of those that can be read without NLTK's data."""
    labelled = training_set(IN_CATALOGUE)
    # Single precision hides the last digits, which differ between versions of Python.
    matrix = matrix_of(labelled).astype("<f4")
    directions = [(name, meaning.direction) for name, meaning in MEANINGS.items()]
    rows = [(item.labels, item.author, bool(kind_of_list(item.candidate))) for item in labelled]
    about = repr((directions, rows, label_rows("authors")))
    return hashlib.sha256(matrix.tobytes() + about.encode()).hexdigest()[:16]


def fit_intent_model(labelled: Sequence[Labelled]) -> dict[str, Any]:
    """The model as plain data, which ``IntentModel`` reads."""
    given, inputs, in_list = shares(labelled), cross_validated(labelled), in_lists(labelled)
    curves = [_curve(inputs[~in_list], targets[~in_list]) for targets in given]
    return {
        "training_digest": training_digest(),
        "cues": CUES,
        "curves": curves,
        "list_factor": round(float(given[0, in_list].mean()), 2),
        **export_trees(_booster(matrix_of(labelled), given.mean(axis=0))),
    }


def export_trees(booster: Any) -> dict[str, Any]:
    """A fitted two-class ``HistGradientBoostingClassifier`` in the form that ``Trees`` reads."""

    def mean_below(nodes: Any, index: int) -> float:
        node = nodes[index]
        if node["is_leaf"]:
            return float(node["value"])
        children = (node["left"], node["right"])
        total = sum(mean_below(nodes, child) * nodes[child]["count"] for child in children)
        return float(total / node["count"])

    def exported(nodes: Any, index: int) -> list[float]:
        node, value = nodes[index], round(mean_below(nodes, index), 5)
        if node["is_leaf"]:
            return [value]
        threshold = round(float(node["num_threshold"]), 7)
        return [value, int(node["feature_idx"]), threshold, int(node["left"]), int(node["right"])]

    # scikit-learn has no public way to these; a test compares our answers with its own.
    forest = [stage[0].nodes for stage in booster._predictors]
    return {
        "base": round(float(booster._baseline_prediction.item()), 5),
        "trees": [[exported(nodes, index) for index in range(len(nodes))] for nodes in forest],
    }


if __name__ == "__main__":
    model = fit_intent_model(training := training_set())
    MODEL_FILE.write_text(json.dumps(model, separators=(",", ":")) + "\n", "utf-8")
    print(f"Fitted to {len(training):,} instances.")
