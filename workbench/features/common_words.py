"""The commonest words of a text, on which Burrows's Delta rests."""

import numpy as np

from workbench.features.dynamic import top_items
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
    words = ([form] if form[0].isalpha() else [] for form in prepared.tokens.lowered)
    return [one_word(prepared, word) for word in top_items(prepared.tokens, words, "tf", count)]
