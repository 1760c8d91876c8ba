"""Paragraphs of Word or HTML, where only a wider space tells a stanza's end from a line's."""

from collections.abc import Sequence
from typing import NamedTuple

from workbench.readers.draft import Line

# In points: a smaller difference cannot be seen.
_VISIBLE = 2.5


class Paragraph(NamedTuple):
    """Some lines, and the space above them in points."""

    space: float
    lines: list[Line]


def spaced(paragraphs: Sequence[Paragraph]) -> list[Line]:
    """The lines, with a blank one above each paragraph and two where the space is unusual."""
    spaces = sorted(space for space, _ in paragraphs[1:])
    # Not the median: in couplets, half of the spaces part stanzas.
    usual = spaces[len(spaces) // 4] if spaces else 0
    lines: list[Line] = []
    for space, own in paragraphs:
        lines += [Line(), Line(), *own] if space > usual + _VISIBLE else [Line(), *own]
    return lines
