"""A figure in a critic's words, and which way each cue of the model may push its score."""

import csv
import re
from collections.abc import Iterator, Sequence
from math import inf
from pathlib import Path
from typing import NamedTuple

import numpy as np

from workbench.arrays import Floats
from workbench.epanaphora.candidate import Candidate
from workbench.epanaphora.instance_attributes import spread
from workbench.repetition.rule_scored import RuleScoredFigure, in_words, quoted

Explanation = tuple[tuple[str, ...], tuple[str, ...]]
_MOST_FOR, _MOST_AGAINST = 2, 2
_LEAST_PUSH, _EVEN = 0.12, 0.2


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


def description_of(candidate: Candidate) -> str:
    """What a teacher would point out, with the words quoted."""
    if isinstance(candidate, RuleScoredFigure):
        return re.sub("^“.", lambda opening: opening[0].upper(), candidate.description())
    words, unit = quoted(candidate), candidate.unit
    if candidate.edge == "across":
        return f"One {unit} closes on “{words}” and the next takes it up"
    members = [candidate.group.words[member] for member in candidate.members]
    order = "" if any(candidate.gaps) else " in a row"
    subject = f"{in_words(candidate.width).capitalize()} {unit}s{order}"
    if all(member == members[0] for member in members):
        return f"{subject} say “{words}”, word for word"
    is_even = spread([len(member) for member in members]) <= _EVEN
    verb = "end" if candidate.edge == "end" else "open"
    does = [f"{verb} with “{words.replace(' … ', '”, end with “')}”"]
    does += ["run to the same length"] * is_even
    said = f"{subject} {' and '.join(does)}"
    return said if is_even else said.replace("”, end with", "” and end with")


def explain(names: Sequence[str], cues: Floats, contributions: Floats) -> Iterator[Explanation]:
    """For each row, the weightiest reasons for and against, by how far cues pushed the log-odds."""
    weights: dict[str, Floats] = {}
    for column, name in enumerate(names):
        meaning, values, push = MEANINGS[name], cues[:, column], contributions[:, column]
        for (_, phrase), holds in (
            (meaning.high, (push * meaning.direction > 0) & (values >= meaning.high[0])),
            (meaning.low, (push * meaning.direction < 0) & (values <= meaning.low[0])),
        ):
            weights[phrase] = weights.get(phrase, 0.0) + push * holds
    phrases, table = list(weights), np.column_stack(list(weights.values()))
    orders = np.argsort(-table, axis=1, kind="stable").tolist()
    for row, order in zip(table.tolist(), orders, strict=True):
        reasons = [phrases[at] for at in order[:_MOST_FOR] if row[at] > _LEAST_PUSH]
        against = [phrases[at] for at in order[::-1][:_MOST_AGAINST] if row[at] < -_LEAST_PUSH]
        yield tuple(reasons), tuple(against)
