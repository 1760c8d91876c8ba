"""The words and features of each speech."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from workbench.arrays import Flags, Floats, Integers, numbered
from workbench.dialogue.shuffles import Shuffled, shuffled
from workbench.features.families import DEFAULT_SET
from workbench.features.lsa import VOCABULARY
from workbench.features.measure import Measure
from workbench.features.selection import measures_of
from workbench.metrics.keyness import keyness
from workbench.text.tokens import Tokens

COMMONEST = 100
Comparison = tuple[Shuffled, Floats]


class DistinctiveWord(NamedTuple):
    """A word of one speaker's, beside the others. ``times`` is how much more often they use it."""

    word: str
    uses: int
    speeches: int
    per_1000: float
    others_per_1000: float
    times: float
    z: float


class WordTotals(NamedTuple):
    """Some speeches together: which they are, each word's uses, all uses, and the words used."""

    speeches: Flags
    counts: Floats
    uses: float
    words: int


class SpeechStatistics:
    """The counts of each speech. ``numbers`` gives each token's speech; flags choose speeches."""

    def __init__(self, tokens: Tokens, numbers: Integers) -> None:
        self._tokens, self._numbers = tokens, numbers
        self._forms = list(dict.fromkeys(tokens.lowered))
        cells = numbers[tokens.is_word], numbered(tokens.lowered)[tokens.ids][tokens.is_word]
        self._counts = csr_array((np.ones(len(cells[0])), cells))

    def word_totals(self, speeches: Flags) -> WordTotals:
        """What ``words`` compares with. It is counted once, however many voices are compared."""
        counts = speeches @ self._counts
        return WordTotals(speeches, counts, counts.sum(), int(np.count_nonzero(counts)))

    def words(self, own: Sequence[int], among: WordTotals, most: int) -> list[DistinctiveWord]:
        """The words that most set some speeches, given by number, apart from the rest of a set."""
        rows = self._counts[np.asarray(own)]
        used, column = np.unique(rows.indices, return_inverse=True)
        ours, spread = np.bincount(column, rows.data).astype(float), np.bincount(column)
        is_among = np.repeat(among.speeches[own], np.diff(rows.indptr))
        theirs = among.counts[used] - np.bincount(column, rows.data * is_among)
        unlisted = among.uses - among.counts[used].sum()
        if not (all_theirs := theirs.sum() + unlisted):
            return []
        unused = among.words - int(np.count_nonzero(among.counts[used]))
        scores = keyness(ours, theirs, (unlisted, unused))
        rates = 1_000 * ours / ours.sum(), 1_000 * theirs / all_theirs
        # A word that the others never use counts as used half a time (Hardie's Log Ratio).
        times = rates[0] / np.maximum(rates[1], 500 / all_theirs)
        columns = np.column_stack([*rates, times, scores]).tolist()
        return [
            DistinctiveWord(self._forms[used[at]], int(ours[at]), int(spread[at]), *columns[at])
            for at in np.argsort(-scores, kind="stable")[:most]
            if scores[at] > 0
        ]

    @cached_property
    def measures(self) -> list[Measure]:
        """The paper's features that have a meaning and a value for a token, and are a speaker's."""
        every = measures_of(self._tokens.text, DEFAULT_SET, without="quotation-marks")
        return [m for m in every if m.more != VOCABULARY and not np.isnan(m.values()).all()]

    @cached_property
    def _totals(self) -> Floats:
        """For each speech and feature, the sum, the sum of squares and the tokens counted."""
        columns = []
        for values in (measure.values() for measure in self.measures):
            known = np.nan_to_num(values)
            weights = known, known**2, ~np.isnan(values)
            columns.append([np.bincount(self._numbers, each) for each in weights])
        return np.transpose(columns, (1, 2, 0))

    def features(self, own: Flags) -> tuple[Floats, Floats]:
        """Each feature's mean and deviation over the tokens of some speeches."""
        sums, squares, sizes = own @ self._totals
        sizes = np.where(sizes > 0, sizes, np.nan)
        return sums / sizes, np.sqrt(np.maximum(squares / sizes - (sums / sizes) ** 2, 0))

    def shuffled_features(self, first: Flags, second: Flags, shuffles: int) -> Comparison:
        """Two speakers' differences beside those of chance, and each feature's deviation."""
        sums, _, sizes = self._totals[:, both := first | second]
        return shuffled(sums, sizes, first[both], shuffles), self.features(both)[1]

    def shuffled_words(self, first: Flags, second: Flags, shuffles: int) -> Comparison:
        """The same for each of the commonest words of the two together."""
        counts = self._counts[np.flatnonzero(both := first | second)]
        totals, sizes = counts.sum(axis=0), counts.sum(axis=1)[:, None]
        commonest = np.argsort(-totals, kind="stable")[: min(COMMONEST, np.count_nonzero(totals))]
        rates = totals[commonest] / totals.sum()
        found = shuffled(counts[:, commonest].toarray(), sizes, first[both], shuffles)
        return found, np.sqrt(rates * (1 - rates))
