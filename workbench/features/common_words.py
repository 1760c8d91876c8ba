"""The commonest words of a text, on which Burrows's Delta rests."""

from collections import Counter

import numpy as np

from workbench.features.measure import Measure
from workbench.features.prepared_text import PreparedText


def one_word(prepared: PreparedText, word: str) -> Measure:
    """The share of the words that are this one, in any case."""
    tokens = prepared.tokens
    table = np.where(tokens.type_is_word, [form == word for form in tokens.lowered], np.nan)
    more, less = f"more of “{word}”", f"less of “{word}”"
    return Measure(f"word:{word}", more, less, table.astype(np.float32), tokens.ids)


def common_words(prepared: PreparedText, count: int = 100) -> list[Measure]:
    """The share of each of the commonest words, without numbers. Ties go by the alphabet."""
    tokens, totals = prepared.tokens, Counter[str]()
    for form, total in zip(tokens.lowered, np.bincount(tokens.ids).tolist(), strict=True):
        if form[0].isalpha():
            totals[form] += total
    best = sorted(totals, key=lambda word: (-totals[word], word))[:count]
    return [one_word(prepared, word) for word in best]
