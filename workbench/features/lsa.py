"""The dimensions of the word vectors, each a feature (section 4.2)."""

import numpy as np

from workbench.arrays import Floats
from workbench.features.measure import Measure
from workbench.features.prepared_text import PreparedText

VOCABULARY = "a different vocabulary"


def type_vectors(prepared: PreparedText) -> Floats:
    """A vector for each type, which is zero for an unknown one."""
    vectors = prepared.vectors
    rows = np.array(prepared.look_up(vectors.rows, -1))
    return np.where(rows[:, None] >= 0, vectors.matrix[rows], 0)


def lsa(prepared: PreparedText) -> list[Measure]:
    """The mean of the words' vectors."""
    return [
        prepared.mean_over_words(f"lsa-{number}", VOCABULARY, VOCABULARY, column.tolist())
        for number, column in enumerate(type_vectors(prepared).T, start=1)
    ]
