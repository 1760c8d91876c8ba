"""Fit a network with JAX, for the probability that the chain gives to the true labels."""

from collections import Counter

import jax
import jax.numpy as jnp
import numpy as np
import optax

from tools.speech_model.material import SHARES
from workbench.text.speech_model.cues import NetworkInputs
from workbench.text.speech_model.fitted import BARRED
from workbench.text.speech_model.network import (
    ANSWERS,
    CLOSES,
    OPENS,
    POOLING_LAYERS,
    REACHES,
    SPEAKS_ON,
    STEPS,
    TELLS_ON,
    step_scores,
)

OF_WORD, OF_PHRASE, WIDTH = 24, 40, 48
UPDATES, CLAUSES, TOKENS = 5_000, 1_024, 8_192
DROPOUT, DECAY, RATE = 0.1, 0.1, 6e-3


def _initial(names, rng):
    def drawn(rows, count, gain=1.0):
        return rng.normal(0, gain / np.sqrt(rows), (rows, count))

    weights = {
        "words": rng.normal(0, 0.1, (len(names["words"]), OF_WORD)),
        "kinds": rng.normal(0, 0.3, (len(names["kinds"]), OF_WORD)),
        "phrases": drawn(3 * OF_WORD, OF_PHRASE, 2),
        "phrases-bias": np.zeros(OF_PHRASE),
        "input": drawn(3 * OF_PHRASE + len(names["cues"]), WIDTH),
        "output": drawn(WIDTH, len(STEPS), 0.3),
    }
    for layer in range(len(REACHES)):
        weights[f"near-{layer}"] = drawn(3 * WIDTH, WIDTH)
        weights[f"mix-{layer}"] = drawn(WIDTH, WIDTH, 0.3)
        weights[f"bias-{layer}"] = np.zeros(WIDTH)
        for group in ("paragraph", "stretch") if layer in POOLING_LAYERS else ():
            weights[f"{group}-{layer}"] = drawn(WIDTH, WIDTH, 0.5)
    return {name: jnp.asarray(values, "float32") for name, values in weights.items()}


def _log_total(scores, opens_work):
    """The log of the summed odds of every course, by multiplying the steps' matrices in pairs."""
    from_narration = scores[:, [TELLS_ON, OPENS]]
    speaks = jnp.logaddexp(scores[:, SPEAKS_ON], scores[:, ANSWERS])
    from_speech = jnp.stack([scores[:, CLOSES], speaks], axis=1)
    steps = jnp.stack([from_narration, jnp.where(opens_work, from_narration, from_speech)], axis=1)
    while len(steps) > 1:
        both = steps[::2, :, :, None] + steps[1::2, None]
        steps = jnp.logaddexp(both[:, :, 0], both[:, :, 1])
    return jax.nn.logsumexp(steps[0, 0])


def _loss(weights, given, possible, true):
    def sums(values, groups):
        return jax.ops.segment_sum(values, groups, CLAUSES, indices_are_sorted=True)

    scores = step_scores(weights, given, jnp, sums)
    opens_work = (jnp.diff(given.work, prepend=-1) > 0)[:, None]
    every, right = jax.vmap(lambda own: _log_total(jnp.where(own, scores, BARRED), opens_work))(
        jnp.stack([possible, possible & true])
    )
    return (every - right) / CLAUSES


def _batch(examples, chances, rng):
    """Examples end to end, each as a work of its own. The last work is padding."""
    words, kinds = np.zeros((2, TOKENS), dtype=np.int32)
    clause = np.full(TOKENS, CLAUSES - 1, dtype=np.int32)
    first, last, paragraph, work = np.full((4, CLAUSES), CLAUSES - 1, dtype=np.int32)
    cues = np.zeros((CLAUSES, examples[0].inputs.cues.shape[1]), dtype=np.float32)
    possible, true = np.ones((2, CLAUSES, len(STEPS)), dtype=bool)
    row = token = 0
    for number in rng.choice(len(examples), 40, p=chances):
        own, *steps = examples[number][2:]
        end = min(CLAUSES - 1 - row, own.last.searchsorted(TOKENS - token))
        if not end:
            break
        read = own.last[end - 1] + 1
        rows, places = slice(row, row + end), slice(token, token + read)
        words[places], kinds[places] = own.words[:read], own.kinds[:read]
        clause[places], paragraph[rows] = own.clause[:read] + row, own.paragraph[:end] + row
        first[rows], last[rows] = own.first[:end] + token, own.last[:end] + token
        work[rows], cues[rows] = row, own.cues[:end]
        possible[rows], true[rows] = (each[:end] for each in steps)
        row, token = rows.stop, places.stop
    words[rng.random(TOKENS) < DROPOUT] = 0
    given = NetworkInputs(words, kinds, clause, first, last, cues, paragraph, work, work)
    return given, possible, true


def _chances(examples):
    """Each kind gets its share of the clauses. An author's grows as the root of their length."""
    lengths = np.array([len(each.true) for each in examples])
    by_author, kinds = Counter(), np.array([each.kind for each in examples])
    for each in examples:
        by_author[each.kind, each.author] += len(each.true)
    chances = np.array([by_author[each.kind, each.author] ** -0.5 for each in examples])
    for kind, share in SHARES.items():
        own = kinds == kind
        chances[own] *= share / (chances[own] * lengths[own]).sum()
    return chances / chances.sum()


def fit_network(examples, names, seed):
    rng, chances = np.random.default_rng(seed), _chances(examples)
    weights = _initial(names, rng)
    schedule = optax.warmup_cosine_decay_schedule(0, RATE, UPDATES // 20, UPDATES)
    optimiser = optax.chain(optax.clip_by_global_norm(1), optax.adamw(schedule, weight_decay=DECAY))

    @jax.jit
    def update(weights, state, *batch):
        updates, state = optimiser.update(jax.grad(_loss)(weights, *batch), state, weights)
        return optax.apply_updates(weights, updates), state

    state = optimiser.init(weights)
    for _ in range(UPDATES):
        weights, state = update(weights, state, *_batch(examples, chances, rng))
    return {name: np.asarray(values) for name, values in weights.items()}
