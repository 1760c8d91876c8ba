"""The axis that all curves share: tokens, marked with the lines that a reader would cite."""

import numpy as np

from workbench.arrays import Floats
from workbench.text.tokens import Tokens

_STEPS = [step * 10**power for power in range(8) for step in (1, 2, 5)]


def line_ticks(tokens: Tokens, most: int = 12) -> list[tuple[int, int]]:
    """A token and its printed line for each round number of lines, where there is room."""
    text = tokens.text
    numbers = text.printed_numbers or range(1, len(text.lines) + 1)
    step = next(step for step in _STEPS if len(numbers) / step <= most)
    firsts = np.flatnonzero(tokens.starts_line).tolist()
    ticks = [(0, numbers[0])]
    for token, number in zip(firsts, numbers, strict=True):
        if number % step == 0 and token - ticks[-1][0] > len(tokens) / (2.5 * most):
            ticks.append((token, number))
    return ticks


def thinned(curve: Floats, most: int) -> tuple[Floats, Floats]:
    """The positions and heights of at most ``most`` points, which keep every summit."""
    size = -(-len(curve) // most)
    heights = np.pad(np.nan_to_num(curve), (0, -len(curve) % size)).reshape(-1, size)
    positions = np.arange(len(heights)) * size + heights.argmax(axis=1)
    return positions.astype(float), heights.max(axis=1)
