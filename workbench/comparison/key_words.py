"""The words that one side uses more than the other."""

from collections import defaultdict

import numpy as np
import pandas as pd
from scipy.sparse import csr_array
from scipy.stats import false_discovery_control

from workbench.arrays import Floats
from workbench.comparison.bursts import Tally, binomial_test, tally
from workbench.comparison.sides import Side
from workbench.metrics.keyness import keyness

_FALSE_SHARE, _FEWEST_USES = 0.05, 4
_PASSAGES, _SHORTEST_PASSAGE = 20, 25


def _uses(side: Side) -> defaultdict[str, list[int]]:
    """For each family, which of the side's words are its forms. A name is none of them."""
    families, uses = side.families, defaultdict(list)
    own = np.flatnonzero(~families.is_name[side.positions])
    for at, family in zip(own.tolist(), families.ids[side.positions[own]].tolist(), strict=True):
        uses[families.names[family]].append(at)
    return uses


def _never_key(side: Side) -> set[str]:
    """The families that a side's text has only as grammar, names or tags."""
    families = side.families
    barred = np.setdiff1d(families.ids, families.ids[families.may_be_key])
    return {families.names[family] for family in barred.tolist()}


def _tally(uses: list[list[int]], words: int, passage_size: int) -> Tally:
    passages = np.arange(words) * max(words // passage_size, 1) // words
    rows = passages[[at for own in uses for at in own]]
    columns = np.repeat(np.arange(len(uses)), [len(own) for own in uses])
    sizes = np.bincount(passages).astype(float)
    return tally(csr_array((np.ones(len(rows)), (rows, columns)), (len(sizes), len(uses))), sizes)


def _log_rate(own: Tally, others: Tally) -> Floats:
    """A word that is never used counts for half a use (Hardie), unless that would be the more."""
    unused = np.minimum(0.5 / own.words, others.uses / others.words)
    return np.log2(np.where(own.uses > 0, own.uses / own.words, unused))


def key_words(first: Side, second: Side) -> pd.DataFrame:
    """A row for each word that is used a few times: the key words, and then the rest.

    A key word is ranked by the end of its interval that is nearer to no difference. The rest are
    ranked as a character's distinctive words are.
    """
    sides = {"first": (first, a := _uses(first)), "second": (second, b := _uses(second))}
    possible = (a.keys() | b.keys()) - _never_key(first) - _never_key(second)
    words = sorted(word for word in possible if len(a[word]) + len(b[word]) >= _FEWEST_USES)
    size = max(min(len(first), len(second)) // _PASSAGES, _SHORTEST_PASSAGE)
    one, other = (_tally([uses[w] for w in words], len(s), size) for s, uses in sides.values())
    p, low, high = binomial_test(one, other)
    q, least = false_discovery_control(p), np.maximum(low, -high)
    is_key = (q <= _FALSE_SHARE) & (least > 0)
    leads = one.uses / one.words > other.uses / other.words
    forms = (
        {s.index.words[at] for s, uses in sides.values() for at in s.positions[uses[word]].tolist()}
        for word in words
    )
    table = pd.DataFrame(
        {"word": words, "more_in": np.where(leads, first.name, second.name), "key": is_key}
        | {"first_uses": one.uses.astype(int), "second_uses": other.uses.astype(int)}
        | {"first_per_1000": 1_000 * one.uses / one.words}
        | {"second_per_1000": 1_000 * other.uses / other.words}
        | {"log_ratio": _log_rate(one, other) - _log_rate(other, one), "low": low, "high": high}
        | {"p": p, "q": q, "forms": [", ".join(sorted(each)) for each in forms]}
        | {
            f"{name}_place": [s.place(s.positions[uses[w][0]]) if uses[w] else "" for w in words]
            for name, (s, uses) in sides.items()
        }
    )
    own, others = (np.append(each.uses, each.words - each.uses.sum()) for each in (one, other))
    z = keyness(own, others)[:-1]
    order = np.lexsort((-np.where(is_key, least, np.abs(z).round(9)), ~is_key))
    return table.iloc[order].reset_index(drop=True)
