"""Score a segmentation, a naming of voices, or the agreement of readers."""

from workbench.metrics.breaks import break_difference, pk, score_breaks, windowdiff
from workbench.metrics.labellings import agreement, bcubed

__all__ = ["agreement", "bcubed", "break_difference", "pk", "score_breaks", "windowdiff"]
