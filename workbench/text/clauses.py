"""Clauses: the stretches of a sentence between commas, semicolons, colons, dashes or ellipses."""

import re

from workbench.text.model import Span, Text
from workbench.text.sentences import sentences
from workbench.text.words import WORD_PATTERN

_DIVIDER = re.compile(
    r"""(?=[;,:….—―⸺⸻–-])
    (?:;|(?<!\d)[,:]|[,:](?!\d)|…|\.(?:[ ]{0,2}\.){2,}|[—―⸺⸻]|--+|(?<!\d)–|(?<=\s)[-–](?=\s))
    (?:["'”’»)\]]++(?!\w))?\s*""",
    re.VERBOSE,
)


def split_clauses(string: str, sentence: Span) -> list[Span]:
    """The clauses of one sentence, without the marks that divide them.

    >>> split_clauses("We came, we saw; we left.", (0, 25))
    [(0, 7), (9, 15), (17, 25)]
    """
    start, end = sentence
    stretches = []
    for divider in _DIVIDER.finditer(string, start, end):
        stretches.append((start, start + len(string[start : divider.start()].rstrip())))
        start = divider.end()
    stretches.append((start, end))
    return [span for span in stretches if WORD_PATTERN.search(string, *span)]


def clauses(text: Text) -> list[list[Span]]:
    """The clauses of each paragraph or stanza."""
    return [
        [clause for sentence in paragraph for clause in split_clauses(text.string, sentence)]
        for paragraph in sentences(text)
    ]
