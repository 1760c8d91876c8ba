"""The stylistic change curve (section 3), as plain functions over arrays."""

from collections.abc import Iterable

import numpy as np

from workbench.features.measure import Floats

DISTANCES = ("city-block", "euclidean", "cosine")
# Running sums leave an error far below these, which must not pass for a change of style.
_CONSTANT = 1e-9
_DECIMALS = 7


def standardised(windows: Floats) -> Floats | None:
    """A feature with mean 0 and deviation 1 over all windows, or None if it is constant."""
    mean, deviation = windows.mean(), windows.std()
    if deviation <= _CONSTANT * abs(mean):
        return None
    scores: Floats = (windows - mean) / deviation
    return scores


def change_curve(
    features: Iterable[Floats], length: int, window: int, distance: str = "city-block"
) -> Floats:
    """For each of ``length`` tokens, how far the window before it is from the window it opens.

    Each of ``features`` holds a value for every window. The curve is NaN where there is no room
    for both windows. Features are taken one at a time, so memory does not grow with their number.

    >>> change_curve([np.array([0.0, 0.0, 1.0, 1.0])], length=4, window=1).tolist()
    [nan, 0.0, 2.0, 0.0]
    """
    total = np.zeros(length - 2 * window + 1)
    squares = np.zeros(length - window + 1)
    for feature in features:
        if (scores := standardised(feature)) is None:
            continue
        before, after = scores[:-window], scores[window:]
        if distance == "cosine":
            total += before * after
            squares += scores**2
        else:
            total += np.abs(after - before) if distance == "city-block" else (after - before) ** 2
    if distance == "euclidean":
        total = np.sqrt(total)
    elif distance == "cosine":
        lengths = np.sqrt(squares[:-window] * squares[window:])
        total = 1 - np.divide(total, lengths, out=np.ones_like(total), where=lengths > _CONSTANT)
    curve = np.full(length, np.nan)
    curve[window : length - window + 1] = total.round(_DECIMALS)
    return curve
