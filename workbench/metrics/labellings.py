"""Compare the names or labels that several readers, or a reader and a method, give."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from itertools import chain, combinations
from math import isnan, nan
from statistics import fmean
from typing import Any, NamedTuple

from workbench.errors import WorkbenchError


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


def agreement(readers: Iterable[Mapping[Any, Hashable] | Iterable[Hashable]]) -> Agreement:
    """How far readers agree (the thesis's section 5.1), beside how far they would by chance.

    Parameters
    ----------
    readers : list or DataFrame
        For each reader, a list of labels, or a dictionary from the items that they saw to labels.
        None, NaN or "" means that they gave none. In a DataFrame, each column is a reader.

    Returns
    -------
    Agreement
        The ``observed`` share and Cohen's ``kappa``, each a mean over pairs of readers;
        Krippendorff's ``alpha``; and the number of ``items`` that two or more have seen.

    Examples
    --------
    >>> print(agreement(["aabb", "abbb"]))
    observed 0.75, kappa 0.50, alpha 0.53
    """
    import pandas as pd
    from nltk.metrics import AnnotationTask

    if isinstance(readers, pd.DataFrame):
        if len(readers.columns) > len(readers):
            raise WorkbenchError(
                "That table has more columns than rows, so its readers may be either. Give table.T "
                "if each row is a reader, or dict(table) if each column is."
            )
        readers = [column.tolist() for _, column in readers.items()]
    elif isinstance(readers, Mapping):
        readers = readers.values()

    def is_given(label: Any) -> bool:
        return pd.isna(label) is not True and label != ""

    labelled = (own.items() if hasattr(own, "items") else enumerate(own) for own in readers)
    given = [{item: label for item, label in own if is_given(label)} for own in labelled]

    def task(some: Iterable[dict[Any, Hashable]], items: Iterable[Hashable]) -> Any:
        # NLTK sorts the items, so they are numbered.
        numbered = list(enumerate(items))
        return AnnotationTask(
            [
                (who, n, own[item])
                for who, own in enumerate(some)
                for n, item in numbered
                if item in own
            ]
        )

    pairs = [task((a, b), both) for a, b in combinations(given, 2) if (both := a.keys() & b.keys())]
    if not pairs:
        raise WorkbenchError("Agreement needs two readers who have judged the same items.")
    shared = [item for item, seen in Counter(chain(*given)).items() if seen > 1]
    kappas, everyone = [pair.kappa() for pair in pairs if len(pair.K) > 1], task(given, shared)
    return Agreement(
        fmean(pair.avg_Ao() for pair in pairs),
        fmean(kappas) if kappas else nan,
        everyone.alpha() if len(everyone.K) > 1 else nan,
        len(shared),
    )


def bcubed(true: Iterable[Hashable], found: Iterable[Hashable]) -> float:
    """BCubed F (Bagga and Baldwin 1998) for voices' names, which the paper's section 5.1 lacks.

    Parameters
    ----------
    true, found : list
        The name of each token's, or each speech's, voice. The names themselves do not matter.

    Examples
    --------
    >>> bcubed("aabb", "xxyy"), round(bcubed("aabb", "xxxx"), 2)
    (1.0, 0.67)
    """
    true, found = list(true), list(found)
    if len(true) != len(found) or not true:
        raise WorkbenchError(f"Give two lists of one length, not {len(true)} and {len(found)}.")
    pairs = Counter(zip(true, found, strict=True))
    true_sizes, found_sizes = Counter(true), Counter(found)
    precision = sum(count**2 / found_sizes[name] for (_, name), count in pairs.items())
    recall = sum(count**2 / true_sizes[name] for (name, _), count in pairs.items())
    return 2 * precision * recall / (precision + recall) / len(true)
