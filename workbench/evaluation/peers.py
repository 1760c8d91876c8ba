"""Two public segmenters, to run beside ours. Each gives breaks as token positions."""

import re
from collections.abc import Sequence

import numpy as np

from workbench.features.measure import Floats, Measure
from workbench.features.pronouns import PERSONS
from workbench.text.tokens import Tokens
from workbench.text.words import word_set

# NLTK's own list is not on PyPI.
_STOPWORDS = word_set(
    """a an the and or but nor if as so than then that this these those of to in on at by for from
    with into up down out over is am are was were be been have has had do does did will shall can
    not no all some any what which who when where why how there here now too very """
    + " ".join(PERSONS.values())
)


def feature_matrix(measures: Sequence[Measure]) -> Floats:
    """The curve's features for each token, as standard scores."""
    columns = [measure.values().astype(float) for measure in measures]
    varied = [c for c in columns if not np.isnan(c).all() and np.nanmin(c) < np.nanmax(c)]
    return np.column_stack([np.nan_to_num((c - np.nanmean(c)) / np.nanstd(c)) for c in varied])


def ruptures_breaks(matrix: Floats, count: int) -> list[int]:
    """The best ``count`` changes of the mean, by ruptures. It is told how many there are."""
    from ruptures import KernelCPD

    search = KernelCPD(kernel="linear", min_size=min(20, len(matrix) // (count + 2)))
    return [int(token) for token in search.fit(matrix).predict(n_bkps=count)[:-1]]


def texttiling_breaks(tokens: Tokens) -> list[int]:
    """NLTK's TextTiling. It cuts only at blank lines, so it is offered one after every line."""
    from nltk.tokenize import TextTilingTokenizer

    text = tokens.text
    spaced = "\n\n".join(re.sub(r"\s+", " ", text.string[a:b]) for a, b in text.lines)
    try:
        tiles = TextTilingTokenizer(stopwords=_STOPWORDS).tokenize(spaced)
    except (ValueError, ZeroDivisionError):
        # Its way of saying that the text is too short to cut.
        return []
    lines = np.cumsum([len(re.findall(r"\S.*", tile)) for tile in tiles])[:-1]
    firsts = np.flatnonzero(tokens.starts_line)
    return sorted({int(firsts[line]) for line in lines if 0 < line < len(firsts)})
