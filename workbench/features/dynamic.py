"""The words and character trigrams that are frequent in a text, or clumped (section 4.1)."""

from collections import defaultdict
from collections.abc import Iterable

import numpy as np

from workbench.arrays import Floats, Integers
from workbench.features.measure import Measure
from workbench.features.profile import Profile
from workbench.text.tokens import Tokens

RANKINGS = ("tf", "tf-cl")


def clumpiness(positions: Integers, length: int) -> float:
    """0 for evenly spread positions, and towards 1 for positions in one clump.

    >>> clumpiness(np.array([25, 50, 75]), 100)
    0.0
    """
    gaps = np.diff(positions, prepend=0, append=length) / length
    return float(np.sqrt(gaps.var() / gaps.mean()))


def top_items(
    tokens: Tokens, items_of_types: Iterable[Iterable[str]], ranking: str, count: int
) -> dict[str, Floats]:
    """The best items, each with how often each type holds it. Ties go by the alphabet."""
    holders = defaultdict(list)
    for type_id, items in enumerate(items_of_types):
        for item in items:
            holders[item].append(type_id)
    frequencies = np.bincount(tokens.ids)
    positions = np.split(np.argsort(tokens.ids, kind="stable"), np.cumsum(frequencies)[:-1])

    def weight(item: str) -> float:
        found = np.sort(np.concatenate([positions[type_id] for type_id in holders[item]]))
        return len(found) * (clumpiness(found, len(tokens)) if ranking == "tf-cl" else 1)

    best = sorted(holders, key=lambda item: (-weight(item), item))[:count]
    size = len(tokens.types)
    return {item: np.bincount(holders[item], minlength=size).astype(np.float32) for item in best}


def _items(form: str) -> list[str]:
    if not form[0].isalnum():
        return []
    trigrams = (form[start : start + 3] for start in range(len(form) - 2))
    return [f"word:{form}", *(f"trigram:{t}" for t in trigrams if t.isalnum())]


def dynamic(profile: Profile, ranking: str = "tf-cl", count: int = 500) -> list[Measure]:
    """How often each of the best words and trigrams occurs."""
    tokens = profile.tokens
    measures = []
    for name, table in top_items(tokens, map(_items, tokens.lowered), ranking, count).items():
        kind, _, item = name.partition(":")
        plain = f"“{item}”" if kind == "word" else f"the letters “{item}”"
        measures.append(Measure(name, f"more of {plain}", f"less of {plain}", table, tokens.ids))
    return measures
