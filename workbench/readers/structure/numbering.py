"""Number the lines as the edition does: by its margin, or else afresh in each poem or scene."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate, pairwise
from statistics import median

from workbench.readers.draft import Line, quoted
from workbench.readers.structure.form import first_letter
from workbench.readers.structure.hyphens import run_on
from workbench.text.model import Text, counted
from workbench.text.parts import Part

_DROPPED, _LONGEST_JOINED = 8, 1.35


def _stretches(lines: list[Line]) -> Iterator[tuple[list[Line], int]]:
    """The lines that lead up to each number in the margin, and how many the margin allows them."""
    since: list[Line] = []
    under_headings = [0]
    previous = 0
    for line in lines:
        if line.is_heading:
            under_headings.append(len(since))
        elif line.text:
            since.append(line)
        if not (line.text and (number := line.printed_number)):
            continue
        if 0 < previous < number and len(since) < 2 * (number - previous) + 2:
            yield since, number - previous
        elif starts := [start for start in under_headings if number <= len(since) - start]:
            # The count began anew, at the nearest heading that leaves enough lines.
            yield since[starts[-1] :], number
        since, under_headings, previous = [], [], number


def _second_halves(stretch: list[Line], surplus: int) -> list[tuple[Line, Line]]:
    """So many lines that complete the one above, each with that one. Empty if that is in doubt."""
    usual = median(len(line.text.strip()) for line in stretch)
    pairs = [(a, b) for a, b in pairwise(stretch) if not b.is_shared]
    short = [(a, b) for a, b in pairs if len(a.text + b.text.strip()) <= _LONGEST_JOINED * usual]
    dropped = [(a, b) for a, b in pairs if b.indent - a.indent >= _DROPPED]
    level = [(a, b) for a, b in pairs if b.indent - a.indent < _DROPPED]
    turned = [(a, b) for a, b in level if first_letter(b).islower()]
    return next((found for found in (turned + dropped, turned, short) if len(found) == surplus), [])


def fitted_to_margin(lines: list[Line], notices: list[str]) -> list[Line]:
    """Verse whose lines are as many as its margin says, or a notice of where they are not.

    Where there are too many, a line that was turned over is joined to the one above, and a line
    printed in two halves counts once.
    """
    joined: set[int] = set()
    unmet: list[Line] = []
    for stretch, allowed in _stretches(lines):
        surplus = sum(line.lines_lost + (not line.is_shared) for line in stretch) - allowed
        halves = _second_halves(stretch, surplus) if surplus > 0 else []
        if len(halves) != surplus:
            unmet.append(stretch[-1])
        for above, line in reversed(halves):
            above.printed_number = above.printed_number or line.printed_number
            if line.text.lstrip()[0].islower() and line.indent - above.indent < _DROPPED:
                above.text = run_on(above.text, line.text, line.fill is not None)
                joined.add(id(line))
            else:
                line.is_shared = True
    if unmet:
        notices.append(
            f"The margin's numbers do not match the lines in {counted(len(unmet), 'place')}, first "
            f"above line {unmet[0].printed_number}, {quoted(unmet[0].text)}. Check a citation from "
            "there against your edition."
        )
    return [line for line in lines if id(line) not in joined]


def _numbers(lines: list[Line], openings: list[int], restarts: set[int]) -> list[int]:
    """Each line's number. A section counts back from its first printed one, or else goes on."""
    numbers = [0]
    for first, last in pairwise([*openings, len(lines)]):
        section = lines[first:last]
        steps = [line.lines_lost + (not line.is_shared or line is section[0]) for line in section]
        counts = zip(section, accumulate(steps), strict=True)
        anchors = (line.printed_number - count for line, count in counts if line.printed_number)
        number = next(anchors, 0 if first in restarts else numbers[-1])
        for line, step in zip(section, steps, strict=True):
            number = line.printed_number or number + step
            numbers.append(max(1, number))
    return numbers[1:]


def _cited_scenes(parts: tuple[Part, ...], styles: list[str]) -> list[int]:
    """The indexes of the scenes whose lines can be cited as "1.3.51"."""
    scenes = [i for i, style in enumerate(styles) if style == "scene" and "." in parts[i].number]
    counts = Counter(parts[index].number for index in scenes)
    divided = {i for i, (a, b) in enumerate(pairwise(parts)) if b.level > a.level and b.restarts}
    return [i for i in scenes if counts[parts[i].number] == 1 and i not in divided]


def numbered(text: Text, lines: list[Line], styles: list[str]) -> Text:
    """A text with the numbers and labels of its lines. Each of its parts has one of ``styles``."""
    starts = [start for start, _ in text.lines]
    firsts = [bisect_left(starts, part.start) for part in text.parts]
    restarts = {first for first, part in zip(firsts, text.parts, strict=True) if part.restarts}
    openings = sorted({0, *(bisect_left(starts, section.start) for section in text.sections)})
    numbers = _numbers(lines, openings, restarts)
    is_printed = any(line.printed_number for line in lines)
    # The margin may start again where we would not have.
    again = {
        first
        for first in firsts
        if first and numbers[first] <= numbers[first - 1] and not lines[first].is_shared
    }
    again |= {0} if again else set()
    parts = tuple(
        replace(part, restarts=part.restarts or (first in again and first not in restarts))
        for first, part in zip(firsts, text.parts, strict=True)
    )
    labels = [line.label for line in lines]
    if not any(labels):
        for index in _cited_scenes(parts, styles):
            for line in range(firsts[index], bisect_left(starts, parts[index].end)):
                labels[line] = f"{parts[index].number}.{numbers[line]}"
    is_plain_count = not is_printed and numbers == list(range(1, len(lines) + 1))
    return replace(
        text,
        parts=parts,
        printed_numbers=() if is_plain_count else tuple(numbers),
        numbers_inferred=not is_printed and bool(restarts - {0}),
        line_labels=tuple(labels) if any(labels) else (),
    )
