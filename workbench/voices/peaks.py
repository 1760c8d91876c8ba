"""The peaks of a curve (section 3)."""

import numpy as np
from scipy.ndimage import maximum_filter1d

from workbench.features.measure import Floats, Integers


def find_peaks(curve: Floats, spacing: int) -> Integers:
    """The points above zero that are the highest within ``spacing``; the earliest of equals.

    >>> find_peaks(np.array([np.nan, 1, 3, 3, 1, 0, 2, 0]), spacing=2).tolist()
    [2, 6]
    """
    spacing = min(spacing, len(curve))
    heights = np.nan_to_num(curve)
    padded = np.pad(heights, spacing)
    # Each entry is the highest of the ``spacing`` points from there on.
    ahead = maximum_filter1d(padded, spacing, origin=-(spacing // 2), mode="constant")
    before, after = ahead[: len(curve)], ahead[spacing + 1 : spacing + 1 + len(curve)]
    return np.flatnonzero((heights > 0) & (heights > before) & (heights >= after))
