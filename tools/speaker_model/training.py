"""Fit a network with JAX, for the probability that the chain gives to each marked speaker."""

import jax
import jax.numpy as jnp
import numpy as np
import optax

from workbench.speakers.conversation import (
    LAYERS,
    MOVES,
    TURNS_AWAY,
    NetworkInputs,
    network_scores,
    speaker_probabilities,
)

WIDTH, SENT = 32, 12
STEPS, BATCH = 1_500, 8
DROPOUT, DECAY, RATE = 0.1, 0.1, 5e-3
ANSWERED_BLOCKS, ANSWERED_SPEECHES = 0.25, 0.05


def _initial(of_people, of_speeches, rng):
    def drawn(rows, count, gain=1.0):
        return rng.normal(0, gain / np.sqrt(rows), (rows, count))

    weights = {"people": drawn(of_people, WIDTH, 1.5), "speeches": drawn(of_speeches, WIDTH)}
    for layer in range(LAYERS):
        weights[f"send-{layer}"] = drawn(WIDTH, SENT)
        weights[f"hear-{layer}"] = drawn(SENT * len(TURNS_AWAY), WIDTH)
        weights[f"own-{layer}"] = drawn(WIDTH, WIDTH)
        weights[f"rivals-{layer}"] = drawn(WIDTH, WIDTH, 0.3)
        weights[f"mix-{layer}"] = drawn(WIDTH, WIDTH, 0.3)
        weights[f"bias-{layer}"] = np.zeros(WIDTH)
    weights["bias"], weights["roles"] = np.zeros(WIDTH), drawn(WIDTH, 2, 0.3)
    weights["gap"] = drawn(2 * WIDTH + of_speeches, WIDTH)
    weights["moves"] = drawn(WIDTH, len(MOVES), 0.3)
    weights["moves-bias"] = np.array([0, 0, -3, -3, -6])
    return {name: jnp.asarray(values, "float32") for name, values in weights.items()}


def _loss(weights, given, answers, told):
    roles, moves = network_scores(weights, given, jnp)
    roles = jnp.where((given.turns < 0)[..., None, None] & (roles > -1e3), 0, roles)
    known = jnp.where(told[..., None], answers, 1)
    right = (speaker_probabilities(roles, moves, known, jnp, jax.lax.scan) * answers).sum(axis=-1)
    counted = answers.any(axis=-1) & ~told
    return -(jnp.log(right + 1e-5) * counted).sum() / counted.size


def fit_network(arrays, shares, seed):
    """``shares`` is the chance of drawing each block."""
    rng = np.random.default_rng(seed)
    weights = _initial(arrays[0].shape[-1], arrays[1].shape[-1], rng)
    schedule = optax.warmup_cosine_decay_schedule(0, RATE, STEPS // 20, STEPS)
    optimiser = optax.chain(optax.clip_by_global_norm(1), optax.adamw(schedule, weight_decay=DECAY))

    @jax.jit
    def step(weights, state, *batch):
        updates, state = optimiser.update(jax.grad(_loss)(weights, *batch), state, weights)
        return optax.apply_updates(weights, updates), state

    state = optimiser.init(weights)
    for rows in rng.choice(len(shares), (STEPS, BATCH), p=shares):
        people, speeches, turns, allowed, answers = (array[rows] for array in arrays)
        kept = rng.random((BATCH, people.shape[1], 1, people.shape[3]), "float32") > DROPOUT
        given = NetworkInputs(people * (kept / np.float32(1 - DROPOUT)), speeches, turns, allowed)
        told = (rng.random(turns.shape) < ANSWERED_SPEECHES) & answers.any(axis=-1)
        told &= rng.random((BATCH, 1)) < ANSWERED_BLOCKS
        weights, state = step(weights, state, given, answers, told)
    return {name: np.asarray(values) for name, values in weights.items()}
