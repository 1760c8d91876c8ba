"""One immutable text. Every result is spans over its string."""

import hashlib
import json
import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from math import inf
from typing import Literal, NamedTuple, TypeVar

from workbench.errors import WorkbenchError
from workbench.text.parts import Part, find_part

Span = tuple[int, int]
Form = Literal["verse", "prose"]
FORMS: tuple[Form, ...] = ("verse", "prose")

_LINE = re.compile(r"\S(?:.*\S)?")
_PARAGRAPH = re.compile(r"\S.*(?:\n.*\S.*)*")
LINE_WORD = r"(?i:\b(?:lines?|ll?\.|paragraphs?|paras?\b\.?)|¶)"
_IN_PART = re.compile(rf"(.*?)(?:[,\s]*{LINE_WORD}\s*|[,.:\s]+)(\d{{1,9}})")
_PAGE = re.compile(r", p\. \S+$")
_LONGEST_CITATION = 500


@dataclass(frozen=True)
class Section:
    """The text from one heading to the next. The heading itself is not in the string."""

    title: str
    start: int
    end: int


_Stretch = TypeVar("_Stretch", Part, Section)


class Mark(NamedTuple):
    """Something that the source says begins at an offset: a page, or a speaker's words."""

    offset: int
    name: str


class Origin(NamedTuple):
    """A digest of a text's source, and the strings that version 1 may have read from it."""

    digest: str
    earlier_strings: Callable[[], Iterable[str]]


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
    parts: tuple[Part, ...] = ()
    numbers_inferred: bool = False
    has_speaker_labels: bool = False

    def __hash__(self) -> int:
        return hash(self.string)

    def __eq__(self, other: object) -> bool:
        # A cache compares a second copy with the first at every look, so that must cost nothing.
        if not isinstance(other, Text):
            return NotImplemented
        return self is other or (hash(self) == hash(other) and self._digest == other._digest)

    @cached_property
    def _digest(self) -> bytes:
        compared = [getattr(self, each.name) for each in fields(self) if each.compare]
        return hashlib.sha256(json.dumps(compared, default=repr).encode()).digest()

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
        """The plain count, from 1, of the line that holds an offset, in its words or its indent."""
        while self.string[offset : offset + 1] in (" ", "\t"):
            offset += 1
        return max(1, bisect_right(self.lines, (offset, inf)))

    def printed_line_at(self, offset: int) -> int:
        """The number that the edition gives that line, which may restart in each part."""
        line = self.line_at(offset)
        return self.printed_numbers[line - 1] if self.printed_numbers else line

    def span_of_line(self, cited: int | str) -> Span:
        """The line that a reader cites: 347, "1.3.51" or "The Raven, line 101".

        A number alone is the one that the edition prints or, if it prints none, the count from the
        start of the text. So is a number after "#" in any edition.
        """
        name = _PAGE.sub("", str(cited).strip()[:_LONGEST_CITATION])
        lines = self._lines_by_name.get(name) or self._lines_in_part(name)
        # The halves of a line that two speakers share have one number.
        if lines and lines[-1] - lines[0] >= len(lines):
            full = self.place(self.lines[lines[0]][0])
            example = f'"{full}" or ' if self._is_cited_in_full(self.lines[lines[0]][0]) else ""
            raise WorkbenchError(
                f"{len(lines)} {self.line_noun}s of this text are numbered {name}; write {example}"
                f"#{lines[0] + 1} for the first of them, which counts from the start of the text."
            )
        if not lines and name[:1] == "#" and name[1:].isdecimal() and len(name) < 12:
            lines = [int(name[1:]) - 1] if 0 < int(name[1:]) <= len(self.lines) else []
        if not lines:
            first, last = (self.cite(self.lines[end][0]) for end in (0, -1))
            raise WorkbenchError(
                f"There is no {self.line_noun} {name!r}; this text runs from {first} to {last}."
            )
        return self.lines[lines[0]][0], self.lines[lines[-1]][1]

    def _lines_in_part(self, cited: str) -> list[int]:
        if not (match := _IN_PART.fullmatch(cited)):
            return []
        if match[1] and not self.parts:
            return []
        part = find_part(self.parts, match[1]) if match[1] else None
        within = self._lines_within((part.start, part.end) if part else (0, len(self.string)))
        numbers = self.printed_numbers or range(1, len(self.lines) + 1)
        found = [line for line in within if numbers[line] == int(match[2])]
        own = [line for line in found if self._cited_part(self.lines[line][0]) is part]
        return own or found

    def _lines_within(self, span: Span) -> range:
        first = bisect_right(self.lines, span[0], key=lambda line: line[1])
        return range(first, bisect_left(self.lines, span[1], key=lambda line: line[0]))

    @cached_property
    def _lines_by_name(self) -> dict[str, list[int]]:
        labelled: dict[str, list[int]] = {}
        counted: dict[str, list[int]] = {}
        printed = () if self.numbers_inferred else self.printed_numbers
        for line, number in enumerate(printed or range(1, len(self.lines) + 1)):
            counted.setdefault(str(number), []).append(line)
            if self.line_labels and self.line_labels[line]:
                labelled.setdefault(self.line_labels[line], []).append(line)
        return counted | labelled

    def page_at(self, offset: int) -> str | None:
        """The page that holds an offset, if the source has pages."""
        index = bisect_right(self.pages, offset, key=lambda page: page.offset)
        return self.pages[index - 1].name if index else None

    def cite(self, offset: int) -> str:
        """The shortest citation that finds a line: "347", "12, p. 531", or else its ``place``."""
        if self._is_cited_in_full(offset):
            return self.place(offset)
        return f"{self.printed_line_at(offset)}{self._on_page(offset)}"

    def place(self, offset: int) -> str:
        """A citation in full: "The Raven, line 101", "1.3.51" or "Chapter 24, paragraph 3"."""
        if label := self._label_at(offset):
            return label + self._on_page(offset)
        within = f"{part.name}, " if (part := self._cited_part(offset)) else ""
        return f"{within}{self.line_noun} {self.printed_line_at(offset)}{self._on_page(offset)}"

    def _cited_part(self, offset: int) -> Part | None:
        around = self.parts_at(offset)
        return next(reversed([part for part in around if part.restarts] or around), None)

    def _is_cited_in_full(self, offset: int) -> bool:
        return bool(self._label_at(offset)) or any(p.restarts for p in self.parts_at(offset))

    def _label_at(self, offset: int) -> str:
        return self.line_labels[self.line_at(offset) - 1] if self.line_labels else ""

    def _on_page(self, offset: int) -> str:
        return f", p. {page}" if (page := self.page_at(offset)) else ""

    @cached_property
    def _nests(self) -> list[tuple[Part, ...]]:
        """For each part, those that hold it and then itself."""
        nests: list[tuple[Part, ...]] = [()]
        for part in self.parts:
            nests.append((*(outer for outer in nests[-1] if outer.level < part.level), part))
        return nests

    def parts_at(self, offset: int) -> tuple[Part, ...]:
        """The parts that hold an offset, from the outermost in."""
        start = self.lines[self.line_at(offset) - 1][0] if self.lines else offset
        nest = self._nests[bisect_right(self.parts, start, key=lambda part: part.start)]
        return tuple(part for part in nest if start < part.end)

    def divisions(self, level: int | None = None) -> tuple[Part, ...]:
        """The rows of a table by part, which cover the text and do not overlap.

        They are the works of a volume, or else its scenes, chapters or sections.
        With a ``level``, they are the parts of that level. Text under no such heading has a row.
        """
        if level is not None and (not isinstance(level, int) or level < 1):
            raise WorkbenchError(f"A level is a whole number from 1, not {level!r}.")
        opened: dict[int, Part] = {0: Part(self.title, 1, 0, 0, self.title)}
        for *outer, part in self._nests[1:]:
            is_inner = any(up.is_work or (up.restarts and not part.restarts) for up in outer)
            if part.level <= level if level else not is_inner:
                opened[part.start] = part
        ends = [*(start - 2 for start in list(opened)[1:]), len(self.string)]
        return tuple(replace(p, end=end) for p, end in zip(opened.values(), ends, strict=True))

    @cached_property
    def works(self) -> tuple[Span, ...]:
        """What is analysed apart: each poem of a volume, or else the whole text."""
        if not any(part.is_work for part in self.parts):
            return ((0, len(self.string)),)
        return tuple((part.start, part.end) for part in self.divisions())

    def part(self, name: str | int) -> "Text":
        """One part as a text of its own, which is cited as it was in the whole.

        Parameters
        ----------
        name : str or int
            Its title or some words of it, or its number as it is cited, such as 24 or "1.3".

        Examples
        --------
        >>> import workbench
        >>> poem = workbench.paste("I\\n\\nCold rain\\nfalls\\n\\nII\\n\\nNobody\\ncomes")
        >>> poem.part(2).string
        'Nobody\\ncomes'
        """
        part = find_part(self.parts, str(name))
        title = part.name if part.is_work else f"{self.title}, {part.name}"
        # Whether the parts are one work or many makes no difference to one of them alone.
        notices = tuple(notice for notice in self.notices if "--works" not in notice)
        return replace(self.cut((part.start, part.end)), title=title, notices=notices)

    def cut(self, span: Span) -> "Text":
        """The whole lines in a span, such as a work, as a text whose offsets count from there."""
        start, end = span
        if span == (0, len(self.string)):
            return self
        lines = self._lines_within(span)
        numbers = self.printed_numbers or range(1, len(self.lines) + 1)

        def clipped(wholes: Sequence[_Stretch]) -> tuple[_Stretch, ...]:
            return tuple(
                replace(w, start=max(w.start, start) - start, end=min(w.end, end) - start)
                for w in wholes
                if w.start < end and w.end > start
            )

        def between(items: Sequence[_Stretch]) -> Sequence[_Stretch]:
            first, last = (bisect_right(items, at, key=lambda item: item.start) for at in span)
            return items[first:last]

        def shifted(marks: tuple[Mark, ...]) -> tuple[Mark, ...]:
            opening = self.lines[lines[0]][0] if lines else start
            first = max(0, bisect_right(marks, opening, key=lambda mark: mark.offset) - 1)
            last = bisect_left(marks, end, key=lambda mark: mark.offset)
            return tuple(Mark(max(at, opening) - start, name) for at, name in marks[first:last])

        around = self._nests[bisect_right(self.parts, start, key=lambda part: part.start)]
        opened = bisect_right(self.sections, start, key=lambda section: section.start)
        parts = clipped([*around, *between(self.parts)])
        works = [part.name for part in parts if part.is_work]
        return replace(
            self,
            string=self.string[start:end],
            title=works[0] if len(works) == 1 else self.title,
            sections=clipped(
                [*self.sections[max(0, opened - 1) : opened], *between(self.sections)]
            ),
            parts=parts,
            printed_numbers=tuple(numbers[lines.start : lines.stop]),
            numbers_inferred=False,
            line_labels=self.line_labels[lines.start : lines.stop],
            pages=shifted(self.pages),
            speakers=shifted(self.speakers),
            origin=None,
        )

    def summary(self) -> str:
        """The form, how it was decided, and the length."""
        how = " (inferred)" if self.form_inferred else ""
        works = f" in {len(self.works):,} works" if len(self.works) > 1 else ""
        return f"{self.form}{how}, {counted(len(self.lines), self.line_noun)}{works}"

    def __repr__(self) -> str:
        return f"<Text {self.title!r}: {self.summary()}>"


def counted(number: int, noun: str, plural: str = "") -> str:
    """A number with its noun: "1 line", "2 lines"."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"
