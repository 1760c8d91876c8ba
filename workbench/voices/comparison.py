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


def _standings(measures: Sequence[Measure], spans: Integers) -> Iterator[Floats]:
    """Each passage's distance from the text's mean, in deviations of a usual window."""
    for measure in measures:
        length = len(measure.index)
        sums, counts = passage_totals(
            measure, np.append(spans[:, 0], 0), np.append(spans[:, 1], length)
        )
        # A feature of lines has one value where a feature of words has ten.
        density = max(counts[-1], 1) / length
        yield sums[:-1] / (counts[:-1] + _DOUBT * density) * np.sqrt(_USUAL_WINDOW * density)


def changes_between(measures: Sequence[Measure], before: Integers, after: Integers) -> Floats:
    """For each pair of token spans and each feature, the second passage less the first."""
    both = np.column_stack(list(_standings(measures, np.vstack([before, after]))))
    changes: Floats = both[len(before) :] - both[: len(before)]
    return changes
