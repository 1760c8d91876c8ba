"""Pk, WindowDiff, BD (section 5.1) and BCubed. A break at ``i`` falls just before token ``i``."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from math import nan
from typing import NamedTuple

import numpy as np

from workbench.errors import WorkbenchError, require_whole
from workbench.features.measure import Floats, Integers, window_sums


class Scores(NamedTuple):
    """Three errors, of which lower is better, and the probe width that the first two used."""

    wd: float
    pk: float
    bd: float
    k: int


def _checked(name: str, breaks: Iterable[int], length: int) -> Integers:
    positions = list(breaks)
    for position in positions:
        require_whole(f"Each break of the {name}", position, 1)
        if position >= length:
            raise WorkbenchError(f"The {name} has a break at {position}, past the last token.")
    return np.unique(np.array(positions, dtype=np.int64))


def _breaks_in_probes(breaks: Integers, length: int, k: int) -> Floats:
    return window_sums(np.bincount(breaks - 1, minlength=length - 1), k)


def _distances(reference: Integers, predicted: Integers) -> Floats:
    """From each true break to the nearest predicted one."""
    if not len(predicted):
        return np.full(len(reference), nan)
    following = np.searchsorted(predicted, reference)
    neighbours = predicted[np.clip([following - 1, following], 0, len(predicted) - 1)]
    distances: Floats = np.abs(neighbours - reference).min(axis=0).astype(float)
    return distances


def score_breaks(
    reference: Iterable[int], predicted: Iterable[int], length: int, k: int | None = None
) -> Scores:
    """Score predicted breaks against true ones, in a text of ``length`` tokens.

    ``k`` is by default half the mean length of a true segment. BD is NaN if nothing is predicted.

    >>> score_breaks([4, 8], [5, 8], length=12)
    Scores(wd=0.2, pk=0.2, bd=0.083..., k=2)
    """
    require_whole("length", length, 2)
    true, found = (
        _checked("reference", reference, length),
        _checked("prediction", predicted, length),
    )
    if k is None:
        k = max(1, round(length / (len(true) + 1) / 2))
    require_whole("k", k, 1)
    if k >= length:
        raise WorkbenchError(f"k must be less than the length, {length}, not {k}.")
    in_true, in_found = _breaks_in_probes(true, length, k), _breaks_in_probes(found, length, k)
    return Scores(
        wd=float(np.mean(in_true != in_found)),
        pk=float(np.mean((in_true > 0) != (in_found > 0))),
        bd=float(_distances(true, found).sum() / length) if len(found) else nan,
        k=k,
    )


def scores_by_part(
    reference: Sequence[int], predicted: Sequence[int], length: int, parts: int = 20
) -> Floats:
    """The three errors in each of some equal parts of one text. Their means are its scores."""
    k = score_breaks(reference, predicted, length).k
    true, found = (np.unique(np.array(breaks, dtype=np.int64)) for breaks in (reference, predicted))
    in_true, in_found = _breaks_in_probes(true, length, k), _breaks_in_probes(found, length, k)
    part_of = np.arange(len(in_true)) * parts // len(in_true)
    errors = (in_true != in_found, (in_true > 0) != (in_found > 0))
    bd = np.bincount(true * parts // length, _distances(true, found), parts) / length
    columns = [np.bincount(part_of, wrong, parts) / len(wrong) for wrong in errors]
    return parts * np.column_stack([*columns, bd if len(found) else np.full(parts, nan)])


def bcubed(true: Sequence[Hashable], found: Sequence[Hashable]) -> float:
    """The BCubed F of two namings of the same tokens. The names themselves do not matter.

    >>> bcubed("aabb", "xxyy"), round(bcubed("aabb", "xxxx"), 2)
    (1.0, 0.67)
    """
    pairs = Counter(zip(true, found, strict=True))
    true_sizes, found_sizes = Counter(true), Counter(found)
    precision = sum(count**2 / found_sizes[name] for (_, name), count in pairs.items())
    recall = sum(count**2 / true_sizes[name] for (name, _), count in pairs.items())
    return 2 * precision * recall / (precision + recall) / len(true)
