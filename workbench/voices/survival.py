"""Which switches the curve finds at other window sizes."""

from collections.abc import Sequence

import numpy as np

from workbench.features.measure import Integers, Measure
from workbench.voices.choosing import NEAR
from workbench.voices.curve import change_curve
from workbench.voices.peaks import find_peaks

WINDOWS = (25, 35, 50, 70, 100, 150)


def peaks_by_window(measures: Sequence[Measure], length: int, distance: str) -> dict[int, Integers]:
    """The peaks at each window that the text has room for."""
    found = {}
    for window in (window for window in WINDOWS if 2 * window <= length):
        curve = change_curve((m.over_windows(window) for m in measures), length, window, distance)
        found[window] = find_peaks(curve, window // 2)
    return found


def survives(peaks: Integers, token: int) -> bool:
    """Whether there is a peak within ``NEAR`` tokens."""
    return bool(np.any(np.abs(peaks - token) <= NEAR))
