"""Fit the network with JAX."""

import jax
import jax.numpy as jnp
import numpy as np
import optax

from workbench.voices.model.fitted import GUIDANCE_WEIGHT
from workbench.voices.model.network import POOLING_LAYERS, REACHES, log_odds

WIDTH = 40
EPOCHS = 8
DROPOUT = 0.1
# Layout, rhyme and quotation marks come first. To drop one would change what the text shows.
UNDROPPED = slice(16)
UNITS_IN_A_BATCH = 4_096
PADDED_LENGTHS = (64, 128, 192, 256, 384, 512)
GUIDED_SHARE = 0.12


def _initial(columns, rng):
    def drawn(rows, count, gain=1.0):
        return rng.normal(0, gain / np.sqrt(rows), (rows, count))

    weights = {"input": drawn(columns, WIDTH), "input-bias": np.zeros(WIDTH)}
    for layer in range(len(REACHES)):
        weights[f"near-{layer}"] = drawn(3 * WIDTH, WIDTH)
        weights[f"bias-{layer}"] = np.zeros(WIDTH)
        weights[f"mix-{layer}"] = drawn(WIDTH, WIDTH, 0.3)
    for layer in POOLING_LAYERS:
        weights[f"gate-{layer}"] = drawn(WIDTH, WIDTH)
        weights[f"text-{layer}"] = drawn(WIDTH, WIDTH, 0.5)
    weights |= {"output": drawn(WIDTH, 1, 0.3)[:, 0], "output-bias": np.array(-3.0)}
    return {name: jnp.asarray(values, "float32") for name, values in weights.items()}


def _guidance(answers, rng):
    """What a scholar might fix: 1 at some switches, and -1 inside a few passages."""
    known = np.zeros(len(answers))
    if rng.random() < GUIDED_SHARE:
        for start in rng.integers(len(answers), size=rng.integers(4)):
            known[start : start + rng.integers(3, 15)] = -1
        known[answers > 0] = 0
        known[(answers == 1) & (rng.random(len(answers)) < rng.uniform(0, 0.4))] = 1
    return known


def _batches(examples, rng):
    """Padded to a few lengths, since JAX compiles once for each."""
    by_length = {length: [] for length in PADDED_LENGTHS}
    for index in rng.permutation(len(examples)):
        units = len(examples[index].answers)
        by_length[min(n for n in PADDED_LENGTHS if n >= units)].append(examples[index])
    groups = [
        (length, members[start : start + size])
        for length, members in by_length.items()
        for size in [UNITS_IN_A_BATCH // length]
        for start in range(0, len(members) - size + 1, size)
    ]
    for index in rng.permutation(len(groups)):
        length, members = groups[index]
        inputs = np.zeros((len(members), length, members[0].inputs.shape[1] + 1), "float32")
        answers, present = np.zeros((2, len(members), length), "float32")
        for row, example in enumerate(members):
            count = len(example.answers)
            kept = (rng.random(example.inputs.shape, "float32") > DROPOUT) / (1 - DROPOUT)
            kept[:, UNDROPPED] = 1
            inputs[row, :count, :-1] = example.inputs * kept
            inputs[row, :count, -1] = GUIDANCE_WEIGHT * _guidance(example.answers, rng)
            answers[row, :count], present[row, :count] = example.answers, 1
        yield inputs, answers, present


def _loss(weights, inputs, answers, present):
    said = jax.vmap(lambda rows, mask: log_odds(weights, rows, mask[:, None], jnp))(inputs, present)
    errors = optax.sigmoid_binary_cross_entropy(said, answers) * present
    return errors[:, 1:].sum() / UNITS_IN_A_BATCH


def fit_network(examples, seed, after_epoch=None):
    rng = np.random.default_rng(seed)
    weights = _initial(examples[0].inputs.shape[1] + 1, rng)
    steps = EPOCHS * sum(1 for _ in _batches(examples, rng))
    schedule = optax.warmup_cosine_decay_schedule(0, 3e-3, steps // 20, steps)
    optimiser = optax.chain(optax.clip_by_global_norm(1), optax.adamw(schedule, weight_decay=0.1))

    @jax.jit
    def step(weights, state, batch):
        updates, state = optimiser.update(jax.grad(_loss)(weights, *batch), state, weights)
        return optax.apply_updates(weights, updates), state

    state = optimiser.init(weights)
    for _ in range(EPOCHS):
        for batch in _batches(examples, rng):
            weights, state = step(weights, state, batch)
        if after_epoch:
            after_epoch({name: np.asarray(values) for name, values in weights.items()})
    return {name: np.asarray(values) for name, values in weights.items()}
