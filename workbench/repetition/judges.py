"""The ways to judge intent. Each gives one judgement for each candidate."""

import json
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from workbench.arrays import Floats, logistic
from workbench.epanaphora.candidate import Candidate
from workbench.epanaphora.instance_attributes import attributes_of
from workbench.epanaphora.lists import kind_of_list
from workbench.epanaphora.rules import apply_constraints
from workbench.repetition.calibration import calibrated, calibration_cues
from workbench.repetition.explanations import explain
from workbench.repetition.intent_cues import cue_matrix, fixed_adjustments
from workbench.repetition.rule_scored import RuleScoredFigure
from workbench.repetition.trees import Trees

MODEL_FILE = Path(__file__).with_name("model.json")
USER_LABELLED = ("you labelled it so",)
_BATCH = 2_000
# The labels are too few to vouch for more, and 1.00 would read as certainty.
_HIGHEST_SCORE = 0.994
# The least score that is called intentional. In cross-validation F1 is flat from here to 0.8.
INTENTIONAL = 0.65
_RULE_SCORED_LIST_FACTOR = 0.15
# Looking for a list is slow, and a lower score is not listed anyway.
_CHECK_FOR_A_LIST_FROM = 0.4


class Judgement(NamedTuple):
    """A judge's verdict on one candidate, with the reasons for and against.

    ``score`` is the chance that it is intentional: designed, or secondary to some other purpose.
    ``designed`` is the chance that it is there for its own effect.
    """

    score: float
    designed: float
    intentional: bool
    reasons: tuple[str, ...] = ()
    against: tuple[str, ...] = ()


Judged = list[tuple[Candidate, Judgement]]


class Judge(ABC):
    """Something that ``judge=`` accepts."""

    name: str
    finds_design = True

    @abstractmethod
    def judge(self, candidates: Sequence[Candidate]) -> list[Judgement]:
        """A judgement of each candidate, in order."""

    def judge_rule_scored(self, candidates: Sequence[RuleScoredFigure]) -> list[Judgement]:
        """A judgement of each candidate, from the figure's own weights and their calibration."""
        return [*map(_by_its_own_weights, candidates)]


def _by_its_own_weights(figure: RuleScoredFigure) -> Judgement:
    """Calibration admits nothing that the figure's weights turn away: that may be no figure."""
    score, designed, against = figure.chance, 0.0, figure.reasons(-1)
    if figure.shows_intent:
        chances = calibrated(calibration_cues(figure))
        factor = 1 if score >= 0.5 else min(1, score / chances[0])
        score, designed = (factor * chance for chance in chances)
    factor = _HIGHEST_SCORE
    if figure.may_be_a_list and score > _CHECK_FOR_A_LIST_FROM and (kind := kind_of_list(figure)):
        factor, against = _RULE_SCORED_LIST_FACTOR, (f"they are entries of {kind}",)
    intentional = figure.shows_intent and factor * score >= INTENTIONAL
    return Judgement(factor * score, factor * designed, intentional, figure.reasons(1), against)


class Rules(Judge):
    """One of the thesis's sets of constraints. A score is 1 or 0."""

    def __init__(self, name: str) -> None:
        self.name = name

    def judge(self, candidates: Sequence[Candidate]) -> list[Judgement]:
        """The deciding rule is the one reason, for or against."""
        judgements = []
        for candidate in candidates:
            in_list = kind_of_list(candidate) is not None
            kept, rule = apply_constraints(self.name, attributes_of(candidate), in_list)
            sides = ((rule,), ()) if kept else ((), (rule,))
            judgements.append(Judgement(float(kept), float(kept), kept, *sides))
        return judgements


def curve_inputs(sums: Floats, matrix: Floats, cues: Sequence[str]) -> Floats:
    """The trees' sums, and the register: in a record, what is meant is seldom designed."""
    register = matrix[:, [cues.index("impersonal"), cues.index("long_words")]]
    return np.column_stack([sums, register, np.ones(len(sums))])


def chances_of(inputs: Floats, curves: Sequence[Sequence[float]]) -> Floats:
    """A row of scores and a row of chances of design. A curve has a weight for each input."""
    scores, designs = logistic(np.array(curves) @ inputs.T)
    return np.array([scores, np.minimum(scores, designs)])


class IntentModel(Judge):
    """Boosted trees over the cues, which ``tools.intent_model`` fits.

    Their sum places a candidate between accidental and designed, with secondary halfway. Each
    chance is a logistic curve of that sum.
    """

    name = "model"

    def __init__(self, stored: Mapping[str, Any]) -> None:
        self.cues: list[str] = stored["cues"]
        self._list_factor: float = stored["list_factor"]
        self.curves: list[list[float]] = stored["curves"]
        self._trees = Trees(stored)

    def _judge_batch(self, candidates: Sequence[Candidate]) -> list[Judgement]:
        matrix = cue_matrix(candidates, self.cues)
        contributions = self._trees.contributions(matrix) + fixed_adjustments(matrix, self.cues)
        sums = self._trees.base_log_odds + contributions.sum(axis=1)
        chances = chances_of(curve_inputs(sums, matrix, self.cues), self.curves)
        scores, designs = (_HIGHEST_SCORE * chances).tolist()
        judgements = []
        for candidate, score, designed, (reasons, against) in zip(
            candidates, scores, designs, explain(self.cues, matrix, contributions), strict=True
        ):
            if score > _CHECK_FOR_A_LIST_FROM and (kind := kind_of_list(candidate)):
                score, designed = score * self._list_factor, designed * self._list_factor
                against = (f"they are entries of {kind}",)
            intentional = score >= INTENTIONAL
            against = against[:1] if intentional else against
            judgements.append(Judgement(score, designed, intentional, reasons, against))
        return judgements

    def judge(self, candidates: Sequence[Candidate]) -> list[Judgement]:
        """The reasons are the cues that moved the score most."""
        batches = (candidates[at : at + _BATCH] for at in range(0, len(candidates), _BATCH))
        return [judgement for batch in batches for judgement in self._judge_batch(batch)]


@cache
def default_model() -> IntentModel:
    """The model that ships with the package."""
    return IntentModel(json.loads(MODEL_FILE.read_text("utf-8")))
