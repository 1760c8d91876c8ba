"""Number the lines as the edition does: by its margin, or else afresh in each poem or scene."""

from bisect import bisect_left
from dataclasses import replace
from itertools import accumulate, pairwise

from workbench.readers.draft import Line
from workbench.text.model import Text


def _numbers(lines: list[Line], openings: list[int], restarts: set[int]) -> list[int]:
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


def numbered(text: Text, lines: list[Line], scenes: set[int]) -> Text:
    """A text with the numbers and labels of its lines. ``scenes`` are indexes into its parts."""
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
    divided = {i for i, (a, b) in enumerate(pairwise(parts)) if b.level > a.level and b.restarts}
    for index in () if any(labels) else scenes - divided:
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
