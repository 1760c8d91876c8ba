"""Artificial poems: spans of real poems, spliced so that every switch is known (section 6.1)."""

import random
from collections.abc import Sequence
from itertools import accumulate

import numpy as np

from workbench.arrays import Integers
from workbench.datasets.cases import Case
from workbench.errors import WorkbenchError, require_choice, require_whole
from workbench.text.model import Text
from workbench.text.tokens import Tokens

CUTS = ("anywhere", "line", "sentence")


def allowed_ends(poem: Tokens, cut: str) -> Integers:
    """The tokens before which a span may end, and the end of the poem."""
    allowed = np.ones(len(poem), dtype=bool) if cut == "anywhere" else poem.starts_line.copy()
    if cut == "sentence":
        stops = np.array([form in ".!?" for form in poem.types])[poem.ids]
        marks = ~poem.is_word
        allowed &= np.roll(stops, 1) | (np.roll(stops, 2) & np.roll(marks, 1))
    return np.append(np.flatnonzero(allowed), len(poem))


def _mix(poems: list[Tokens], shortest: int, longest: int, cut: str, rng: random.Random) -> Case:
    used = [0] * len(poems)
    ends = [allowed_ends(poem, cut) for poem in poems]
    pieces, order = [], [-1]
    while choices := [
        i for i, poem in enumerate(poems) if i != order[-1] and len(poem) - used[i] >= shortest
    ]:
        order.append(chosen := rng.choice(choices))
        poem, start = poems[chosen], used[chosen]
        possible = ends[chosen][ends[chosen] >= start + shortest]
        wanted = start + rng.randint(shortest, longest)
        used[chosen] = end = int(possible[np.abs(possible - wanted).argmin()])
        # A joint is a line end only if the span ended a line, so that layout gives no break away.
        joint = "\n" if end == len(poem) or poem.starts_line[end] else " "
        pieces.append(poem.text.string[poem.starts[start] : poem.ends[end - 1]] + joint)
    text = Text("".join(pieces).rstrip(), "verse", title="Artificial poem")
    starts = Tokens(text).starts
    breaks = np.searchsorted(starts, list(accumulate(map(len, pieces[:-1])))).tolist()
    return Case(text, len(starts), breaks, [poems[i].text.title for i in order[1:]])


def artificial_poems(
    poems: Sequence[Text],
    count: int = 50,
    *,
    poems_in_each: int = 6,
    shortest: int = 100,
    longest: int = 200,
    cut: str = "anywhere",
    seed: int = 0,
) -> list[Case]:
    """Mix poems in spans of ``shortest`` to ``longest`` tokens. No poem follows itself.

    A span is cut "anywhere", at the end of a "line", or at a line that ends a "sentence".

    >>> poems = [Text("rain " * 300, "verse", "Rain"), Text("snow " * 300, "verse", "Snow")]
    >>> artificial_poems(poems, 1, poems_in_each=2, shortest=150, longest=150)[0].breaks
    [150, 300, 450]
    """
    require_whole("count", count, 1)
    require_whole("poems_in_each", poems_in_each, 2)
    require_whole("shortest", shortest, 1)
    require_whole("longest", longest, shortest)
    require_choice("cut", cut, CUTS)
    long_enough = [tokens for tokens in map(Tokens, poems) if len(tokens) >= shortest]
    if len(long_enough) < poems_in_each:
        raise WorkbenchError(
            f"A mix needs {poems_in_each} poems of {shortest} tokens or more, "
            f"but only {len(long_enough)} were given."
        )
    rng = random.Random(seed)
    return [
        _mix(rng.sample(long_enough, poems_in_each), shortest, longest, cut, rng)
        for _ in range(count)
    ]
