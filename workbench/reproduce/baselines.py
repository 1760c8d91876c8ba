"""The three baselines of section 5.2, and those of layout. Each gives breaks as token positions."""

import numpy as np
from numpy.random import default_rng

from workbench.arrays import window_sums
from workbench.curve import change, peaks
from workbench.datasets.cases import Case
from workbench.metrics.breaks import Breaks
from workbench.text.model import Text
from workbench.text.quotations import quotations
from workbench.text.tokens import tokenize


def papers_baselines(case: Case, window: int, seed: int) -> dict[str, list[Breaks]]:
    """Fifty runs of random breaks, one of even ones, and fifty of a feature that is only noise."""
    length, count, seeds = case.length, len(case.breaks), range(50 * seed, 50 * seed + 50)
    noises = (window_sums(default_rng(each).random(length), window) for each in seeds)
    return {
        "Random breaks": [1 + default_rng(s).choice(length - 1, count, False) for s in seeds],
        "Even spread": [[round(length * (n + 1) / (count + 1)) for n in range(count)]],
        "Random feature": [peaks(change(noise, window), max(1, window // 2)) for noise in noises],
    }


def stanza_breaks(text: Text) -> list[int]:
    """A break at each stanza or paragraph."""
    return [tokenize(text).within(span)[0] for span in text.paragraphs[1:]]


def quotation_breaks(text: Text) -> list[int]:
    """A break where a quotation opens or closes."""
    paired = [quoted for quoted in quotations(tokenize(text)) if quoted.paired]
    return sorted({edge for q in paired for edge in (q.start, q.end)} - {0, len(tokenize(text))})


def layout_breaks(text: Text) -> list[int]:
    """A break at each stanza, at each edge of a quotation, and around lines in capitals."""
    capitals = np.array([text.string[start:end].isupper() for start, end in text.lines])
    edges = np.flatnonzero(tokenize(text).starts_line)[1:][capitals[1:] != capitals[:-1]]
    return sorted({*stanza_breaks(text), *quotation_breaks(text), *edges.tolist()})
