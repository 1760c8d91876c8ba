"""Fit the default model to labelled instances."""

from collections.abc import Collection, Sequence
from typing import Any

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.metrics import f1_score
from sklearn.model_selection import GroupKFold

from workbench.features.measure import Floats
from workbench.repetition.cues import cue_matrix
from workbench.repetition.explanations import MEANINGS
from workbench.repetition.labels import Labelled, quarter_designed
from workbench.repetition.lists import kind_of_list
from workbench.trees import export_trees

_VERSION = 1
_FOLDS = 8
INTENTIONAL = ("designed", "secondary")


def _fit(
    matrix: Floats, labelled: Sequence[Labelled], positive: Collection[str], cues: list[str]
) -> Any:
    """Each pass's label is a row, so an instance that the passes dispute counts half each way."""
    rows = [row for row, item in enumerate(labelled) for _ in item.labels]
    targets = [label in positive for item in labelled for label in item.labels]
    return HistGradientBoostingClassifier(
        max_depth=3,
        learning_rate=0.05,
        max_iter=300,
        max_features=0.25,
        l2_regularization=3,
        early_stopping=False,
        monotonic_cst=[MEANINGS[name].direction for name in cues],
        random_state=0,
    ).fit(matrix[rows], targets)


def _matrix(labelled: Sequence[Labelled], cues: list[str]) -> Floats:
    return cue_matrix((item.candidate for item in labelled), cues)


def cross_validated(labelled: Sequence[Labelled], cues: list[str]) -> Floats:
    """Each instance's chance of intent, from a model that saw nothing of its document."""
    matrix, scores = _matrix(labelled, cues), np.zeros(len(labelled))
    for seen, unseen in GroupKFold(_FOLDS).split(matrix, groups=[i.document for i in labelled]):
        booster = _fit(matrix[seen], [labelled[row] for row in seen], INTENTIONAL, cues)
        scores[unseen] = booster.predict_proba(matrix[unseen])[:, 1]
    return scores


def _best_threshold(labelled: Sequence[Labelled], scores: Floats) -> float:
    clear = [row for row, item in enumerate(labelled) if item.agreed in ("designed", "accidental")]
    truth = np.array([labelled[row].agreed == "designed" for row in clear])
    weights = quarter_designed(truth)
    return max(
        (step / 20 for step in range(1, 20)),
        key=lambda threshold: f1_score(truth, scores[clear] >= threshold, sample_weight=weights),
    )


def fit_intent_model(labelled: Sequence[Labelled]) -> dict[str, Any]:
    """The model as plain data, which ``IntentModel`` reads."""
    cues = list(MEANINGS)
    matrix = _matrix(labelled, cues)
    in_lists = [
        label in INTENTIONAL
        for item in labelled
        if kind_of_list(item.candidate)
        for label in item.labels
    ]
    return {
        "version": _VERSION,
        "cues": cues,
        "threshold": _best_threshold(labelled, cross_validated(labelled, cues)),
        "list_ceiling": round((sum(in_lists) + 1) / (len(in_lists) + 2), 3),
        "intentional": export_trees(_fit(matrix, labelled, INTENTIONAL, cues)),
        "designed": export_trees(_fit(matrix, labelled, ["designed"], cues)),
    }
