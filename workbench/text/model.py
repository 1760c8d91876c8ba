"""One immutable text. Every result is spans over its string."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

from workbench.errors import WorkbenchError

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


class Origin(NamedTuple):
    """A digest of a text's source, and how to read that again with a form and without headings."""

    digest: str
    read_as: Callable[..., "Text"]


@dataclass(frozen=True, repr=False)
class Text:
    """A text as analysed. Make one with ``read`` or ``paste``.

    In ``string``, a blank line parts stanzas or paragraphs. Offsets count its characters, and an
    end is exclusive.

    Examples
    --------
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
    origin: Origin | None = field(default=None, compare=False)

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

    def span_of_line(self, cited: int | str) -> Span:
        """The line that a reader cites, by its printed number or the source's own label."""
        name = str(cited).strip()
        lines = self._lines_by_name.get(name, [])
        if len(lines) > 1:
            raise WorkbenchError(
                f"{len(lines)} {self.line_noun}s of this text are numbered {name}; write "
                f"#{lines[0] + 1} for the first of them, which counts from the start of the text."
            )
        if not lines and name[:1] == "#" and name[1:].isdecimal() and len(name) < 12:
            lines = [int(name[1:]) - 1] if 0 < int(name[1:]) <= len(self.lines) else []
        if not lines:
            first, last = (self.cite(self.lines[end][0]) for end in (0, -1))
            raise WorkbenchError(
                f"There is no {self.line_noun} {name!r}; this text runs from {first} to {last}."
            )
        return self.lines[lines[0]]

    @cached_property
    def _lines_by_name(self) -> dict[str, list[int]]:
        labelled: dict[str, list[int]] = {}
        counted: dict[str, list[int]] = {}
        for line, number in enumerate(self.printed_numbers or range(1, len(self.lines) + 1)):
            counted.setdefault(str(number), []).append(line)
            if self.line_labels and self.line_labels[line]:
                labelled.setdefault(self.line_labels[line], []).append(line)
        return counted | labelled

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
