"""The three baselines of section 5.2, and those of layout. Each gives breaks as token numbers."""

from collections.abc import Sequence

import numpy as np
from numpy.random import default_rng

from workbench import Text, curve, features

from .cases import Case, token_starts

RUNS = 50


def papers_baselines(case: Case, window: int, seed: int) -> dict[str, list[Sequence[int]]]:
    """Fifty runs of random breaks, one of even ones, and fifty of a feature that is only noise."""
    length, count, seeds = case.length, len(case.breaks), range(RUNS * seed, RUNS * (seed + 1))

    def peaks_of_noise(seed: int) -> np.ndarray:
        windows = np.convolve(default_rng(seed).random(length), np.ones(window), "valid")
        return curve.peaks(curve.change(windows, window), max(1, window // 2))

    return {
        "Random breaks": [1 + default_rng(s).choice(length - 1, count, False) for s in seeds],
        "Even spread": [[round(length * (n + 1) / (count + 1)) for n in range(count)]],
        "Random feature": [peaks_of_noise(s) for s in seeds],
    }


def stanza_breaks(text: Text) -> list[int]:
    """A break at each stanza or paragraph."""
    return np.searchsorted(token_starts(text), [start for start, _ in text.paragraphs[1:]]).tolist()


def quotation_breaks(text: Text) -> list[int]:
    """A break where a quotation opens or closes."""
    paired = features.quotations(text).query("paired")
    return sorted({*paired["start"], *paired["end"]} - {0, len(token_starts(text))})


def layout_breaks(text: Text) -> list[int]:
    """A break at each stanza, at each edge of a quotation, and around lines in capitals."""
    first_tokens = np.searchsorted(token_starts(text), [start for start, _ in text.lines])
    in_capitals = np.array([text.string[start:end].isupper() for start, end in text.lines])
    edges = first_tokens[1:][in_capitals[1:] != in_capitals[:-1]]
    return sorted({*stanza_breaks(text), *quotation_breaks(text), *edges.tolist()})
