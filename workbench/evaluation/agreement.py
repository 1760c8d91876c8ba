"""How far readers agree, beside how far they would by chance."""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from itertools import combinations
from math import isnan, nan
from statistics import fmean
from typing import NamedTuple

from workbench.errors import WorkbenchError

Answers = Mapping[Hashable, Hashable]


class Agreement(NamedTuple):
    """Observed agreement, Cohen's kappa (the mean over pairs of readers), Krippendorff's alpha."""

    observed: float
    kappa: float
    alpha: float
    items: int

    def __str__(self) -> str:
        kappa, alpha = ("undefined" if isnan(x) else f"{x:.2f}" for x in (self.kappa, self.alpha))
        why = " (chance alone would give full agreement)" if isnan(self.kappa) else ""
        return f"observed {self.observed:.2f}, kappa {kappa}, alpha {alpha}{why}"


def _pair(one: Answers, other: Answers) -> tuple[float, float]:
    shared = one.keys() & other.keys()
    observed = fmean(one[item] == other[item] for item in shared)
    first, second = (Counter(answers[item] for item in shared) for answers in (one, other))
    chance = sum(first[label] * second[label] for label in first) / len(shared) ** 2
    return observed, (observed - chance) / (1 - chance) if chance < 1 else nan


def _unlike_pairs(labels: Counter[Hashable]) -> float:
    total = labels.total()
    return (total**2 - sum(count**2 for count in labels.values())) / (total - 1)


def agreement_of(readers: Sequence[Answers]) -> Agreement:
    """The agreement of readers, each a label for each item that they saw.

    >>> print(agreement_of([{1: "a", 2: "a"}, {1: "a", 2: "a"}]))
    observed 1.00, kappa undefined, alpha undefined (chance alone would give full agreement)
    """
    pairs = [_pair(a, b) for a, b in combinations(readers, 2) if a.keys() & b.keys()]
    if not pairs:
        raise WorkbenchError("Agreement needs two readers who have judged the same items.")
    given: dict[Hashable, Counter[Hashable]] = {}
    for answers in readers:
        for item, label in answers.items():
            given.setdefault(item, Counter())[label] += 1
    shared = [labels for labels in given.values() if labels.total() > 1]
    expected = _unlike_pairs(sum(shared, Counter()))
    kappas = [kappa for _, kappa in pairs if not isnan(kappa)]
    return Agreement(
        fmean(observed for observed, _ in pairs),
        fmean(kappas) if kappas else nan,
        1 - sum(map(_unlike_pairs, shared)) / expected if expected else nan,
        len(shared),
    )
