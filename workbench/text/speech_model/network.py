"""A small network that scores each step from one clause to the next, and the chain over them."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from workbench.arrays import Floats
from workbench.text.speech_model.cues import NetworkInputs

# A clause is narration after narration or after speech; or it is speech after narration, more of
# the same speech, or another speech.
TELLS_ON, CLOSES, OPENS, SPEAKS_ON, ANSWERS = STEPS = range(5)
# How many clauses each layer looks to either side.
REACHES = (1, 2, 4, 8, 16, 32, 1)
POOLING_LAYERS = (1, 4)


def _sums(values: Any, groups: Any) -> Any:
    """A row for each group. ``groups`` rises from 0 in steps of one."""
    return np.add.reduceat(values, np.flatnonzero(np.diff(groups, prepend=-1)))


def step_scores(
    weights: Mapping[str, Any],
    given: NetworkInputs,
    xp: Any = np,
    sums: Callable[[Any, Any], Any] = _sums,
) -> Any:
    """A score for each clause and each of the ``STEPS``. Fitting passes JAX's ``xp`` and sums."""

    def with_neighbours(rows: Any, reach: int, groups: Any) -> Any:
        padded, numbers = xp.pad(rows, ((reach, reach), (0, 0))), xp.pad(groups + 1, reach)
        sides = (slice(len(rows)), slice(2 * reach, None))
        near = [padded[side] * (numbers[side] == groups + 1)[:, None] for side in sides]
        return xp.concatenate([rows, *near], axis=1)

    def means(rows: Any, groups: Any) -> Any:
        return sums(rows, groups) / (1 + sums(xp.ones_like(rows[:, :1]), groups))

    tokens = weights["words"][given.words] + weights["kinds"][given.kinds]
    tokens = with_neighbours(tokens, 1, given.paragraph[given.clause]) @ weights["phrases"]
    tokens = xp.maximum(tokens + weights["phrases-bias"], 0)
    clauses = [2 * means(tokens, given.clause), tokens[given.first], tokens[given.last], given.cues]
    hidden = xp.concatenate(clauses, axis=1) @ weights["input"]
    for layer, reach in enumerate(REACHES):
        seen = with_neighbours(hidden, reach, given.work) @ weights[f"near-{layer}"]
        if layer in POOLING_LAYERS:
            for name, groups in (("paragraph", given.paragraph), ("stretch", given.stretch)):
                pooled = means(xp.maximum(hidden, 0), groups) @ weights[f"{name}-{layer}"]
                seen = seen + pooled[groups]
        change = xp.maximum(seen + weights[f"bias-{layer}"], 0) @ weights[f"mix-{layer}"]
        hidden = hidden + change
    return hidden @ weights["output"]


def step_chances(scores: Floats) -> Floats:
    """The chance of each step at each clause, over every way to read the whole work.

    >>> step_chances(np.zeros((1, 5))).round(2).tolist()
    [[0.5, 0.0, 0.5, 0.0, 0.0]]
    """
    odds = np.exp((scores - scores.max(axis=1, keepdims=True)).clip(-60).astype(float))
    rows = odds.tolist()
    # The odds of speech before each clause, going by what is earlier, and in it, by what is later.
    before, after = [0.0], [1.0]
    for tells_on, closes, opens, speaks_on, answers in rows[:-1]:
        before.append(
            (opens + before[-1] * (speaks_on + answers)) / (tells_on + before[-1] * closes)
        )
    for tells_on, closes, opens, speaks_on, answers in rows[:0:-1]:
        after.append((closes + after[-1] * (speaks_on + answers)) / (tells_on + after[-1] * opens))
    odds[:, [CLOSES, SPEAKS_ON, ANSWERS]] *= np.array(before)[:, None]
    odds[:, [OPENS, SPEAKS_ON, ANSWERS]] *= np.array(after[::-1])[:, None]
    chances: Floats = odds / odds.sum(axis=1, keepdims=True)
    return chances
