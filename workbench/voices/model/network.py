"""A small network that weighs the evidence at each unit with that of its neighbours and its text.

Pooling over the whole run lets one text's habits count: where stanza breaks or quotation marks
mostly part unlike passages, the doubtful ones become likelier switches too.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np

# How many units each layer looks to either side.
REACHES = (1, 2, 4, 8, 16, 3, 1)
POOLING_LAYERS = (1, 4)


def _shifted(hidden: Any, reach: int, xp: Any) -> list[Any]:
    padded = xp.pad(hidden, ((reach, reach), (0, 0)))
    return [padded[: len(hidden)], hidden, padded[2 * reach :]]


def log_odds(weights: Mapping[str, Any], inputs: Any, present: Any = None, xp: Any = np) -> Any:
    """The log-odds of a switch at each row of ``inputs``.

    Fitting passes JAX's NumPy as ``xp``, and ``present`` to say which rows are not padding.
    """
    present = xp.ones((len(inputs), 1), dtype=inputs.dtype) if present is None else present
    hidden = xp.maximum(inputs @ weights["input"] + weights["input-bias"], 0) * present
    for layer, reach in enumerate(REACHES):
        seen = xp.concatenate(_shifted(hidden, reach, xp), axis=1) @ weights[f"near-{layer}"]
        if layer in POOLING_LAYERS:
            gates = (1 + xp.tanh(hidden @ weights[f"gate-{layer}"])) * present
            pooled = (gates * hidden).sum(axis=0) / (gates.sum(axis=0) + 4)
            seen = seen + pooled @ weights[f"text-{layer}"]
        change = xp.maximum(seen + weights[f"bias-{layer}"], 0) @ weights[f"mix-{layer}"]
        hidden = (hidden + change) * present
    return hidden @ weights["output"] + weights["output-bias"]
