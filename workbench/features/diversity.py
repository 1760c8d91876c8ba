"""The type-token ratio (section 4.1)."""

from functools import cached_property

import numpy as np

from workbench.arrays import Floats, Integers, numbered, window_sums
from workbench.features.measure import Measure
from workbench.features.prepared_text import PreparedText


class _TypeTokenRatio(Measure):
    """Here ``table`` numbers the distinct words, and is NaN for punctuation."""

    def values(self, start: int = 0, end: int | None = None) -> Floats:
        """NaN for every token, since a single one has no ratio."""
        return np.full(len(self.index[start:end]), np.nan)

    @cached_property
    def _repeats(self) -> tuple[Integers, Integers]:
        """Where each word was last heard, and where it is heard again."""
        words = self.table.take(self.index)
        places = np.flatnonzero(~np.isnan(words))
        # Sorting brings each token next to the previous occurrence of its word.
        by_word = np.sort(words[places].astype(np.int64) * len(words) + places) % len(words)
        is_same_word = words[by_word[1:]] == words[by_word[:-1]]
        return by_word[:-1][is_same_word], by_word[1:][is_same_word]

    def over_windows(self, window: int) -> Floats:
        """The number of distinct words in each window, divided by its number of words."""
        (previous, repeated), is_word = self._repeats, ~np.isnan(self.table).take(self.index)
        fits_a_window = repeated - previous < window
        # Such a pair is one repeat in each of a run of windows: those that hold both.
        first_window = np.maximum(repeated[fits_a_window] - window + 1, 0)
        after_last_window = previous[fits_a_window] + 1
        window_count = len(is_word) - window + 1
        begun = np.bincount(first_window, minlength=window_count)[:window_count]
        ended = np.bincount(after_last_window, minlength=window_count)[:window_count]
        repeats = np.cumsum(begun - ended)
        word_counts = window_sums(is_word, window)
        return 1 - repeats / np.maximum(word_counts, 1)


def type_token_ratio(prepared: PreparedText) -> list[Measure]:
    """How varied the words are."""
    tokens = prepared.tokens
    table = np.where(tokens.type_is_word, numbered(tokens.lowered), np.nan)
    more, less = "less repetition of words", "more repetition of words"
    return [_TypeTokenRatio("type-token-ratio", more, less, table, tokens.ids)]
