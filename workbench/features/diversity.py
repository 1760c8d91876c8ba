"""The type-token ratio (section 4.1)."""

import numpy as np

from workbench.arrays import Floats, numbered, window_sums
from workbench.features.measure import Measure
from workbench.features.profile import Profile


class _TypeTokenRatio(Measure):
    """Here ``table`` numbers the distinct words, and is NaN for punctuation."""

    def values(self, start: int = 0, end: int | None = None) -> Floats:
        """No word carries a ratio by itself."""
        return np.full(len(self.index[start:end]), np.nan)

    def over_windows(self, window: int) -> Floats:
        """Distinct words over words."""
        words = self.table[self.index]
        order = np.argsort(words, kind="stable")
        again = words[order[1:]] == words[order[:-1]]
        earlier, later = order[:-1][again], order[1:][again]
        near = later - earlier < window
        # A word repeats in each window that holds both it and its previous occurrence.
        size = len(words) - window + 1
        opened = np.bincount(np.maximum(later[near] - window + 1, 0), minlength=size)
        closed = np.bincount(earlier[near] + 1, minlength=size)
        repeats = np.cumsum(opened[:size] - closed[:size])
        return 1 - repeats / np.maximum(window_sums(~np.isnan(words), window), 1)


def type_token_ratio(profile: Profile) -> list[Measure]:
    """How varied the words are."""
    tokens = profile.tokens
    table = np.where(tokens.type_is_word, numbered(tokens.lowered), np.nan)
    more, less = "less repetition of words", "more repetition of words"
    return [_TypeTokenRatio("type-token-ratio", more, less, table, tokens.ids)]
