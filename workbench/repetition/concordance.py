"""Each place where some words stand, with what comes before and after."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from workbench.errors import WorkbenchError
from workbench.repetition.search import Repetition
from workbench.repetition.stream import stream_of
from workbench.text.citations import one_line
from workbench.text.model import Span, Text
from workbench.text.words import WORD, words_in

REACH = 45
_SOUGHT = re.compile(rf"({WORD})(\*?)")


class Entry(NamedTuple):
    """One line of a concordance. ``start`` and ``end`` are the offsets of its ``words``."""

    place: str
    before: str
    words: str
    after: str
    start: int
    end: int


def places_of(text: Text, phrase: str) -> list[Span]:
    """Where a word or phrase stands, whatever its case and punctuation. "lov*" is any ending.

    >>> places_of(Text("Love, loved. Glove!", "prose"), "lov*")
    [(0, 4), (6, 11)]
    """
    if not isinstance(phrase, str) or not (typed := _SOUGHT.findall(phrase)):
        raise WorkbenchError(
            f'Give a word or a phrase to look up, as in "the sea", not {phrase!r}.'
        )
    stream = stream_of(text)
    found = list(range(len(stream.words) - len(typed) + 1))
    for position, (word, is_open) in enumerate(typed):
        sought, fits = words_in(word)[0], str.startswith if is_open else str.__eq__
        found = [at for at in found if fits(stream.words[at + position], sought)]
    whole = (at for at in found if stream.work[at] == stream.work[at + len(typed) - 1])
    return [stream.characters((at, at + len(typed))) for at in whole]


def members_of(repetition: Repetition) -> list[Span]:
    """In each member, the stretch from its first repeated word to its last."""
    marks, found = iter(repetition.marks), []
    mark = next(marks, None)
    for _, end in repetition.spans:
        own = []
        while mark and mark[0] < end:
            own.append(mark)
            mark = next(marks, None)
        found.append((own[0][0], own[-1][1]))
    return found


def entries_at(text: Text, spans: Iterable[Span], reach: int = REACH) -> list[Entry]:
    """Some places, each with up to ``reach`` characters of its work on either side."""
    stream, string, entries = stream_of(text), text.string, []
    for start, end in spans:
        floor, ceiling = text.works[stream.work[stream.within((start, end))[0]]]
        first, last = max(floor, start - reach), min(ceiling, end + reach)
        before, after = string[first:start], string[end:last]
        before = re.sub(r"^\S*", "…", before) if first > floor else before
        after = re.sub(r"\S*\Z", "…", after, count=1) if last < ceiling else after
        # The placeholder keeps the space or the line end that touches the words.
        sides = one_line(f"{before}|")[:-1], one_line(f"|{after}")[1:]
        words = one_line(string[start:end])
        entries.append(Entry(text.place(start), sides[0], words, sides[1], start, end))
    return entries
