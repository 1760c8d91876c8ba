"""How two passages differ, in plain words, and which words carry the difference."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from workbench.arrays import Floats, Integers
from workbench.features.lsa import VOCABULARY
from workbench.features.measure import Measure
from workbench.text.model import Span
from workbench.text.tokens import Tokens

# A few tokens say little, so every passage is drawn this many tokens' worth towards the text.
_SHRINKAGE_TOKENS = 12
_USUAL_WINDOW = 50
_MOST_REASONS = 3
_MOST_WORDS = 4
_OF_LINES = ("line-breaks", "line-length")


def _deviations_from_text(measures: Sequence[Measure], spans: Integers) -> Iterator[Floats]:
    """Each passage's distance from the text's mean, in deviations of a usual window."""
    for measure in measures:
        length = len(measure.index)
        sums, counts = measure.passage_totals(
            np.append(spans[:, 0], 0), np.append(spans[:, 1], length)
        )
        # A feature of lines has one value where a feature of words has ten.
        density = max(counts[-1], 1) / length
        yield (
            sums[:-1]
            / (counts[:-1] + _SHRINKAGE_TOKENS * density)
            * np.sqrt(_USUAL_WINDOW * density)
        )


def changes_between(measures: Sequence[Measure], before: Integers, after: Integers) -> Floats:
    """For each pair of token spans and each feature, the second passage less the first."""
    both = np.column_stack(list(_deviations_from_text(measures, np.vstack([before, after]))))
    changes: Floats = both[len(before) :] - both[: len(before)]
    return changes


class Reason(NamedTuple):
    """One change, its size in standard deviations, and the words behind it on either side."""

    phrase: str
    size: float
    words_before: tuple[str, ...]
    words_after: tuple[str, ...]


def largest_changes(
    measures: Sequence[Measure], changes: Floats, most: int = _MOST_REASONS
) -> dict[str, list[int]]:
    """The phrases for the largest of one position's changes, each with its features' columns.

    No LSA dimension has a meaning of its own, so together they count as one change.
    """
    columns: dict[str, list[int]] = {}
    squares: dict[str, float] = {}
    for column, (measure, change) in enumerate(zip(measures, changes.tolist(), strict=True)):
        if change:
            phrase = measure.more if change > 0 else measure.less
            columns.setdefault(phrase, []).append(column)
            squares[phrase] = squares.get(phrase, 0) + change**2
    ranked = sorted(columns, key=lambda phrase: -squares[phrase] / len(columns[phrase]))
    return {phrase: columns[phrase] for phrase in ranked[:most]}


def _strongest_words(tokens: Tokens, start: int, weights: Floats) -> tuple[str, ...]:
    best = np.argsort(-weights, kind="stable")[: int(np.sum(weights > 0))]
    forms: dict[str, str] = {}
    for type_id in tokens.ids[start + best].tolist():
        if tokens.type_is_word[type_id]:
            forms.setdefault(tokens.lowered[type_id], tokens.types[type_id])
    return tuple(forms.values())[:_MOST_WORDS]


def reasons_between(
    tokens: Tokens,
    measures: Sequence[Measure],
    changes: Floats,
    sides: tuple[Span, Span],
    most: int = _MOST_REASONS,
) -> list[Reason]:
    """The largest changes from one run of tokens to another, and the words that push each way."""
    reasons, (first, second) = [], sides
    split = first[1] - first[0]
    for phrase, columns in largest_changes(measures, changes, most).items():
        contributions = np.zeros(split + second[1] - second[0])
        for column in (column for column in columns if measures[column].name not in _OF_LINES):
            values = np.concatenate([measures[column].values(*side) for side in sides])
            known = values[~np.isnan(values)]
            if len(known) and known.std() > 0:
                contributions += (
                    np.nan_to_num((values - known.mean()) / known.std()) * changes[column]
                )
        before = _strongest_words(tokens, first[0], -contributions[:split])
        after = _strongest_words(tokens, second[0], contributions[split:])
        if phrase != VOCABULARY:
            # "More commas" is shown by the commas, not by the words that are not commas.
            before, after = ((), after) if changes[columns[0]] > 0 else (before, ())
        size = float(np.sqrt(np.mean(changes[columns] ** 2)))
        reasons.append(Reason(phrase, size, before, after))
    return reasons
