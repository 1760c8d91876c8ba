"""The three baselines of section 5.2, and those of layout. Each gives breaks as token positions."""

import numpy as np

from workbench.features.measure import window_sums
from workbench.text.quotations import quotations
from workbench.text.tokens import Tokens
from workbench.voices.curve import change_curve
from workbench.voices.peaks import find_peaks


def random_breaks(length: int, count: int, seed: int = 0) -> list[int]:
    """As many breaks as the reference has, anywhere.

    >>> len(random_breaks(100, 3))
    3
    """
    return sorted((1 + np.random.default_rng(seed).choice(length - 1, count, False)).tolist())


def even_breaks(length: int, count: int) -> list[int]:
    """As many breaks as the reference has, evenly spaced.

    >>> even_breaks(100, 3)
    [25, 50, 75]
    """
    return [round(length * (number + 1) / (count + 1)) for number in range(count)]


def random_feature_breaks(length: int, window: int, seed: int = 0) -> list[int]:
    """The peaks of the curve of one feature that gives each token a random value.

    >>> all(50 <= position <= 950 for position in random_feature_breaks(1000, window=50))
    True
    """
    noise = window_sums(np.random.default_rng(seed).random(length), window)
    peaks = find_peaks(change_curve([noise], length, window), max(1, window // 2))
    return [int(peak) for peak in peaks]


def stanza_breaks(tokens: Tokens) -> list[int]:
    """A break at each stanza or paragraph."""
    offsets = [start for start, _ in tokens.text.paragraphs[1:]]
    return [int(token) for token in np.searchsorted(tokens.starts, offsets)]


def quotation_breaks(tokens: Tokens) -> list[int]:
    """A break where a quotation opens or closes."""
    paired = [quoted for quoted in quotations(tokens) if quoted.paired]
    return sorted({edge for q in paired for edge in (q.start, q.end)} - {0, len(tokens)})


def layout_breaks(tokens: Tokens) -> list[int]:
    """A break at each stanza, at each edge of a quotation, and around lines in capitals."""
    text = tokens.text
    capitals = np.array([text.string[start:end].isupper() for start, end in text.lines])
    edges = np.flatnonzero(tokens.starts_line)[1:][capitals[1:] != capitals[:-1]]
    return sorted({*stanza_breaks(tokens), *quotation_breaks(tokens), *edges.tolist()})
