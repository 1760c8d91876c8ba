"""A logistic regression over pairs of passages, in which to be alike never counts against."""

from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

from workbench.arrays import logistic, numbered
from workbench.text.tokens import Tokens
from workbench.voices.linking.pairing import Pairing

# Real turns are few beside the splices.
_WORTH = {"plays": 1.5, "dialogue poems": 2}
_PENALTY = 1e-4


class Pairs(NamedTuple):
    """The evidence for each pair of a text, whether it is one voice, and how much it counts."""

    resemblances: dict
    circumstances: dict
    is_same: np.ndarray
    worth: np.ndarray


def pairing_of(case, weights=None):
    tokens = Tokens(case.text)
    return Pairing(tokens, np.searchsorted(tokens.starts, case.starts), weights)


def pairs_of(case):
    """All but neighbours. Long passages count for more, and so do near ones, which are few."""
    pairing, voices = pairing_of(case, {}), numbered(case.voices)
    every, (one, other) = np.arange(len(pairing)), np.triu_indices(len(pairing), 2)
    worth = (pairing.sizes[one] * pairing.sizes[other]) ** 0.25 / np.sqrt(other - one)
    worth *= np.sqrt(len(pairing)) * _WORTH.get(case.kind, 1) / max(worth.sum(), 1e-9)
    evidence = (
        {name: matrix[one, other] for name, matrix in kind(every, every)}
        for kind in (pairing.resemblances, pairing.circumstances)
    )
    return Pairs(*evidence, voices[one] == voices[other], worth)


def fit(texts):
    names = [*texts[0].resemblances, *texts[0].circumstances]
    rows = np.vstack(
        [np.column_stack([*t.resemblances.values(), *t.circumstances.values()]) for t in texts]
    )
    is_same, worth = (np.concatenate(column) for column in list(zip(*texts, strict=True))[2:])
    worth = worth / worth.sum()

    def loss(weights):
        odds = rows @ weights
        error = worth @ (np.logaddexp(0, odds) - is_same * odds) + _PENALTY * weights @ weights
        return error, (worth * (logistic(odds) - is_same)) @ rows + 2 * _PENALTY * weights

    bounds = [(0 if name in texts[0].resemblances else None, None) for name in names]
    best = minimize(loss, np.zeros(len(names)), jac=True, bounds=bounds, method="L-BFGS-B")
    return dict(zip(names, best.x, strict=True))
