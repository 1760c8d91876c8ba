"""Artificial poems: spans of real poems, spliced so that every switch is known (section 6.1)."""

import random
from collections.abc import Sequence
from itertools import accumulate

import numpy as np

from workbench import Text, WorkbenchError, features

from .cases import Case, token_starts
from .settings import require_at_least

CUTS = ("anywhere", "line", "sentence")


class SourcePoem:
    """A poem to take spans from. They are cut "anywhere", or where a "line" or "sentence" ends.

    ``cuts`` holds the tokens before which a span may end, and the end of the poem.
    """

    def __init__(self, text: Text, cut: str) -> None:
        if cut not in CUTS:
            raise WorkbenchError(f"cut must be one of {', '.join(CUTS)}, not {cut!r}.")
        tokens = features.tokens(text, tagged=False)
        self.text, self.length = text, len(tokens)
        self._starts, self._ends = tokens["start"].to_numpy(), tokens["end"].to_numpy()
        self._starts_line = np.diff(tokens["line"], prepend=0) > 0

        allowed = np.ones(self.length, dtype=bool) if cut == "anywhere" else self._starts_line
        if cut == "sentence":
            is_stop = tokens["word"].isin([".", "!", "?"]).to_numpy()
            is_mark = np.array([not word[0].isalnum() for word in tokens["word"]])
            follows_stop = np.roll(is_stop, 1)
            follows_stop_and_mark = np.roll(is_stop, 2) & np.roll(is_mark, 1)
            allowed = allowed & (follows_stop | follows_stop_and_mark)
        self.cuts = np.append(np.flatnonzero(allowed), self.length)

    def nearest_cut(self, wanted: int, earliest: int = 0) -> int:
        """The place to cut that is nearest to a token, and not before ``earliest``."""
        possible = self.cuts[self.cuts >= earliest]
        return int(possible[np.abs(possible - wanted).argmin()])

    def span(self, start: int, end: int) -> str:
        """The words from one token up to another."""
        return self.text.string[self._starts[start] : self._ends[end - 1]]

    def joint(self, end: int) -> str:
        """What follows a span: a line end only if it ended a line, so as to give no break away."""
        return "\n" if end == self.length or self._starts_line[end] else " "


def _mix(poems: list[SourcePoem], shortest: int, longest: int, rng: random.Random) -> Case:
    used = [0] * len(poems)
    pieces, order = [], [-1]
    while choices := [
        i for i, poem in enumerate(poems) if i != order[-1] and poem.length - used[i] >= shortest
    ]:
        order.append(chosen := rng.choice(choices))
        poem, start = poems[chosen], used[chosen]
        end = poem.nearest_cut(start + rng.randint(shortest, longest), start + shortest)
        pieces.append(poem.span(start, end) + poem.joint(end))
        used[chosen] = end
    text = Text("".join(pieces).rstrip(), "verse", title="Artificial poem")
    starts = token_starts(text)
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
    require_at_least("count", count, 1)
    require_at_least("poems_in_each", poems_in_each, 2)
    require_at_least("shortest", shortest, 1)
    require_at_least("longest", longest, shortest)
    sources = [SourcePoem(poem, cut) for poem in poems]
    long_enough = [source for source in sources if source.length >= shortest]
    if len(long_enough) < poems_in_each:
        raise WorkbenchError(
            f"A mix needs {poems_in_each} poems of {shortest} tokens or more, "
            f"but only {len(long_enough)} were given."
        )
    rng = random.Random(seed)
    return [
        _mix(rng.sample(long_enough, poems_in_each), shortest, longest, rng) for _ in range(count)
    ]
