"""The stylistic change curve of Brooke, Hammond and Hirst (2012), over arrays."""

from collections.abc import Iterator

import numpy as np
import scipy
from numpy.typing import ArrayLike

from workbench.arrays import Floats, Integers, standardised
from workbench.errors import WorkbenchError, require_choice, require_whole

__all__ = ["change", "peaks"]
DISTANCES = ("city-block", "euclidean", "cosine")
# Running sums leave an error far below this, which must not pass for a change of style.
_DECIMALS = 7


def _numbers(name: str, given: ArrayLike, most_axes: int) -> Floats:
    try:
        numbers = np.asarray(given, dtype=float)
    except (TypeError, ValueError):
        raise WorkbenchError(f"{name} must hold numbers and nothing else.") from None
    if not 0 < numbers.ndim <= most_axes or not numbers.size:
        raise WorkbenchError(
            f"{name} must be a column{' or a table' * (most_axes > 1)} of numbers."
        )
    return numbers


def change(
    windows: ArrayLike | Iterator[Floats], window: int = 50, distance: str = "city-block"
) -> Floats:
    """How far the window before each token is from the window that it opens (section 3).

    Each feature is first standardised over all the windows, and a constant one is dropped.

    Parameters
    ----------
    windows : table or array
        A row for each window and a column for each feature, as ``features.windows`` gives. For a
        very long text, pass an iterator of the columns: only one is then held at a time.
    window : int
        The number of tokens in each of those windows.
    distance : {"city-block", "euclidean", "cosine"}
        How two windows are compared.

    Returns
    -------
    array
        A value for each token. It is NaN near the ends, where both windows do not fit.

    Examples
    --------
    >>> change([0, 0, 1, 1], window=1).tolist()
    [nan, 0.0, 2.0, 0.0]
    """
    require_whole("window", window, 1)
    require_choice("distance", distance, DISTANCES)
    if not isinstance(windows, Iterator):
        windows = iter(np.atleast_2d(_numbers("windows", windows, 2).T))
    total = squares = np.zeros(1)
    for number, feature in enumerate(windows, start=1):
        if len(feature) <= window:
            raise WorkbenchError(f"A window of {window} needs {window + 1} rows or more.")
        if not np.isfinite(feature).all():
            raise WorkbenchError(f"Column {number} of windows has gaps; give each row a number.")
        scores = standardised(feature)
        before, after = scores[:-window], scores[window:]
        if distance == "cosine":
            total, squares = total + before * after, squares + scores**2
        else:
            steps = after - before
            (np.abs if distance == "city-block" else np.square)(steps, out=steps)
            total = np.add(steps, total, out=steps)
    if distance == "euclidean":
        total = np.sqrt(total)
    elif distance == "cosine":
        lengths = np.sqrt(squares[:-window] * squares[window:])
        total = 1 - np.divide(total, lengths, out=np.ones_like(total), where=lengths > 1e-9)
    return np.pad(total.round(_DECIMALS), (window, window - 1), constant_values=np.nan)


def peaks(values: ArrayLike, spacing: int = 25) -> Integers:
    """The points of a curve that the paper takes for switches (section 3).

    Parameters
    ----------
    values : array
        A curve. Only points above zero count.
    spacing : int
        A peak is the highest point this far to either side, and the earliest of equals. The paper
        uses half the window.

    Returns
    -------
    array
        The positions of the peaks, in order. Each is the first token of a new voice.

    Examples
    --------
    >>> peaks([np.nan, 1, 3, 3, 1, 0, 2, 0], spacing=2).tolist()
    [2, 6]
    """
    require_whole("spacing", spacing, 1)
    heights = np.nan_to_num(_numbers("values", values, 1))
    spacing = min(spacing, length := len(heights))
    padded = np.pad(heights, spacing)
    # Each entry is the highest of the ``spacing`` points from there on.
    ahead = scipy.ndimage.maximum_filter1d(padded, spacing, origin=-(spacing // 2), mode="constant")
    before, after = ahead[:length], ahead[spacing + 1 : spacing + 1 + length]
    return np.flatnonzero((heights > 0) & (heights > before) & (heights >= after))
