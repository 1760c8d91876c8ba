"""Formality (section 4.2), after Brooke, Wang and Hirst (2010), whose lexicon is not public.

A word is formal if its vector leans towards our formal seeds, if it is rare, and if it is long.
The three count equally, each in standard deviations over the vectors' vocabulary.
"""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from workbench.arrays import Floats
from workbench.features.familiarity import web_count
from workbench.features.lsa import type_vectors
from workbench.features.measure import Measure
from workbench.features.prepared_text import PreparedText
from workbench.features.vectors import Vectors

FORMAL_SEEDS = """accordingly aforementioned albeit ascertain attributable commensurate comprise
constitute deem discern elucidate endeavour enumerate facilitate henceforth herein hitherto
inasmuch manifest notwithstanding ostensibly pertaining predominantly preclude pursuant requisite
respectively subsequent substantive thereby therein thereof whereas whereby wherein"""
INFORMAL_SEEDS = """anyway awful booze buddy crap cute dad damn dude dumb dunno folks gonna gosh
gotta guy guys hey huh kid kinda lots mom nah nope okay pal silly stuff stupid wanna weird wow
yeah yep"""


def _signs_of_formality(words: Sequence[str], their_vectors: Floats, direction: Floats) -> Floats:
    rarity = -np.log1p([web_count(word) for word in words])
    return np.column_stack([their_vectors @ direction, rarity, [len(word) for word in words]])


@lru_cache(maxsize=4)
def _direction_and_norms(vectors: Vectors) -> tuple[Floats, Floats, Floats]:
    def centre(seeds: str) -> Floats:
        rows = [vectors.rows[seed] for seed in seeds.split() if seed in vectors.rows]
        total: Floats = vectors.matrix[rows].sum(axis=0)
        return total / max(len(rows), 1)

    direction = centre(FORMAL_SEEDS) - centre(INFORMAL_SEEDS)
    vocabulary = _signs_of_formality(vectors.words, vectors.matrix, direction)
    return direction, vocabulary.mean(axis=0), np.maximum(vocabulary.std(axis=0), 1e-9)


def formality(prepared: PreparedText) -> list[Measure]:
    """The mean formality of the words."""
    if own := prepared.resources.formality:
        scores = prepared.look_up(own.scores, 0.0)
    else:
        direction, mean, deviation = _direction_and_norms(prepared.vectors)
        signs = _signs_of_formality(prepared.tokens.lowered, type_vectors(prepared), direction)
        scores = ((signs - mean) / deviation).mean(axis=1).tolist()
    return [prepared.mean_over_words("formality", "more formal", "less formal", scores)]
