"""The thesis's classifiers (section 5.1.2), through scikit-learn, on the thesis's attributes."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from sklearn.calibration import CalibratedClassifierCV
from sklearn.ensemble import GradientBoostingClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from workbench.arrays import Floats
from workbench.epanaphora.candidate import Candidate
from workbench.epanaphora.instance_attributes import CATEGORIES, Attributes, attributes_of
from workbench.errors import WorkbenchError, require_choice
from workbench.repetition.judges import USER_LABELLED, Judge, Judgement
from workbench.repetition.rule_scored import RuleScoredFigure

KINDS: dict[str, Callable[[int], Any]] = {
    "decision-tree": lambda seed: DecisionTreeClassifier(
        criterion="entropy", min_samples_leaf=2, ccp_alpha=0.008, random_state=seed
    ),
    "svm": lambda seed: make_pipeline(
        StandardScaler(), CalibratedClassifierCV(SVC(), ensemble=False, cv=3)
    ),
    "logistic-regression": lambda seed: make_pipeline(
        StandardScaler(), LogisticRegression(max_iter=2_000)
    ),
    # Some attributes hardly vary within a class, which would otherwise make it absurdly sure.
    "naive-bayes": lambda seed: make_pipeline(StandardScaler(), GaussianNB(var_smoothing=0.05)),
    "boosting": lambda seed: GradientBoostingClassifier(random_state=seed),
}
NUMERIC = Attributes._fields[: Attributes._fields.index("keyword")]
_FEWEST_OF_A_CLASS = 3


def attribute_frame(candidates: Sequence[Candidate]) -> pd.DataFrame:
    """A row of attributes for each candidate."""
    return pd.DataFrame(map(attributes_of, candidates), columns=list(Attributes._fields))


def _design_matrix(attributes: pd.DataFrame, length: bool) -> pd.DataFrame:
    """The numeric attributes, and a column for each category of keyword."""
    numeric = [name for name in NUMERIC if length or not name.startswith("length")]
    categories = {name: attributes["category"] == name for name in CATEGORIES}
    return attributes[numeric].assign(**categories).astype(float)


def _balanced_rows(targets: Sequence[bool], seed: int) -> list[int]:
    """The rows of the rarer class, and as many of the other, drawn at random."""
    truth = np.asarray(targets)
    rarer, commoner = sorted([np.flatnonzero(truth), np.flatnonzero(~truth)], key=len)
    drawn = np.random.default_rng(seed).choice(commoner, len(rarer), replace=False)
    return sorted([*rarer.tolist(), *drawn.tolist()])


class Classifier(Judge):
    """A trained classifier. Make one with ``train_classifier``, and pass it as ``judge=``.

    ``targets`` says which rows count as intentional, and ``designed`` which of those are designed.
    """

    def __init__(
        self,
        kind: str,
        attributes: pd.DataFrame,
        targets: Sequence[bool],
        designed: Sequence[bool],
        balanced: bool = False,
        length: bool = True,
        seed: int = 0,
    ) -> None:
        require_choice("kind", kind, KINDS)
        positives = int(sum(targets))
        if min(positives, len(targets) - positives) < _FEWEST_OF_A_CLASS:
            raise WorkbenchError(
                f"Training needs at least {_FEWEST_OF_A_CLASS} intentional and "
                f"{_FEWEST_OF_A_CLASS} accidental labels, but there are {positives} and "
                f"{len(targets) - positives}; label some more."
            )
        rows = _balanced_rows(targets, seed) if balanced else list(range(len(targets)))
        self.name = f"{kind}{', balanced' if balanced else ''}{'' if length else ', no length'}"
        self._verdicts: dict[tuple[object, ...], dict[str, Judgement]] = {}
        self._uses_length, self._instances = length, len(rows)
        matrix, is_meant = _design_matrix(attributes, length), np.asarray(targets)
        self.estimator = KINDS[kind](seed).fit(matrix.iloc[rows], is_meant[rows])
        # A second classifier parts the intentional ones, so that designed never exceeds the score.
        is_designed = np.asarray(designed)[is_meant]
        self._share_designed, self._among_intentional = float(is_designed.mean()), None
        self.finds_design = bool(is_designed.any())
        if min(is_designed.sum(), (~is_designed).sum()) >= _FEWEST_OF_A_CLASS:
            self._among_intentional = KINDS[kind](seed).fit(matrix[is_meant], is_designed)

    def chances(self, attributes: pd.DataFrame) -> Floats:
        """The chance of intent for each row of attributes."""
        both: Floats = self.estimator.predict_proba(_design_matrix(attributes, self._uses_length))
        return both[:, 1]

    def _shares_designed(self, attributes: pd.DataFrame) -> Floats:
        """For each row, the chance that it is designed if it is intentional."""
        if self._among_intentional is None:
            return np.full(len(attributes), self._share_designed)
        matrix = _design_matrix(attributes, self._uses_length)
        both: Floats = self._among_intentional.predict_proba(matrix)
        return both[:, 1]

    def fix_verdict(
        self, instance: Mapping[str, Any], is_intentional: bool, is_designed: bool
    ) -> None:
        """Keep a user's verdict. ``instance`` has a figure, unit, words, width, start and end."""
        sides = (USER_LABELLED, ()) if is_intentional else ((), USER_LABELLED)
        verdict = Judgement(float(is_intentional), float(is_designed), is_intentional, *sides)
        for edge in ("start", "end"):
            key = (edge, *(instance[name] for name in (edge, "figure", "words", "width")))
            self._verdicts.setdefault(key, {})[instance["unit"]] = verdict

    def _fixed_verdict(self, c: Candidate) -> Judgement | None:
        """The user's verdict on a candidate, or on the same words as found in another unit."""
        edge = ("end", c.spans[-1][1]) if c.edge == "end" else ("start", c.spans[0][0])
        by_unit = self._verdicts.get((*edge, c.figure, c.words, c.width), {})
        return by_unit.get(c.unit) or next(iter(by_unit.values()), None)

    def judge(self, candidates: Sequence[Candidate]) -> list[Judgement]:
        """The user's verdict, or else the classifier's, which has no reasons."""
        if not candidates:
            return []
        attributes = attribute_frame(candidates)
        scores, shares = self.chances(attributes), self._shares_designed(attributes)
        return [
            self._fixed_verdict(c) or Judgement(score, score * share, score >= 0.5)
            for c, score, share in zip(candidates, scores.tolist(), shares.tolist(), strict=True)
        ]

    def judge_rule_scored(self, candidates: Sequence[RuleScoredFigure]) -> list[Judgement]:
        """The user's verdict, or else that of the figure's own weights.

        For a user who labelled nothing designed, these figures are not designed either.
        """
        judgements = super().judge_rule_scored(candidates)
        if not self.finds_design:
            judgements = [judgement._replace(designed=0.0) for judgement in judgements]
        pairs = zip(candidates, judgements, strict=True)
        return [self._fixed_verdict(c) or judgement for c, judgement in pairs]

    def __repr__(self) -> str:
        return f"<Classifier: {self.name}; trained on {self._instances:,} instances>"
