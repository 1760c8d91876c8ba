"""Score a segmentation, a naming of voices or the agreement of readers, with 95% intervals."""

from workbench.metrics.breaks import (
    break_difference,
    errors_by_stretch,
    pk,
    score_breaks,
    windowdiff,
)
from workbench.metrics.intervals import Estimate, bootstrap, rate_estimate
from workbench.metrics.labellings import agreement, bcubed

__all__ = [
    "Estimate",
    "agreement",
    "bcubed",
    "bootstrap",
    "break_difference",
    "errors_by_stretch",
    "pk",
    "rate_estimate",
    "score_breaks",
    "windowdiff",
]
