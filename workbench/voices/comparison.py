"""How passages of any length differ, feature by feature."""

from collections.abc import Iterator, Sequence

import numpy as np

from workbench.features.measure import Floats, Integers, Measure

# A few tokens say little, so every passage is drawn this many tokens' worth towards the text.
_DOUBT = 12
_USUAL_WINDOW = 50


def passage_totals(measure: Measure, starts: Integers, ends: Integers) -> tuple[Floats, Floats]:
    """For each passage, the sum of its tokens' standard scores, and how many tokens have one."""
    values = measure.values()
    counted = ~np.isnan(values)
    known = values[counted].astype(np.float64)
    if not len(known) or known.min() == known.max():
        return np.zeros(len(starts)), np.zeros(len(starts))
    before = np.append(0, np.cumsum(counted)) if len(known) < len(values) else None
    first, last = (starts, ends) if before is None else (before[starts], before[ends])
    totals = np.append(0, np.cumsum(known - known.mean()))
    return (totals[last] - totals[first]) / known.std(), (last - first).astype(float)


def standing(sums: Floats, counts: Floats) -> Floats:
    """A passage's distance from the text's mean, in deviations of a window of 50 tokens."""
    result: Floats = sums / (counts + _DOUBT) * np.sqrt(_USUAL_WINDOW)
    return result


def _standings(measures: Sequence[Measure], spans: Integers) -> Iterator[Floats]:
    for measure in measures:
        yield standing(*passage_totals(measure, spans[:, 0], spans[:, 1]))


def changes_between(measures: Sequence[Measure], before: Integers, after: Integers) -> Floats:
    """For each pair of token spans and each feature, the second passage less the first."""
    both = np.column_stack(list(_standings(measures, np.vstack([before, after]))))
    changes: Floats = both[len(before) :] - both[: len(before)]
    return changes
