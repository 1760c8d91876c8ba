"""A candidate described in a sentence, and the model's reasons for its score."""

import csv
import re
from collections.abc import Iterator, Sequence
from math import inf
from pathlib import Path
from typing import NamedTuple

import numpy as np

from workbench.arrays import Floats
from workbench.epanaphora.candidate import Candidate
from workbench.epanaphora.instance_attributes import EVEN_SPREAD, relative_spread
from workbench.repetition.phrasing import in_words, quoted
from workbench.repetition.rule_scored import RuleScoredFigure

Explanation = tuple[tuple[str, ...], tuple[str, ...]]
_MOST_FOR, _MOST_AGAINST = 2, 2
_LEAST_CONTRIBUTION = 0.12


class Meaning(NamedTuple):
    """A row of ``cue_meanings.csv``.

    ``direction`` is 1 if more of the cue can only raise a score, -1 if it can only lower it, and 0
    if either. ``high`` is a value and a phrase that is true from that value up; ``low`` is a value
    and a phrase that is true from that value down.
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
    """A sentence that quotes the repeated words and says how they are arranged."""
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
    verbs = ["end"] if candidate.edge == "end" else ["open", "end"]
    facts = [f"{verb} with “{part}”" for verb, part in zip(verbs, words.split(" … "), strict=False)]
    if relative_spread([len(member) for member in members]) <= EVEN_SPREAD:
        facts.append("run to the same length")
    *others, last = facts
    return f"{subject} {', '.join(others)} and {last}" if others else f"{subject} {last}"


def explain(names: Sequence[str], cues: Floats, contributions: Floats) -> Iterator[Explanation]:
    """For each candidate, the strongest reasons for its score and against it.

    ``cues`` and their ``contributions`` to the log-odds have a row for each candidate and a column
    for each of ``names``. A phrase gets the contributions of the cues that make it true.
    """
    by_phrase: dict[str, Floats] = {}
    for name, values, contribution in zip(names, cues.T, contributions.T, strict=True):
        _, direction, (least, high_phrase), (most, low_phrase) = MEANINGS[name]
        is_high = (contribution * direction > 0) & (values >= least)
        is_low = (contribution * direction < 0) & (values <= most)
        for phrase, is_true in ((high_phrase, is_high), (low_phrase, is_low)):
            by_phrase[phrase] = by_phrase.get(phrase, 0.0) + contribution * is_true
    phrases, table = list(by_phrase), np.column_stack(list(by_phrase.values()))
    orders = np.argsort(-table, axis=1, kind="stable").tolist()
    for row, order in zip(table.tolist(), orders, strict=True):
        highest, lowest = order[:_MOST_FOR], order[::-1][:_MOST_AGAINST]
        reasons = [phrases[at] for at in highest if row[at] > _LEAST_CONTRIBUTION]
        against = [phrases[at] for at in lowest if row[at] < -_LEAST_CONTRIBUTION]
        yield tuple(reasons), tuple(against)
