"""A work cut into the pieces that are judged: clauses of narration, and whole speeches."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from workbench.arrays import Flags, Floats, Integers
from workbench.text.segments import Segment
from workbench.text.sentences import sentences
from workbench.text.token_lists import PAUSES, token_lists
from workbench.text.tokens import Tokens


class Clauses:
    """The clauses in order. ``starts`` and ``ends`` are tokens, and ``at`` is each token's clause.

    ``sentence`` and ``paragraph`` number what holds each clause. A speech parts two sentences.
    """

    def __init__(self, tokens: Tokens, speeches: Sequence[Segment], tags: NDArray[np.str_]) -> None:
        self.tokens, self.tags = tokens, tags
        spans = tokens.starts.searchsorted(np.reshape([s.span for s in speeches], (-1, 2)))
        edges_passed = spans.ravel().searchsorted(np.arange(len(tokens)), side="right")
        self.is_spoken: Flags = edges_passed % 2 == 1

        opens_sentence = np.zeros(len(tokens) + 1, dtype=bool)
        firsts = [start for paragraph in sentences(tokens.text) for start, _ in paragraph]
        opens_sentence[tokens.starts.searchsorted(firsts)] = True
        opens_sentence[:-1] &= ~self.is_spoken
        opens_sentence[[0, *spans.ravel()]] = True
        follows_pause = np.roll(self.where(PAUSES), 1) & tokens.is_word
        follows_pause &= ~np.roll(self.where({"."}), 1)
        # What is thought begins at "that" in "she was sure that he would come".
        opens_report = self.where({"that"}) & np.roll(np.isin(tags.astype("U2"), ["VB", "JJ"]), 1)
        is_first = opens_sentence[:-1] | ((follows_pause | opens_report) & ~self.is_spoken)

        self.starts: Integers = np.flatnonzero(is_first)
        self.ends: Integers = np.append(self.starts[1:], len(tokens))
        self.at: Integers = is_first.cumsum() - 1
        self.is_speech: Flags = self.is_spoken[self.starts]
        self.sentence: Integers = opens_sentence[self.starts].cumsum() - 1
        self.paragraph = token_lists(tokens).paragraph_starts.searchsorted(self.starts, "right") - 1
        self.words = self.total(tokens.is_word)

    def __len__(self) -> int:
        return len(self.starts)

    def where(self, words: frozenset[str] | set[str]) -> Flags:
        """For each token, whether it is one of some words in lower case."""
        return np.array([form in words for form in self.tokens.lowered])[self.tokens.ids]

    def total(self, by_token: NDArray[np.generic]) -> Floats:
        """The sum over each clause of a value for each token."""
        return np.add.reduceat(by_token, self.starts, dtype=float)
