"""A table of contents, which is known by its entries coming again as headings."""

import re
from collections import Counter
from itertools import groupby, pairwise

from workbench.readers.draft import Line, give_role
from workbench.readers.structure.headings import is_division
from workbench.readers.structure.titles import KINDS, parse_title

_CONTENTS = re.compile(r"\s*(?:table of )?contents[.:]?", re.I)
_LONGEST_ENTRY, _MOST_FRONT_LINES, _SHORTEST_PASSAGE = 160, 40, 400
_SUMMARY_SHARE = 0.2


def _entry(line: Line) -> tuple[object, ...]:
    """What a heading and its entry have in common: its kind and number, or its first words."""
    title = parse_title(line.text[:_LONGEST_ENTRY])[0]
    if title.style in KINDS:
        return title.style, title.value
    return tuple(re.findall(r"[^\W\d_]+", title.words.casefold())[:3]) or (title.value,)


def _size(lines: list[Line]) -> int:
    return sum(len(line.text.strip()) for line in lines)


def _contents_start(lines: list[Line]) -> int | None:
    """The index of the heading "Contents", or of the first division if others follow at once."""
    written = [index for index, line in enumerate(lines) if line.text]
    if named := [index for index in written if _CONTENTS.fullmatch(lines[index].text)]:
        return named[0]
    titles = {
        i: parse_title(lines[i].text[:_LONGEST_ENTRY])[0] for i in written[:_MOST_FRONT_LINES]
    }
    runs = groupby(titles, key=lambda index: is_division(titles[index]))
    first_run = next((list(run) for are_divisions, run in runs if are_divisions), [])
    is_list = any(titles[a].style == titles[b].style for a, b in pairwise(first_run))
    return first_run[0] if is_list else None


def mark_contents(lines: list[Line]) -> None:
    """Mark a table of contents, which ends where the first of its entries comes again."""
    if (start := _contents_start(lines)) is None:
        return
    headings = [i for i in range(start + 1, len(lines)) if lines[i].is_heading]
    to_come = Counter(_entry(lines[index]) for index in headings)
    sizes = {at: _size(lines[at + 1 : end]) for at, end in pairwise([*headings, len(lines)])}
    last_sizes = {_entry(lines[index]): size for index, size in sizes.items()}
    seen = {_entry(lines[start])}
    last_entry = start
    for index in range(start + 1, len(lines)):
        if not (line := lines[index]).text:
            continue
        entry = _entry(line)
        if line.is_heading:
            to_come[entry] -= 1
            has_text = sizes[index] > _SHORTEST_PASSAGE
            # "Scene 1" is listed under every act, and "Chapter 1" may be under every book.
            may_recur = entry[0] == "scene" or (entry[0] in KINDS and to_come[entry] > 0)
            is_again = entry in seen and (has_text or not may_recur)
            # An entry may have a summary, which is far shorter than its chapter.
            is_whole = _SHORTEST_PASSAGE < last_sizes[entry] < sizes[index] / _SUMMARY_SHARE
            if is_again or (has_text and is_whole):
                break
        seen.add(entry)
        if to_come[entry] > 0:
            last_entry = index
    else:
        return
    end = next((at for at in range(last_entry, index) if not lines[at].text), index)
    if end > start + 1:
        give_role(lines[start:end], "contents")
        rest = [line for line in lines[end:index] if not line.is_heading]
        if _size(rest) <= _SHORTEST_PASSAGE:
            give_role(rest, "contents")
