"""The lines of a file on their way to becoming a text."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import groupby
from typing import Literal

from workbench.files.decoding import tidy
from workbench.text.model import Form, Mark

Role = Literal["", "speaker", "direction", "cast", "gloss", "title", "contents", "note"]


@dataclass(slots=True)
class Line:
    """One line of the source. An empty one separates stanzas or paragraphs.

    printed_number, label: the edition's line number, as 14 and in full as "1.2.14".
    fill: the share of its column that a printed line takes up.
    pages, speakers: those that begin in the line, each at a ``visible_length`` from its start.
    role: what kind of apparatus it is, if it is to be set aside.
    is_shared: it completes a line of verse that another speaker began.
    hangs: a speaker's label stood at its start.
    lines_lost: how many lines the edition says are missing before it.

    For a heading:
    level: its rank in the source, from 1, or 0 if the source gives none.
    division: what the markup calls its part, such as "Act 2".
    is_work, is_subtitle: it opens a separate work, or no part at all.
    """

    text: str = ""
    is_heading: bool = False
    printed_number: int | None = None
    label: str = ""
    fill: float | None = None
    pages: tuple[Mark, ...] = ()
    speakers: tuple[Mark, ...] = ()
    level: int = 0
    role: Role = ""
    is_work: bool = False
    is_shared: bool = False
    is_italic: bool = False
    hangs: bool = False
    division: str = ""
    is_subtitle: bool = False
    lines_lost: int = 0

    @property
    def indent(self) -> int:
        """How far the line is set in, in spaces."""
        expanded = self.text.expandtabs(4)
        return len(expanded) - len(expanded.lstrip())


@dataclass
class Draft:
    """What a format's reader makes of a file: its lines, and what was set aside.

    is_encoded: the markup says what each line is, as TEI does, so nothing is guessed.
    is_pinned: our labels point into it by offset, so its mottoes and doubtful titles stay.
    """

    lines: list[Line]
    title: str = ""
    set_aside: list[str] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    form: Form | None = None
    is_encoded: bool = False
    is_pinned: bool = False
    is_play: bool = False
    has_speaker_labels: bool = False
    inline_directions: int = 0


def visible_length(string: str) -> int:
    """The number of characters other than spaces and hyphens, which reflowing keeps the same."""
    return len("".join(string.split()).replace("-", ""))


def counted_marks(lines: list[Line]) -> tuple[list[Mark], list[Mark]]:
    """The pages and speakers, each after so many visible characters of all the lines."""
    pages: list[Mark] = []
    speakers: list[Mark] = []
    seen = 0
    for line in lines:
        length = 0 if line.is_heading else visible_length(line.text)
        for found, marks in ((pages, line.pages), (speakers, line.speakers)):
            found += [Mark(seen + min(mark.offset, length), mark.name) for mark in marks]
        seen += length
    return pages, speakers


def split_lines(string: str) -> list[Line]:
    """The lines of a string, whatever ends them."""
    return [Line(line.rstrip()) for line in tidy(string).replace("\r\r\n", "\n").splitlines()]


def blocks(lines: Iterable[Line]) -> list[list[Line]]:
    """The runs of lines between blank lines and headings."""
    runs = groupby(lines, key=lambda line: bool(line.text) and not line.is_heading)
    return [list(run) for is_text, run in runs if is_text]


def with_space_above(lines: list[Line]) -> list[tuple[int, list[Line]]]:
    """Each run of lines, with the number of blank lines before it."""
    found: list[tuple[int, list[Line]]] = []
    blank = 0
    for line in lines:
        if not line.text:
            blank += 1
        elif blank or not found:
            found.append((blank, [line]))
            blank = 0
        else:
            found[-1][1].append(line)
    return found


def give_role(lines: Iterable[Line], role: Role) -> None:
    """Mark lines to be set aside, unless they are blank or have a role already."""
    for line in lines:
        if line.text and not line.role:
            line.role, line.is_heading = role, False


def quoted(string: str, limit: int = 50) -> str:
    """The start of a passage, for a notice."""
    flat = " ".join(string.split())
    return f"“{flat if len(flat) <= limit else flat[:limit].rstrip() + '…'}”"


def is_note_mark(raised: str) -> bool:
    """Whether some raised characters point to a note, as the "st" of "1st" does not."""
    return re.fullmatch(r"\s*[\[(]?(?:\d{1,3}|[*†‡§]+)[\])]?\s*", raised) is not None
