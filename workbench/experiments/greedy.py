"""Greedy removal of features (section 6.1.1)."""

from collections.abc import Sequence

import numpy as np

from workbench.evaluation.cases import Case
from workbench.evaluation.metrics import score_breaks
from workbench.features.measure import Floats, Measure
from workbench.voices.curve import change_curve
from workbench.voices.peaks import find_peaks


def feature_curves(measures: Sequence[Measure], length: int, window: int) -> Floats:
    """Each feature's own curve. By city-block distance, a set's curve is their sum."""
    curves = [change_curve([m.over_windows(window)], length, window) for m in measures]
    return np.nan_to_num(curves).astype(np.float32)


def _error(case: Case, curve: Floats, window: int) -> float:
    peaks = find_peaks(curve, max(1, window // 2)).tolist()
    # With no break at all BD is undefined, which must not pass for perfect.
    return float(np.nan_to_num(score_breaks(case.breaks, peaks, case.length)[:3], nan=1).sum())


def removed_greedily(
    cases: Sequence[Case], curves: Sequence[Floats], window: int
) -> list[tuple[int, float]]:
    """The features whose removal lowers WD + Pk + BD most, in turn, with the sum after each."""
    totals = [own.sum(axis=0, dtype=float) for own in curves]
    best = float(np.mean([_error(*pair, window) for pair in zip(cases, totals, strict=True)]))
    left, steps = list(range(len(curves[0]))), []
    while len(left) > 1:
        texts = list(zip(cases, totals, curves, strict=True))
        error, feature = min(
            (
                float(
                    np.mean([_error(case, total - own[f], window) for case, total, own in texts])
                ),
                f,
            )
            for f in left
        )
        if error >= best:
            break
        best, totals = error, [total - own[feature] for _, total, own in texts]
        left.remove(feature)
        steps.append((feature, error))
    return steps
