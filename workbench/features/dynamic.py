"""The words and character trigrams that are frequent in a text, or clumped (section 4.1)."""

from collections import defaultdict
from collections.abc import Iterable

import numpy as np

from workbench.arrays import Floats, Integers
from workbench.features.measure import Measure
from workbench.features.prepared_text import PreparedText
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
    """The items, such as trigrams, that rank highest, each with its count in each type.

    "tf" ranks by frequency, and "tf-cl" by frequency times clumpiness. Ties go by the alphabet.
    """
    types_with = defaultdict(list)
    for type_id, items in enumerate(items_of_types):
        for item in items:
            types_with[item].append(type_id)
    frequencies = np.bincount(tokens.ids)
    tokens_by_type = np.argsort(tokens.ids, kind="stable")
    positions = np.split(tokens_by_type, np.cumsum(frequencies)[:-1])

    def weight(item: str) -> float:
        found = np.sort(np.concatenate([positions[type_id] for type_id in types_with[item]]))
        return len(found) * (clumpiness(found, len(tokens)) if ranking == "tf-cl" else 1)

    best = sorted(types_with, key=lambda item: (-weight(item), item))[:count]
    size = len(tokens.types)
    return {item: np.bincount(types_with[item], minlength=size).astype(np.float32) for item in best}


def _word_and_trigrams(form: str) -> list[str]:
    if not form[0].isalnum():
        return []
    trigrams = (form[start : start + 3] for start in range(len(form) - 2))
    return [f"word:{form}", *(f"trigram:{t}" for t in trigrams if t.isalnum())]


def dynamic(prepared: PreparedText, ranking: str = "tf-cl", count: int = 500) -> list[Measure]:
    """How often each of the highest-ranked words and trigrams occurs."""
    tokens = prepared.tokens
    measures = []
    for name, table in top_items(
        tokens, map(_word_and_trigrams, tokens.lowered), ranking, count
    ).items():
        kind, _, item = name.partition(":")
        plain = f"“{item}”" if kind == "word" else f"the letters “{item}”"
        measures.append(Measure(name, f"more of {plain}", f"less of {plain}", table, tokens.ids))
    return measures
