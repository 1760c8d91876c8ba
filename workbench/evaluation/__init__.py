"""Metrics, baselines and test material with a known truth."""

from workbench.evaluation.artificial import artificial_poems
from workbench.evaluation.baselines import even_breaks, random_breaks, random_feature_breaks
from workbench.evaluation.metrics import score_breaks

__all__ = [
    "artificial_poems",
    "even_breaks",
    "random_breaks",
    "random_feature_breaks",
    "score_breaks",
]
