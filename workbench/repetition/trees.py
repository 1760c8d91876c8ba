"""Boosted decision trees as plain data, so that a model ships without a pickle."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from workbench.arrays import Floats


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
            for position, (value, *split) in enumerate(tree):
                # A leaf leads to itself, so that all trees can be walked in step.
                column, threshold, left, right = split or [0, np.inf, position, position]
                rows.append([value, threshold, column, root + left, root + right])
        table = np.array(rows)
        self._values, self._thresholds = table[:, 0], table[:, 1]
        self._columns, self._left, self._right = table[:, 2:].T.astype(np.intp)
        self._roots, self._base = np.array(roots), float(stored["base"])

    def contributions(self, matrix: Floats) -> Floats:
        """For each row and column, how far the column moved the row from ``base_log_odds``."""
        cells, totals = matrix.ravel(), np.zeros(matrix.size)
        row_starts = np.arange(len(matrix))[:, None] * matrix.shape[1]
        nodes = np.broadcast_to(self._roots, (len(matrix), len(self._roots)))
        while True:  # Each pass takes every row one step down every tree.
            tested = row_starts + self._columns[nodes]
            goes_left = cells[tested] <= self._thresholds[nodes]
            children = np.where(goes_left, self._left[nodes], self._right[nodes])
            if np.array_equal(children, nodes):
                return totals.reshape(matrix.shape)
            steps = self._values[children] - self._values[nodes]
            totals += np.bincount(tested.ravel(), steps.ravel(), matrix.size)
            nodes = children

    @property
    def base_log_odds(self) -> float:
        """The log-odds before any column is looked at."""
        return self._base + float(self._values[self._roots].sum())

    def log_odds(self, matrix: Floats) -> Floats:
        """The sum of the trees for each row."""
        answers: Floats = self.base_log_odds + self.contributions(matrix).sum(axis=1)
        return answers
