"""Quoted passages, found from their marks however these were typed."""

from typing import NamedTuple

import numpy as np

from workbench.text.tokens import Tokens
from workbench.text.words import word_set

_ELISIONS = word_set(
    """tis twas twere twill twould twixt tween t s d m ll ve re em n mid midst mong mongst gainst
    gan neath scape cause bove fore til till ere im er is e"""
)
_ALSO_WORDS = word_set("cause till ere is mid")
_LONGEST = 1_500


class Quotation(NamedTuple):
    """The tokens from an opening mark to a closing one. Either mark may be missing."""

    start: int
    end: int
    paired: bool


def _opens(tokens: Tokens, index: int) -> bool | None:
    """Whether a mark opens or closes, or None for an apostrophe."""
    string, start, end = tokens.text.string, tokens.starts[index], tokens.ends[index]
    before, after = string[start - 1 : start] or " ", string[end : end + 1] or " "
    if tokens.types[tokens.ids[index]] == '"':
        if before.isspace() and after.isspace():
            return bool(tokens.starts_line[index])
        return before.isspace() or before in "([" or (after.isalnum() and not before.isalnum())
    if after.isalnum():
        word = tokens.types[tokens.ids[index + 1]]
        elided = word.lower() in _ELISIONS and not (word.istitle() and word.lower() in _ALSO_WORDS)
        return None if elided or not word[0].isupper() else True
    return None if before.isalnum() or before.isspace() else False


def quotations(tokens: Tokens) -> list[Quotation]:
    """The outermost quotations. A mark that reopens one at the head of a line continues it.

    >>> from workbench.text.model import Text
    >>> quotations(Tokens(Text("'Tis late. “Go home,” she said.", "prose")))
    [Quotation(start=4, end=9, paired=True)]
    """
    is_mark = np.array([form in ('"', "'") for form in tokens.types], dtype=bool)
    found: list[Quotation] = []
    opened, mark, last = None, -1, 0
    for index in np.flatnonzero(is_mark[tokens.ids]).tolist():
        if (opens := _opens(tokens, index)) is None:
            continue
        if opened is not None and index - last > _LONGEST:
            found.append(Quotation(opened, opened, False))
            opened = None
        if opened is None:
            if opens:
                opened, mark, last = index, tokens.ids[index], index
            else:
                found.append(Quotation(index + 1, index + 1, False))
        elif tokens.ids[index] == mark:
            last = index
            if not opens:
                found.append(Quotation(opened, index + 1, True))
                opened = None
            elif not tokens.starts_line[index]:
                found.append(Quotation(opened, opened, False))
                opened = index
    return found if opened is None else [*found, Quotation(opened, opened, False)]
