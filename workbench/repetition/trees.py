"""Boosted decision trees as plain data, so that a model ships without a pickle."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from workbench.arrays import Floats

_ROWS_AT_ONCE = 2_000


class Trees:
    """A sum of trees. A node is ``[value]``, or ``[value, column, threshold, left, right]``.

    An inner node's value is the mean of the leaves below it, so each step down a tree says how far
    one column moved the answer.

    >>> stump = Trees({"base": 1.0, "trees": [[[0.0, 0, 0.5, 1, 2], [-2.0], [2.0]]]})
    >>> stump.log_odds(np.array([[0.0], [1.0]])).tolist()
    [-1.0, 3.0]
    """

    def __init__(self, stored: Mapping[str, Any]) -> None:
        rows: list[Sequence[float]] = []
        roots = []
        for tree in stored["trees"]:
            roots.append(root := len(rows))
            for value, *split in tree:
                column, threshold, left, right = split or [0, np.inf, *[len(rows) - root] * 2]
                rows.append([value, threshold, column, root + left, root + right])
        table = np.array(rows)
        self._values, self._thresholds = table[:, 0], table[:, 1]
        self._columns, self._left, self._right = table[:, 2:].T.astype(np.intp)
        self._roots, self._base = np.array(roots), float(stored["base"])

    def _contributions(self, matrix: Floats) -> Floats:
        cells = np.arange(len(matrix))[:, None] * matrix.shape[1]
        nodes = np.broadcast_to(self._roots, (len(matrix), len(self._roots)))
        total = np.zeros(matrix.size)
        while True:
            asked = cells + self._columns[nodes]
            goes_left = matrix.ravel()[asked] <= self._thresholds[nodes]
            below = np.where(goes_left, self._left[nodes], self._right[nodes])
            if np.array_equal(below, nodes):
                return total.reshape(matrix.shape)
            steps = self._values[below] - self._values[nodes]
            total += np.bincount(asked.ravel(), steps.ravel(), matrix.size)
            nodes = below

    def contributions(self, matrix: Floats) -> Floats:
        """For each row and column, how far the column moved the row's log-odds from the usual."""
        parts = np.array_split(matrix, 1 + len(matrix) // _ROWS_AT_ONCE)
        return np.vstack([self._contributions(np.ascontiguousarray(part)) for part in parts])

    @property
    def base_log_odds(self) -> float:
        """The log-odds before any column is looked at."""
        return self._base + float(self._values[self._roots].sum())

    def log_odds(self, matrix: Floats) -> Floats:
        """The answer for each row."""
        answers: Floats = self.base_log_odds + self.contributions(matrix).sum(axis=1)
        return answers
