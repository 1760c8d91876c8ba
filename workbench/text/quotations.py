"""Quoted passages, found from their marks however these were typed."""

from bisect import bisect_left
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from workbench.arrays import Integers
from workbench.text.model import Span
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


def _spaced_mark_opens(tokens: Tokens, at: int) -> bool:
    """Whether a double mark with a space on each side opens: by its shape, or else by its count."""
    string, start = tokens.text.string, int(tokens.starts[at])
    if string[start] in "«“„»”":
        return string[start] in "«“„"
    if tokens.starts_line[at] or at + 1 == len(tokens) or tokens.starts_line[at + 1]:
        return bool(tokens.starts_line[at])
    limit = int(tokens.starts[max(0, at - _LONGEST)])
    head = tokens.within((max(limit, string.rfind("\n\n", limit, start)), start))[0]
    earlier = tokens.ids[head:at] == tokens.ids[at]
    # A mark at the head of a line opens whatever went before, as in a speech of several lines.
    reopened = np.flatnonzero(earlier & tokens.starts_line[head:at])
    return bool(earlier[reopened.max(initial=0) :].sum() % 2 == 0)


def _spaced_single_mark(tokens: Tokens, at: int) -> _Mark | None:
    """A single mark between spaces. It counts only if it finds a partner."""
    following = tokens.types[tokens.ids[min(at + 1, len(tokens) - 1)]]
    shape = tokens.text.string[tokens.starts[at]]
    opens = shape == "‘" or (shape != "’" and _spaced_mark_opens(tokens, at))
    return None if opens and not following[0].isalpha() else _Mark(at, opens, False)


def _mark(tokens: Tokens, at: int) -> _Mark | None:
    """How a mark reads by its neighbours, or None for an apostrophe."""
    string, start, end = tokens.text.string, tokens.starts[at], tokens.ends[at]
    before, after = string[start - 1 : start] or " ", string[end : end + 1] or " "
    if tokens.types[tokens.ids[at]] == '"':
        if before.isspace() and after.isspace():
            return _Mark(at, _spaced_mark_opens(tokens, at))
        if string[start] in "»”" and not after.isalnum():
            return _Mark(at, False)
        touches_next = after.isalnum() and not before.isalnum()
        return _Mark(at, before.isspace() or before in "([" or touches_next)
    if after.isalnum():
        word = tokens.types[tokens.ids[at + 1]]
        elided = word.lower() in _ELISIONS and not (word.istitle() and word.lower() in _ALSO_WORDS)
        return None if elided or word[0].isdigit() else _Mark(at, True, word[0].isupper())
    if before.isspace():
        if after.isspace():
            return _spaced_single_mark(tokens, at)
        return _Mark(at, True, after in "'’\"“")
    return _Mark(at, False, not before.isalnum())


def _is_apostrophe(tokens: Tokens, opening: _Mark, at: int) -> bool:
    """Whether a word follows, as in "wi' a", too far from an opening for this to close a phrase."""
    is_far = at - opening.at > _LONGEST_PHRASE or tokens.starts_line[opening.at + 1 : at].any()
    return bool(
        is_far
        and at + 1 < len(tokens)
        and tokens.is_word[at + 1]
        and not tokens.starts_line[at + 1]
    )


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
            kept += [] if _is_apostrophe(tokens, opening, mark.at) else [mark]
        is_nested = [last.opens for last in kept[-4:]] == [True, True, False, False]
        if is_nested and not tokens.starts_line[kept[-3].at]:
            del kept[-3:-1]
    return kept


@lru_cache(maxsize=2)
def _marks(tokens: Tokens) -> list[_Mark]:
    marks = []
    for kind in (number for number, form in enumerate(tokens.types) if form in ('"', "'")):
        read = (_mark(tokens, at) for at in np.flatnonzero(tokens.ids == kind).tolist())
        marks += _settled([mark for mark in read if mark], tokens)
    return sorted(marks)


@lru_cache(maxsize=2)
def _line_numbers(tokens: Tokens) -> Integers:
    return np.cumsum(tokens.starts_line)


def _without_innermost(tokens: Tokens, marks: list[_Mark], kind: int) -> Iterator[_Mark]:
    """The marks, less the pairs of one kind that lie in a quotation of the other: “'a “b”'”."""
    lines, own, other, is_skipping = _line_numbers(tokens), _Mark(0, False), _Mark(0, False), False
    for mark in marks:
        if tokens.ids[mark.at] != kind:
            yield (other := mark)
        elif is_skipping and not mark.opens:
            is_skipping = False
        else:
            is_in_both = own.opens and other.opens and own.at < other.at
            is_skipping = mark.opens and is_in_both and lines[other.at] == lines[mark.at]
            if not is_skipping:
                yield (own := mark)


def _of_kind(tokens: Tokens, marks: list[_Mark], kind: int) -> Iterator[Quotation]:
    opened, last = None, 0
    lines, is_prose = _line_numbers(tokens), tokens.text.form == "prose"

    def left_open(start: int) -> Quotation:
        return Quotation(start, last + 1 if is_prose and last > start else start, False)

    for index, opens, _ in _without_innermost(tokens, marks, kind) if is_prose else marks:
        is_own, away = tokens.ids[index] == kind, (lines[index] - lines[last]) * is_prose
        reopens = is_own and opens and tokens.starts_line[index]
        # In prose, a quotation may last for as long as each paragraph opens it again.
        is_far = index - last > _LONGEST and (not is_prose or away > reopens)
        is_left = is_far or (opens and away > reopens)
        if opened is not None and (is_left or (is_own and opens and not reopens)):
            yield left_open(opened)
            opened = None
        if is_own and opens:
            opened, last = index if opened is None else opened, index
        elif is_own:
            yield Quotation(index + 1 if opened is None else opened, index + 1, opened is not None)
            opened = None
    if opened is not None:
        yield left_open(opened)


def quotations(tokens: Tokens, inside: Span | None = None) -> list[Quotation]:
    """The outermost quotations. A mark that reopens one at the head of a line continues it.

    In prose that must be the very next paragraph. With ``inside``, the tokens of a quotation, they
    are those within it.

    >>> from workbench.text.model import Text
    >>> quotations(Tokens(Text("'Tis late. “Go home,” she said.", "prose")))
    [Quotation(start=4, end=9, paired=True)]
    """
    marks, found = _marks(tokens), list[Quotation]()
    if inside:
        first, end = (bisect_left(marks, at, key=lambda mark: mark.at) for at in inside)
        marks = [mark for mark in marks[first:end] if tokens.ids[mark.at] != tokens.ids[inside[0]]]
    kinds = {int(tokens.ids[mark.at]) for mark in marks}
    for quotation in sorted(each for kind in kinds for each in _of_kind(tokens, marks, kind)):
        if not found or quotation.start >= found[-1].end:
            found.append(quotation)
    return found
