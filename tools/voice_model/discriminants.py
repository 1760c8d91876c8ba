"""Fit the projection: the directions in which voices differ most and their own lines least."""

from collections import Counter

import numpy as np
from scipy.linalg import eigh

from workbench.arrays import columns_named
from workbench.text.speeches import speeches_in
from workbench.text.tokens import Tokens
from workbench.voices.model.style import (
    Projection,
    line_shapes,
    traits_of,
    type_shares,
    type_wording,
    weights_of,
)
from workbench.voices.model.units import Units

TRAITS = 900
WORDING_DIRECTIONS, SHAPE_DIRECTIONS = 20, 10
RIDGE = 1.0


def units_of(text, breaks=()):
    """A text cut as it is cut in use, at its speeches too, and also at some tokens."""
    tokens = Tokens(text)
    return Units(tokens, speeches_in(tokens), tokens.starts[list(breaks)].tolist())


def _directions(classes, count, ridge):
    """Each class is a matrix of rows and their weights."""
    means = np.array([np.average(rows, axis=0, weights=weights) for rows, weights in classes])
    totals = np.array([weights.sum() for _, weights in classes])
    residuals = np.vstack(
        [
            (rows - mean) * np.sqrt(w)[:, None]
            for (rows, w), mean in zip(classes, means, strict=True)
        ]
    )
    within = residuals.T @ residuals / (len(residuals) - len(classes))
    trust = np.minimum(totals, 40)
    between = np.cov(means.T, aweights=trust) - within * np.average(1 / totals, weights=trust)
    steadied = within + np.diag(ridge * within.diagonal() + 1e-6)
    directions = eigh(between, steadied)[1][:, ::-1][:, :count]
    directions /= np.sqrt(np.einsum("ij,ik,kj->j", directions, within, directions, optimize=True))
    spread = np.einsum("ij,ik,kj->j", directions, between, directions, optimize=True)
    # On new voices the spread is smaller than on those that chose the directions.
    return directions, np.clip(spread / 2, 0.02, 3)


def fit_projection(sources):
    all_units = [units_of(source.text) for source in sources]
    users = Counter(
        name
        for units in all_units
        for name in sorted({name for word in units.tokens.lowered for name in traits_of(word)})
    )
    traits = [name for name, _ in users.most_common(TRAITS)]
    traits += [n for n, count in users.items() if n[:5] in ("word ", "mark ") and count > 40]
    traits = list(dict.fromkeys(traits))
    columns = {name: column for column, name in enumerate(traits)}
    wording, shape = [], []
    for units in all_units:
        held, vectors = type_wording(units.tokens.lowered, columns)
        wording_weights, shape_weights = weights_of(units)
        rows = type_shares(units) @ np.hstack([held.toarray(), vectors])
        wording.append((rows[:80], wording_weights[:80]))
        shapes = line_shapes(units)
        shape.append((columns_named(shapes, shapes)[:80], shape_weights[:80]))
    return Projection(
        traits,
        list(shapes),
        *_directions(wording, WORDING_DIRECTIONS, RIDGE),
        *_directions(shape, SHAPE_DIRECTIONS, RIDGE / 10),
    )
