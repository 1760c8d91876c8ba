"""Short pieces of wording that tables, figures and pages share."""

import re
from math import isnan

from workbench.metrics.breaks import Scores
from workbench.text.citations import shortened
from workbench.voices.reasons import Reason

# No font draws these, and XML forbids most of them.
_UNDRAWABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]+")


def drawable(string: str, limit: int) -> str:
    """A user's words for a figure: shortened, with a space in place of any control characters.

    >>> drawable("Cold\\x0crain falls", 12)
    'Cold rain…'
    """
    return shortened(_UNDRAWABLE.sub(" ", string), limit)


def middle_cut(string: str, limit: int) -> str:
    """A long passage without its middle.

    >>> middle_cut("Cold rain falls on the quay", 14)
    'Cold […] quay'
    """
    if len(string) <= limit:
        return string
    head, tail = string[: limit // 2], string[-limit // 2 :]
    return f"{head.rpartition(' ')[0] or head} […] {tail.partition(' ')[2] or tail}"


def percent(share: float) -> str:
    """A share, which is never rounded to nothing.

    >>> percent(0.318), percent(0.001)
    ('32%', 'under 1%')
    """
    return "under 1%" if share < 0.01 else f"{share:.0%}"


def errors(scores: Scores) -> str:
    """The three measures of error."""
    bd = "undefined, as no switch was found" if isnan(scores.bd) else f"{scores.bd:.2f}"
    return f"WindowDiff {scores.wd:.2f}, Pk {scores.pk:.2f} and BD {bd} (lower is better)"


def carriers(reason: Reason) -> str:
    """The words that carry a change, before it and after."""
    before, after = (", ".join(words) for words in (reason.words_before, reason.words_after))
    if before and after:
        return f"{before} → {after}"
    return f"before: {before}" if before else after
