"""Headings from a book's own list of its parts: an EPUB's navigation, or a PDF's outline."""

import re
from collections import defaultdict
from itertools import islice
from statistics import mode
from typing import NamedTuple

from workbench.files.decoding import tidy
from workbench.readers.draft import Draft, Line
from workbench.readers.structure.headings import mark_headings

_MOST_LINES, _DEEPEST = 4, 20
_LONGEST_VERSE, _LONGEST_OPENING = 100, 8
# What a program calls a file of the book that has no heading.
_OF_A_CONVERTER = re.compile(r"Section \d+|Start|Unknown|Untitled")
_NOT_OF_A_TITLE = re.compile(
    r" (?!(?:an?|and|a[st]|by|for|from|in|o[fnr]|the|to|upon|with)\b)[a-z]"
)


class Entry(NamedTuple):
    """A part, from depth 1, with the indexes of the lines at which it may begin."""

    title: str
    depth: int
    lines: range


def _key(string: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", tidy(string).casefold()))


def says_the_same(one: str, other: str) -> bool:
    """Whether two strings differ only in case and punctuation."""
    return _key(one) == _key(other)


def _next_written(lines: list[Line], start: int) -> list[int]:
    found = (index for index in range(start, len(lines)) if lines[index].text)
    return list(islice(found, _MOST_LINES))


def _is_first_line(lines: list[Line], index: int) -> bool:
    """Whether a line is verse. A poem without a title is listed by its first, which stays."""
    line, below, second, third, *_ = [*lines[index : index + 4], Line(), Line(), Line()]
    if line.text.endswith((",", ";", "—")) and not line.text.isupper():
        return True
    is_double_spaced = 0 < len(second.text) < _LONGEST_VERSE and not third.text
    goes_on = line.fill is None and bool(below.text or is_double_spaced)
    return goes_on and _NOT_OF_A_TITLE.search(line.text) is not None


def _printed_title(lines: list[Line], start: int, title: str) -> list[int]:
    """The lines from one on that print a title, or a part of it such as its number."""
    wanted, said, found = f" {_key(title)} ", "", []
    for index in _next_written(lines, start):
        line = lines[index]
        said = f"{said} {_key(line.text)}"
        if line.role or not _key(line.text) or f"{said} " not in wanted:
            break
        if _is_first_line(lines, index):
            return []
        found.append(index)
    return found


def _heading(lines: list[Line], entry: Entry, taken: set[int]) -> int | None:
    """The index of an entry's heading, which is made out of ordinary lines if they print it."""
    starts = [i for i in entry.lines if lines[i].text and i not in taken]
    is_exact = len(entry.lines) == 1
    if is_exact and entry.lines[0] in taken:
        starts = [i for i in _next_written(lines, entry.lines[0]) if i not in taken][:1]
    for start in starts:
        if is_exact and lines[start].is_heading:
            return start
        found = _printed_title(lines, start, entry.title)
        printed = " ".join(lines[index].text.strip() for index in found)
        if found and (is_exact or says_the_same(printed, entry.title)):
            for index in found:
                lines[index].text = ""
            lines[start].text, lines[start].is_heading = " ".join(entry.title.split()), True
            return start
    return None


def with_navigation(lines: list[Line], entries: list[Entry], inserts: bool = True) -> list[Line]:
    """The lines with a heading for each entry, inserted if the book does not print it.

    If the entries are nested then they, and not the page, give the headings their levels.
    """
    entries = [entry for entry in entries if entry.lines and _key(entry.title)]
    if len(entries) < 2:
        return lines
    ranks = [line.level for line in lines if line.is_heading and line.level]
    is_nested = len({entry.depth for entry in entries}) > 1
    if is_nested:
        # A heading that the list leaves out ranks below all that it has.
        for line in lines:
            line.level += _DEEPEST * line.is_heading
    usual = mode(ranks) if ranks else 0
    taken: set[int] = set()
    added: dict[int, list[Line]] = defaultdict(list)
    for entry, following in zip(entries, [*entries[1:], None], strict=True):
        first = lines[entry.lines[0]]
        # A book and its first chapter may point to one heading, which is then the chapter's.
        is_outer = following and following.lines == entry.lines and len(entry.lines) == 1
        is_unprinted = is_outer and f" {_key(first.text)} " not in f" {_key(entry.title)} "
        index = None if is_unprinted else _heading(lines, entry, taken)
        if index is None:
            heading = Line(" ".join(tidy(entry.title).split()), is_heading=True)
            if inserts and not _OF_A_CONVERTER.fullmatch(heading.text):
                added[entry.lines[0]] += [Line(), heading, Line()]
        else:
            heading = lines[index]
            taken.add(index)
        heading.level = entry.depth if is_nested else heading.level or usual
    return [each for index, line in enumerate(lines) for each in (*added.get(index, ()), line)]


def mark_other_headings(draft: Draft) -> None:
    """Look for the headings that the source does not mark: all, or else only a title above them."""
    written = [line for line in draft.lines if line.text]
    if not any(line.is_heading for line in written[1:]):
        return mark_headings(draft)
    first = next(index for index, line in enumerate(draft.lines) if line.is_heading)
    if first <= _LONGEST_OPENING:
        mark_headings(opening := Draft(draft.lines[: first + 1], draft.title))
        draft.title = opening.title
