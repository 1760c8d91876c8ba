"""Fit the default model to labelled instances."""

import hashlib
import json
from collections.abc import Collection, Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.metrics import f1_score
from sklearn.model_selection import GroupKFold

from tools.sample_instances import document_and_split
from workbench.arrays import Floats, logistic
from workbench.datasets.entries import entries
from workbench.epanaphora.candidate import Candidate
from workbench.epanaphora.lists import kind_of_list
from workbench.repetition.explanations import MEANINGS
from workbench.repetition.intent_cues import cue_matrix, fixed_adjustments
from workbench.repetition.intent_labels import LABELS_FOLDER, found_again, labelled_candidates

_FOLDS = 5
INTENTIONAL = ("designed", "secondary")


class Labelled(NamedTuple):
    """A candidate, and what the file of labels says of it: one label for each pass of reading."""

    candidate: Candidate
    labels: list[str]
    in_list: list[bool]
    document: str
    split: str
    weight: float
    source: str
    stratum: str

    @property
    def author(self) -> str:
        """The writer, whose texts are left out together in cross-validation."""
        return entries()[self.source].credit

    @property
    def agreed(self) -> str | None:
        """The class, if the passes agree on it."""
        return self.labels[0] if len(set(self.labels)) == 1 else None


def labelled_once(name: str) -> list[Labelled]:
    """A sample with one pass of labels, which counts as two that agree."""
    found, stored = [], json.loads((LABELS_FOLDER / f"{name}.json").read_text("utf-8"))
    for row, c in found_again(stored["instances"]):
        place = document_and_split(row["source"], c.text, c.spans[0][0])
        given = row["labels"] * 2, row["in_list"] * 2
        found.append(Labelled(c, *given, *place, 0.0, row["source"], row["stratum"]))
    return found


@cache
def bundled_labels() -> list[Labelled]:
    """The stratified sample of corpora/intent, and then the sample of hard kinds."""
    stratified = (Labelled(c, *map(r.get, Labelled._fields[1:])) for r, c in labelled_candidates())
    return [*stratified, *labelled_once("kinds")]


def quarter_designed(is_designed: NDArray[np.bool_]) -> Floats:
    """Weights under which a quarter of a sample is designed."""
    share = float(is_designed.mean())
    return np.where(is_designed, 0.25 / share, 0.75 / (1 - share))


def _fit(
    matrix: Floats, labelled: Sequence[Labelled], positive: Collection[str], cues: list[str]
) -> Any:
    """Each pass's label is a row, so an instance that the passes dispute counts half each way."""
    rows = [row for row, item in enumerate(labelled) for _ in item.labels]
    targets = [label in positive for item in labelled for label in item.labels]
    return HistGradientBoostingClassifier(
        max_depth=4,
        learning_rate=0.05,
        max_iter=300,
        max_features=0.25,
        l2_regularization=3,
        early_stopping=False,
        monotonic_cst=[MEANINGS[name].direction for name in cues],
        random_state=0,
    ).fit(matrix[rows], targets)


@cache
def _every_cue(candidate: Candidate) -> Floats:
    return cue_matrix([candidate], list(MEANINGS))[0]


def matrix_of(labelled: Sequence[Labelled], cues: list[str]) -> Floats:
    """A row for each instance, and a column for each of the cues."""
    columns = [list(MEANINGS).index(name) for name in cues]
    return np.array([_every_cue(item.candidate) for item in labelled])[:, columns]


def cross_validated(labelled: Sequence[Labelled], cues: list[str], folds: int = _FOLDS) -> Floats:
    """Each instance's chance of intent, from a model that saw nothing of its author."""
    matrix, scores = matrix_of(labelled, cues), np.zeros(len(labelled))
    for seen, unseen in GroupKFold(folds).split(matrix, groups=[i.author for i in labelled]):
        booster = _fit(matrix[seen], [labelled[row] for row in seen], INTENTIONAL, cues)
        scores[unseen] = booster.decision_function(matrix[unseen])
    return logistic(scores + fixed_adjustments(matrix, cues).sum(axis=1))


def _best_threshold(labelled: Sequence[Labelled], scores: Floats) -> float:
    """The score, in steps of 0.05, that best parts designed from accidental instances."""
    clear = [row for row, item in enumerate(labelled) if item.agreed in ("designed", "accidental")]
    truth = np.array([labelled[row].agreed == "designed" for row in clear])
    weights = quarter_designed(truth)
    f1 = [f1_score(truth, scores[clear] >= step / 20, sample_weight=weights) for step in range(21)]
    # The top is flat, so a step counts with its neighbours.
    return max(range(1, 20), key=lambda step: sum(f1[step - 1 : step + 2])) / 20


def training_digest(labelled: Sequence[Labelled]) -> str:
    """A digest of all that a fit depends on, but the settings. The model stores that of its own."""
    # Single precision hides the last digits, which differ between versions of Python.
    matrix = matrix_of(labelled, list(MEANINGS)).astype("<f4")
    directions = [(name, meaning.direction) for name, meaning in MEANINGS.items()]
    rows = [(item.labels, item.author, bool(kind_of_list(item.candidate))) for item in labelled]
    return hashlib.sha256(matrix.tobytes() + repr((directions, rows)).encode()).hexdigest()[:16]


def fit_intent_model(labelled: Sequence[Labelled]) -> dict[str, Any]:
    """The model as plain data, which ``IntentModel`` reads."""
    cues = list(MEANINGS)
    matrix = matrix_of(labelled, cues)
    in_lists = [
        label in INTENTIONAL
        for item in labelled
        if kind_of_list(item.candidate)
        for label in item.labels
    ]
    return {
        "training_digest": training_digest(labelled),
        "cues": cues,
        "threshold": _best_threshold(labelled, cross_validated(labelled, cues)),
        "list_factor": round((sum(in_lists) + 1) / (len(in_lists) + 2), 3),
        "intentional": export_trees(_fit(matrix, labelled, INTENTIONAL, cues)),
        "designed": export_trees(_fit(matrix, labelled, ["designed"], cues)),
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
