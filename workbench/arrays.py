"""The array types and arithmetic that every layer shares."""

from collections.abc import Hashable, Iterable, Mapping

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating]
Integers = NDArray[np.integer]
Flags = NDArray[np.bool_]


def running_totals(values: NDArray[np.generic]) -> NDArray[np.number]:
    """The sum of the values before each place, up to the end.

    >>> running_totals(np.array([True, False, True])).tolist()
    [0, 1, 1, 2]
    """
    # Whole numbers add up several times as fast.
    kind = np.int32 if values.dtype in (bool, np.int8) else np.float64
    totals: NDArray[np.number] = np.zeros(len(values) + 1, kind)
    np.cumsum(values, dtype=kind, out=totals[1:])
    return totals


def window_sums(values: NDArray[np.generic], window: int) -> Floats:
    """The sum of each run of ``window`` values.

    >>> window_sums(np.array([1, 2, 3, 4]), 2).tolist()
    [3.0, 5.0, 7.0]
    """
    totals = running_totals(values)
    return (totals[window:] - totals[:-window]).astype(np.float64, copy=False)


def span_sums(values: NDArray[np.generic], spans: Integers) -> Floats:
    """The sum of the values within each of some rows of a start and an end.

    >>> span_sums(np.array([1, 2, 3, 4]), np.array([[0, 2], [1, 4]])).tolist()
    [3.0, 9.0]
    """
    totals = np.append(0, np.cumsum(values, dtype=np.float64))
    sums: Floats = totals[spans[:, 1]] - totals[spans[:, 0]]
    return sums


def logistic(log_odds: Floats) -> Floats:
    """Log-odds as probabilities."""
    probabilities: Floats = (1 + np.tanh(log_odds / 2)) / 2
    return probabilities


def standardised(values: Floats) -> Floats:
    """Values with mean 0 and deviation 1, or all 0 if they differ by no more than rounding."""
    centred = values - (mean := values.mean())
    deviation = np.sqrt(np.mean(centred**2))
    return centred / deviation if deviation > 1e-9 * abs(mean) else np.zeros(len(values))


def columns_named(columns: Mapping[str, Floats], names: Iterable[str]) -> Floats:
    """The columns that a model was fitted to, in its order, whatever others there are."""
    return np.column_stack([columns[name] for name in names])


def numbered(keys: Iterable[Hashable]) -> Integers:
    """A number for each key, from 0 in order of first appearance, and the same for equal keys."""
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(key, len(numbers)) for key in keys], dtype=np.int64)
