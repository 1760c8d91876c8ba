"""Which word a passage begins with, once the words around its boundary have been edited.

The words on both sides are weighed, and then the line break or punctuation that parted them.
Where the two disagree, or leave a choice, there is no answer: the scholar is asked.
"""

import re
from collections.abc import Mapping, Sequence

from rapidfuzz.distance import Levenshtein

_SIDE_WORDS, _SPARE_EDITS = 4, 2
# What may stand between two words, from the least break to the greatest.
_BREAKS = tuple(map(re.compile, ["", r"\S", r"[.!?…]", r"\n", r"\n\s*\n"]))
STOP, LINE_END = 2, 3
QUOTATION_MARK = re.compile("[\"'“”‘’«»„`]")


def break_size(gap: str) -> int:
    """From 0 for a space, through a comma, a full stop and a line end, to 4 for a blank line."""
    return max(size for size, pattern in enumerate(_BREAKS) if pattern.search(gap))


def _likeness(old_gap: str, gap: str) -> tuple[int, bool]:
    size = min(break_size(old_gap), break_size(gap))
    return size, size < LINE_END and all(map(QUOTATION_MARK.search, (old_gap, gap)))


def _edits(wanted: Sequence[str], words: Sequence[str]) -> int:
    """The fewest words to add, drop or change so that some words open with those wanted."""
    return min(Levenshtein.distance(wanted, words[:size]) for size in range(len(words) + 1))


def first_word(
    before: list[str],
    old_gap: str,
    after: list[str],
    words: list[str],
    gap_at: Mapping[int, str],
) -> int | None:
    """The number of the word that now follows a boundary, or None if that is in doubt.

    ``gap_at`` has each word that may, the likeliest first, with the marks and spaces before it.

    >>> gaps = {2: " ", 1: "\\n"}
    >>> first_word(["rain"], "\\n", ["go", "home"], ["rain", "now", "go", "home"], gaps)
    1
    """
    before, after = before[::-1][:_SIDE_WORDS], after[:_SIDE_WORDS]
    reach = 2 * _SIDE_WORDS
    ahead = {at: _edits(after, words[at : at + reach]) for at in gap_at}
    edits = {at: ahead[at] + _edits(before, words[max(0, at - reach) : at][::-1]) for at in gap_at}
    fewest = min(edits.values())
    near = {
        at: _likeness(old_gap, gap_at[at]) for at in edits if edits[at] <= fewest + _SPARE_EDITS
    }
    likest = max(near.values())
    fitting = [
        at
        for at in near
        if near[at] == likest and (edits[at] == fewest or words[at : at + 2] == after[:2])
    ]
    best = min(fitting, key=ahead.__getitem__, default=None)
    # Whole lines that are added at a boundary go with the passage before it.
    if best is None or (len(fitting) > 1 and "\n" not in gap_at[best]):
        return None
    size = min(break_size(old_gap), LINE_END)
    parted = [at for at in gap_at if break_size(gap_at[at]) >= size]
    if best in parted:
        return best if len(before) + len(after) - edits[best] > 1 else None
    # The break itself may have been taken out, unless the passage's words follow another nearby.
    is_framed = words[best - 1 : best] == before[:1] and ahead[best] <= _SPARE_EDITS
    return best if is_framed and all(ahead[at] > _SPARE_EDITS for at in parted) else None
