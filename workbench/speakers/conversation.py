"""A network that scores each candidate for each speech, and the chain that joins the speeches.

Fitting passes JAX's NumPy as ``xp``, and JAX's ``scan``.
"""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np

LAYERS = 2
TURNS_AWAY = (-2, -1, 0, 1, 2)
MOVES = ("goes on", "answers", "joins in", "turns to another", "begins anew")
_LEAST = 1e-12


class NetworkInputs(NamedTuple):
    """The cues of some blocks of speeches. The first axis of each array is the block.

    ``people`` is by speech, candidate and cue, and ``speeches`` by speech and cue. ``turns``
    numbers each speech's turn. ``allowed`` is by candidate, and 0 for one that is padding.
    """

    people: Any
    speeches: Any
    turns: Any
    allowed: Any


def network_scores(
    weights: Mapping[str, Any], given: NetworkInputs, xp: Any = np
) -> tuple[Any, Any]:
    """The log-odds that each candidate speaks and is spoken to, and those of each of ``MOVES``."""
    allowed = given.allowed[:, None, :, None]
    of_speeches = given.speeches @ weights["speeches"] + weights["bias"]
    hidden = xp.maximum(given.people @ weights["people"] + of_speeches[:, :, None], 0) * allowed
    # For each speech, the mean over the speeches of each nearby turn.
    away = given.turns[:, None] - given.turns[..., None]
    around = xp.stack([away == step for step in TURNS_AWAY], axis=2).astype(hidden.dtype)
    around = around / xp.maximum(around.sum(axis=-1, keepdims=True), 1)
    blocks, length, width, _ = hidden.shape
    for layer in range(LAYERS):
        # Each candidate's state is passed on to the same candidate in the nearby turns.
        sent = (hidden @ weights[f"send-{layer}"]).reshape(blocks, length, -1)
        heard = around.reshape(blocks, -1, length) @ sent
        heard = heard.reshape(blocks, length, len(TURNS_AWAY), width, -1).transpose(0, 1, 3, 2, 4)
        heard = heard.reshape(blocks, length, width, -1) @ weights[f"hear-{layer}"]
        seen = hidden @ weights[f"own-{layer}"] + heard + weights[f"bias-{layer}"]
        seen = seen + hidden.max(axis=2, keepdims=True) @ weights[f"rivals-{layer}"]
        hidden = (hidden + xp.maximum(seen, 0) @ weights[f"mix-{layer}"]) * allowed
    # A move is judged from the speeches on its two sides.
    best = hidden.max(axis=2)
    both = xp.concatenate([best, xp.roll(best, 1, axis=1), given.speeches], axis=-1)
    moves = xp.maximum(both @ weights["gap"], 0) @ weights["moves"] + weights["moves-bias"]
    return hidden @ weights["roles"] - 1e4 * (1 - allowed), moves


def _scan(step: Callable[..., Any], state: Any, rows: Any, reverse: bool = False) -> Any:
    """What ``jax.lax.scan`` does, in NumPy."""
    kept = []
    for row in list(zip(*rows, strict=True))[:: -1 if reverse else 1]:
        state, value = step(state, row)
        kept.append(value)
    return state, np.stack(kept[:: -1 if reverse else 1])


def speaker_probabilities(
    roles: Any, moves: Any, known: Any, xp: Any = np, scan: Any = _scan
) -> Any:
    """The probability that each candidate speaks, over every course that the talk could take.

    This is the forward-backward algorithm on a chain whose state is a speaker (rows) and a partner
    (columns). ``roles`` and ``moves`` are the network's scores, and ``known`` is 0 for whoever is
    known not to be speaking.
    """
    odds = xp.exp(roles - roles.max(axis=2, keepdims=True))
    is_there = roles[..., 0] > -1e3
    speaks, hears = (odds[..., 0] + 1e-6 * is_there) * known, odds[..., 1] + 1e-6 * is_there
    # The first candidate is anybody at all, and so may be their own partner.
    apart = 1 - xp.diag(xp.arange(speaks.shape[2]) > 0).astype(odds.dtype)
    fits = (speaks[..., None] * hears[:, :, None] * apart).swapaxes(0, 1)
    weights = xp.exp(moves - moves.max(axis=-1, keepdims=True)) + 1e-6
    weights = weights.transpose(1, 2, 0)[..., None, None]

    def scaled(state: Any) -> Any:
        return state / (state.sum(axis=(-2, -1), keepdims=True) + _LEAST**2)

    def moved(state: Any, move: Any, joined: Any) -> Any:
        goes_on, answers, joins_in, turns_to_another, begins_anew = move
        any_partner, anybody = state.sum(2, keepdims=True), state.sum((1, 2), keepdims=True)
        changed = turns_to_another * any_partner + begins_anew * anybody
        return goes_on * state + answers * state.swapaxes(1, 2) + joins_in * joined + changed

    def forward(state: Any, row: Any) -> Any:
        state = scaled(scaled(moved(state, row[1], state.sum(2)[:, None])) * row[0])
        return state, state

    def backward(later: Any, row: Any) -> Any:
        state = scaled(later * row[0])
        return scaled(moved(state, row[1], state.sum(1)[..., None])), later

    start = xp.ones_like(fits[0]) * apart
    before = scan(forward, start, (fits, weights))[1]
    after = scan(backward, start, (fits, weights), reverse=True)[1]
    return scaled(before * after).sum(axis=-1).swapaxes(0, 1)
