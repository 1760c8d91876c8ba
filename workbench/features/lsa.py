"""The dimensions of the word vectors, each a feature (section 4.2)."""

import numpy as np

from workbench.arrays import Floats
from workbench.features.measure import Measure
from workbench.features.profile import Profile

VOCABULARY = "a different vocabulary"


def type_vectors(profile: Profile) -> Floats:
    """A vector for each type, which is zero for an unknown one."""
    vectors = profile.vectors
    rows = np.array(profile.look_up(vectors.rows, -1))
    return np.where(rows[:, None] >= 0, vectors.matrix[rows], 0)


def lsa(profile: Profile) -> list[Measure]:
    """The mean of the words' vectors."""
    return [
        profile.of_words(f"lsa-{number}", VOCABULARY, VOCABULARY, column.tolist())
        for number, column in enumerate(type_vectors(profile).T, start=1)
    ]
