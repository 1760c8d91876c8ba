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
_ELIDED_ENDINGS = ("s", "in")
_LONGEST, _LONGEST_IN_DOUBT, _LONGEST_PHRASE, _MARKS_AHEAD = 1_500, 60, 12, 6


class Quotation(NamedTuple):
    """The tokens from an opening mark to a closing one. Either mark may be missing."""

    start: int
    end: int
    paired: bool


class _Mark(NamedTuple):
    """A quotation mark. One that is not ``sure`` may be an apostrophe: 'orses, dogs'."""

    at: int
    opens: bool
    sure: bool = True


def _mark(tokens: Tokens, at: int) -> _Mark | None:
    """How a mark reads by its neighbours, or None for an apostrophe."""
    string, start, end = tokens.text.string, tokens.starts[at], tokens.ends[at]
    before, after = string[start - 1 : start] or " ", string[end : end + 1] or " "
    if tokens.types[tokens.ids[at]] == '"':
        if before.isspace() and after.isspace():
            is_first = tokens.starts_line[at] and string[start] not in "»”"
            return _Mark(at, string[start] in "«“„" or bool(is_first))
        touches_next = after.isalnum() and not before.isalnum()
        return _Mark(at, before.isspace() or before in "([" or touches_next)
    if after.isalnum():
        word = tokens.types[tokens.ids[at + 1]]
        elided = word.lower() in _ELISIONS and not (word.istitle() and word.lower() in _ALSO_WORDS)
        return None if elided or word[0].isdigit() else _Mark(at, True, word[0].isupper())
    if before.isspace():
        return None if after.isspace() else _Mark(at, True, after in "'’\"“")
    return _Mark(at, False, not before.isalnum())


def _is_possessive(tokens: Tokens, opening: _Mark, at: int) -> bool:
    """Whether a mark ends a plural before its noun, too far from an opening to close a phrase."""
    before, after = (tokens.types[tokens.ids[min(at + step, len(tokens) - 1)]] for step in (-1, 1))
    is_far = at - opening.at > _LONGEST_PHRASE or tokens.starts_line[opening.at + 1 : at].any()
    return bool(is_far) and before.endswith("s") and after[0].isalpha()


def _may_close(opening: _Mark, mark: _Mark | None) -> bool:
    if mark is None or mark.opens:
        return False
    return mark.at - opening.at <= (_LONGEST if mark.sure else _LONGEST_IN_DOUBT)


def _settled(marks: list[_Mark], tokens: Tokens) -> list[_Mark]:
    """Marks of one kind, without the doubtful ones that no partner needs, or any nested pair."""
    kept: list[_Mark] = []
    for index, mark in enumerate(marks):
        ahead = marks[index + 1 : index + _MARKS_AHEAD]
        if not mark.opens and tokens.lowered[tokens.ids[mark.at - 1]].endswith(_ELIDED_ENDINGS):
            ahead = [later for later in ahead if later.sure] or ahead
        following = ahead[0] if ahead else None
        opening = kept[-1] if kept and kept[-1].opens else None
        if mark.sure:
            kept.append(mark)
        elif mark.opens:
            kept += [mark] if opening is None and _may_close(mark, following) else []
        elif opening and _may_close(opening, mark) and not _may_close(opening, following):
            kept += [] if _is_possessive(tokens, opening, mark.at) else [mark]
        is_nested = [last.opens for last in kept[-4:]] == [True, True, False, False]
        if is_nested and not tokens.starts_line[kept[-3].at]:
            del kept[-3:-1]
    return kept


def _marks(tokens: Tokens) -> list[_Mark]:
    marks = []
    for kind in (number for number, form in enumerate(tokens.types) if form in ('"', "'")):
        read = (_mark(tokens, at) for at in np.flatnonzero(tokens.ids == kind).tolist())
        marks += _settled([mark for mark in read if mark], tokens)
    return sorted(marks)


def quotations(tokens: Tokens) -> list[Quotation]:
    """The outermost quotations. A mark that reopens one at the head of a line continues it.

    In prose that must be the very next paragraph.

    >>> from workbench.text.model import Text
    >>> quotations(Tokens(Text("'Tis late. “Go home,” she said.", "prose")))
    [Quotation(start=4, end=9, paired=True)]
    """
    found: list[Quotation] = []
    opened, mark, last = None, -1, 0
    lines, is_prose = np.cumsum(tokens.starts_line), tokens.text.form == "prose"
    for index, opens, _ in _marks(tokens):
        away = lines[index] - lines[last] if is_prose and opens else 0
        is_left = away > (tokens.ids[index] == mark and tokens.starts_line[index])
        if opened is not None and (index - last > _LONGEST or is_left):
            found.append(Quotation(opened, opened, False))
            opened = None
        if opened is None:
            if opens:
                opened, mark, last = index, tokens.ids[index], index
            else:
                found.append(Quotation(index + 1, index + 1, False))
        elif tokens.ids[index] == mark:
            if not opens:
                found.append(Quotation(opened, index + 1, True))
                opened = None
            elif not tokens.starts_line[index]:
                found.append(Quotation(opened, opened, False))
                opened = index
            last = index
    return found if opened is None else [*found, Quotation(opened, opened, False)]
