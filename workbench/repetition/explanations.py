"""Which way each cue may push a score, and how to say that it did."""

import csv
from collections.abc import Iterator, Sequence
from math import inf
from pathlib import Path
from typing import NamedTuple

import numpy as np

from workbench.arrays import Floats

Explanation = tuple[tuple[str, ...], tuple[str, ...]]
_MOST_FOR, _MOST_AGAINST = 3, 2
_LEAST_PUSH = 0.12


class Meaning(NamedTuple):
    """``direction`` is 1 if more of a cue can only raise a score, -1 if lower, 0 if either.

    A phrase is used only when it is true: ``high`` from its value up, ``low`` from its value down.
    """

    group: str
    direction: int
    high: tuple[float, str]
    low: tuple[float, str]


_, *_ROWS = csv.reader(Path(__file__).with_name("cue_meanings.csv").read_text("utf-8").splitlines())
MEANINGS = {
    cue: Meaning(group, int(direction), (float(least or inf), high), (float(most or -inf), low))
    for cue, group, direction, least, high, most, low in _ROWS
}


def explain(names: Sequence[str], cues: Floats, pushes: Floats) -> Iterator[Explanation]:
    """For each row, the weightiest reasons for and against, by how far cues pushed the log-odds."""
    weights: dict[str, Floats] = {}
    quoted: dict[str, int] = {}
    for column, name in enumerate(names):
        meaning, values, push = MEANINGS[name], cues[:, column], pushes[:, column]
        for (_, phrase), holds in (
            (meaning.high, (push * meaning.direction > 0) & (values >= meaning.high[0])),
            (meaning.low, (push * meaning.direction < 0) & (values <= meaning.low[0])),
        ):
            weights[phrase] = weights.get(phrase, 0.0) + push * holds
            quoted[phrase] = column
    phrases, table = list(weights), np.column_stack(list(weights.values()))
    orders = np.argsort(-table, axis=1, kind="stable").tolist()
    for values, row, order in zip(cues.tolist(), table.tolist(), orders, strict=True):
        reasons = [phrases[at] for at in order[:_MOST_FOR] if row[at] > _LEAST_PUSH]
        against = [phrases[at] for at in order[::-1][:_MOST_AGAINST] if row[at] < -_LEAST_PUSH]
        yield tuple(phrase.format(values[quoted[phrase]]) for phrase in reasons), tuple(against)
