"""The axis that all curves share: tokens, marked with lines or parts."""

from collections.abc import Sequence

import numpy as np

from workbench.arrays import Floats
from workbench.display.phrases import drawable
from workbench.text.tokens import Tokens

_STEPS = [step * 10**power for power in range(8) for step in (1, 2, 5)]
_MOST_PARTS = 80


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


def part_starts(tokens: Tokens) -> list[tuple[int, str]]:
    """The first token and a short name of each part, down to the deepest level that has room."""
    parts = tokens.text.parts
    levels = sorted({part.level for part in parts})
    roomy = [level for level in levels if sum(p.level <= level for p in parts) <= _MOST_PARTS]
    shown = [part for part in parts if part.level <= max([*levels[:1], *roomy])]
    firsts = np.searchsorted(tokens.starts, [part.start for part in shown]).tolist()
    names = (drawable(part.number or part.name, 14) for part in shown)
    return list(dict(zip(firsts, names, strict=True)).items())


def ticks_of(tokens: Tokens, letters: int = 110) -> tuple[str, list[tuple[int, str]]]:
    """The title and ticks of an axis so many letters long: of parts, if the numbers start again."""
    text = tokens.text
    if not text.parts or not np.any(np.diff(text.printed_numbers) < 0):
        ticks = line_ticks(tokens, max(2, letters // 9))
        return text.line_noun.title(), [(token, str(number)) for token, number in ticks]
    kept, taken = [], -np.inf
    for token, name in part_starts(tokens):
        if (at := letters * token / len(tokens)) - len(name) / 2 > taken:
            kept.append((token, name))
            taken = at + len(name) / 2 + 1
    return "Part", kept


def thinned(curve: Floats, most: int) -> tuple[Floats, Floats]:
    """The positions and heights of at most ``most`` points, which keep every summit."""
    size = -(-len(curve) // most)
    heights = np.pad(np.nan_to_num(curve), (0, -len(curve) % size)).reshape(-1, size)
    positions = np.arange(len(heights)) * size + heights.argmax(axis=1)
    return positions.astype(float), heights.max(axis=1)


def spread(places: Sequence[float], gap: float) -> Floats | None:
    """Sorted places from 0 to 1, moved a little to stand ``gap`` apart. None if they cannot be.

    >>> spread([0.5, 0.5, 0.9], 0.02).round(2).tolist()
    [0.49, 0.51, 0.9]
    """
    from scipy.optimize import isotonic_regression

    steps = gap * np.arange(len(places))
    if not len(places) or steps[-1] > 1:
        return None if len(places) else steps
    moved: Floats = isotonic_regression(places - steps).x.clip(0, 1 - steps[-1]) + steps
    return moved if np.abs(moved - places).max() <= 6 * gap else None
