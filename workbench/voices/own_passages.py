"""A scholar's marks of free indirect discourse, and how they lie over what was found."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from workbench.text.model import Span
from workbench.text.segments import Segment

_WORDED = re.compile(r"""["“‘(]?\w(?:.*\S)?""", re.DOTALL)


class OwnPassage(NamedTuple):
    """Words that a scholar takes for free indirect discourse or, if ``is_removed``, does not.

    ``voice`` is blank if they name nobody, and ``known_as`` has its earlier names.
    """

    start: int
    end: int
    voice: str = ""
    is_removed: bool = False
    known_as: tuple[str, ...] = ()


def _uncovered(string: str, start: int, end: int, marks: Sequence[OwnPassage]) -> list[Span]:
    """The stretches of words in a span that lie under none of some marks, which are in order."""
    first = bisect_right(marks, start, key=lambda mark: mark.end)
    if not (over := marks[first : bisect_left(marks, end, key=lambda mark: mark.start)]):
        return [(start, end)]
    edges = [start, *(edge for mark in over for edge in mark[:2]), end]
    left = (_WORDED.search(string, a, b) for a, b in zip(edges[::2], edges[1::2], strict=True))
    return [words.span() for words in left if words]


def with_marks(
    string: str, old: Iterable[OwnPassage], new: Sequence[OwnPassage]
) -> tuple[OwnPassage, ...]:
    """Some marks, with newer ones in place of whatever those cover.

    >>> marks = with_marks("Go now, at once!", [OwnPassage(0, 16, "Ann")], [OwnPassage(3, 7, "Bo")])
    >>> [mark[:3] for mark in marks]
    [(0, 2, 'Ann'), (3, 7, 'Bo'), (8, 16, 'Ann')]
    """
    left = (m._replace(start=a, end=b) for m in old for a, b in _uncovered(string, *m[:2], new))
    return tuple(sorted([*left, *new]))


def corrected_passages(
    string: str, found: Iterable[Segment], marks: Sequence[OwnPassage], shown: Callable[[str], str]
) -> list[Segment]:
    """The scholar's passages, under their ``shown`` names, and what they leave of those found."""
    if not marks:
        return sorted(found, key=lambda passage: passage.start)
    passages = []
    for passage in found:
        for start, end in _uncovered(string, *passage.span, marks):
            gone = [(passage.start, start), (end, passage.end)]
            clues = (
                c for c in passage.clues if not any(a <= c.span[0] < b for a, b in gone if c.span)
            )
            passages.append(replace(passage, start=start, end=end, clues=tuple(clues)))
    for start, end, voice, *_ in (mark for mark in marks if not mark.is_removed):
        start = start or len(string) - len(string.lstrip())
        name, sure = (shown(voice), 1.0) if voice else (None, None)
        passages.append(
            Segment(start, end, name, "free indirect", sure, source="scholar", chance=1.0)
        )
    return sorted(passages, key=lambda passage: passage.start)
