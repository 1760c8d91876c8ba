"""One immutable text. Every result is spans over its string."""

import re
from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

Span = tuple[int, int]
Form = Literal["verse", "prose"]
FORMS: tuple[Form, ...] = ("verse", "prose")

_LINE = re.compile(r"\S(?:.*\S)?")
_PARAGRAPH = re.compile(r"\S.*(?:\n.*\S.*)*")


@dataclass(frozen=True)
class Section:
    """A part of a text under a heading. The heading itself is not in the string."""

    title: str
    start: int
    end: int


class Mark(NamedTuple):
    """Something that the source says begins at an offset: a page, or a speaker's words."""

    offset: int
    name: str


@dataclass(frozen=True, repr=False)
class Text:
    """A text as analysed. Make one with ``read`` or ``paste``.

    In ``string``, a blank line parts stanzas or paragraphs. Offsets count its characters, and an
    end is exclusive.

    >>> text = Text("Cold rain falls\\nOn the quay\\n\\nNobody comes", "verse")
    >>> len(text.lines), len(text.stanzas), text.line_at(16)
    (3, 2, 2)
    """

    string: str
    form: Form
    title: str = "Untitled"
    credit: str = ""
    sections: tuple[Section, ...] = ()
    printed_numbers: tuple[int, ...] = ()
    form_inferred: bool = False
    set_aside: tuple[str, ...] = ()
    notices: tuple[str, ...] = ()
    line_labels: tuple[str, ...] = ()
    pages: tuple[Mark, ...] = ()
    speakers: tuple[Mark, ...] = ()

    def __hash__(self) -> int:
        return hash(self.string)

    @cached_property
    def paragraphs(self) -> tuple[Span, ...]:
        """The paragraphs of prose, or the stanzas of verse."""
        return tuple(match.span() for match in _PARAGRAPH.finditer(self.string))

    @property
    def stanzas(self) -> tuple[Span, ...]:
        """The stanzas of verse. Prose has none."""
        return self.paragraphs if self.form == "verse" else ()

    @cached_property
    def lines(self) -> tuple[Span, ...]:
        """What a citation counts: the lines of verse, or the paragraphs of prose."""
        if self.form == "prose":
            return self.paragraphs
        return tuple(match.span() for match in _LINE.finditer(self.string))

    @cached_property
    def headings(self) -> dict[int, str]:
        """The title of each section, by the plain count of its first line."""
        starts = [start for start, _ in self.lines]
        return {bisect_left(starts, part.start) + 1: part.title for part in self.sections}

    @property
    def line_noun(self) -> str:
        """What ``lines`` are called in this form."""
        return "line" if self.form == "verse" else "paragraph"

    def line_at(self, offset: int) -> int:
        """The plain count, from 1, of the line that holds an offset."""
        return max(1, bisect_right(self.lines, offset, key=lambda span: span[0]))

    def printed_line_at(self, offset: int) -> int:
        """The number that the edition prints for that line."""
        line = self.line_at(offset)
        return self.printed_numbers[line - 1] if self.printed_numbers else line

    def page_at(self, offset: int) -> str | None:
        """The page that holds an offset, if the source has pages."""
        index = bisect_right(self.pages, offset, key=lambda page: page.offset)
        return self.pages[index - 1].name if index else None

    def cite(self, offset: int) -> str:
        """How a reader would cite the line at an offset: "347", "1.2.14" or "12, p. 531"."""
        label = self.line_labels[self.line_at(offset) - 1] if self.line_labels else ""
        page = self.page_at(offset)
        return (label or str(self.printed_line_at(offset))) + (f", p. {page}" if page else "")

    def summary(self) -> str:
        """The form, how it was decided, and the length."""
        how = " (inferred)" if self.form_inferred else ""
        return f"{self.form}{how}, {counted(len(self.lines), self.line_noun)}"

    def __repr__(self) -> str:
        return f"<Text {self.title!r}: {self.summary()}>"


def counted(number: int, noun: str, plural: str = "") -> str:
    """A number with its noun: "1 line", "2 lines"."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"
