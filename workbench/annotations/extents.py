"""Where a passage lies that a scholar cites or quotes, and where it ends in a changed text."""

import re
from contextlib import suppress
from itertools import islice
from numbers import Integral

from rapidfuzz.distance import Indel

from workbench.errors import WorkbenchError
from workbench.repetition.concordance import find_phrase
from workbench.text.citations import shortened, span_of_lines
from workbench.text.model import Span, Text
from workbench.text.segments import Segment
from workbench.text.words import WORD

Where = Segment | Span | str | int
_WORD_AND_MARKS = re.compile(rf"""{WORD}(?:[.,;:!?…"'”’)\]]+(?!\w))?""")
_MOST_WORDS_EDITED, _ALIKE = 20, 0.7


def span_of(text: Text, where: Where) -> Span:
    """The offsets of a segment, of some cited lines, or of words that the text has just once."""
    match where.span if isinstance(where, Segment) else where:
        case (Integral() as start, Integral() as end):
            if not 0 <= int(start) < int(end) <= len(text.string):
                raise WorkbenchError(f"The offsets {start} to {end} are no passage of this text.")
            return int(start), int(end)
        case str() | Integral():
            with suppress(WorkbenchError):
                return span_of_lines(text, str(where))
            if len(places := find_phrase(text, str(where))) != 1:
                raise WorkbenchError(
                    f"“{shortened(str(where), 60)}” cites no one {text.line_noun}, and stands "
                    f"{len(places):,} times in the text; quote words that stand there once."
                )
            return places[0]
    raise WorkbenchError("Give a passage as its words, a citation, a segment or two offsets.")


def word_end(text: Text, start: int, end: int) -> int:
    """The end of the last word that begins in a span, after any marks that close it."""
    line_end = text.lines[text.line_at(end - 1) - 1][1]
    words = _WORD_AND_MARKS.finditer(text.string, start, max(end, line_end))
    if not (ends := [word.end() for word in words if word.start() < end]):
        raise WorkbenchError("There is no word in that passage; choose some words.")
    return ends[-1]


def end_of(string: str, start: int, words: str) -> int | None:
    """Where some words end that begin at an offset, if they are there with a few edits at most.

    >>> end_of("Oh, why go home now? She sat.", 4, "why go now?"), end_of("She sat.", 0, "Why go?")
    (20, None)
    """
    end = start + len(words)
    if string[start:end] == words and not string[end : end + 1].isalnum():
        return end
    count, wanted = len(_WORD_AND_MARKS.findall(words)), " ".join(words.lower().split())
    near = max(0, count - _MOST_WORDS_EDITED), count + _MOST_WORDS_EDITED
    fits = [
        (Indel.normalized_similarity(wanted, " ".join(string[start:end].lower().split())), -end)
        for end in (word.end() for word in islice(_WORD_AND_MARKS.finditer(string, start), *near))
    ]
    fit, end = max(fits, default=(0, 0))
    return -end if fit >= _ALIKE else None
