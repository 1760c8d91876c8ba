"""Line numbers printed in a margin.

A number counts as one only if it keeps step with the lines, so a date, a sum or a page number in
a table of contents stays in the text.
"""

import re
from itertools import pairwise
from typing import NamedTuple

from workbench.readers.draft import Draft, Line
from workbench.text.model import counted

_RIGHT = re.compile(r"(?<=\S)(?P<gap>\s++)[\[(]?(?P<number>\d{1,5})[\])]?$")
_LEFT = re.compile(r"^\s*+[\[(]?(?P<number>\d{1,5})[\])]?(?P<gap>\s+)(?=\S)")


class _Candidate(NamedTuple):
    position: int
    line: Line
    match: re.Match[str]

    @property
    def number(self) -> int:
        return int(self.match["number"])

    @property
    def stands_apart(self) -> bool:
        return self.match["gap"] != " "


def _in_step(first: _Candidate, second: _Candidate) -> bool:
    counted_lines, printed = second.position - first.position, second.number - first.number
    round_numbers = first.number % 5 == second.number % 5 == 0
    if printed >= 4 and first.stands_apart and second.stands_apart:
        # Headings, turnovers and split lines put the count a little out.
        slack = 0.5 * printed + 2 if round_numbers else 1
        return -1 <= counted_lines - printed <= slack
    return counted_lines == printed and (round_numbers or printed == 1)


def _confirmed(candidates: list[_Candidate], total: int) -> list[_Candidate]:
    in_step = {c.position: c for pair in pairwise(candidates) if _in_step(*pair) for c in pair}
    # A few consecutive numbers are a list or a run of dates, unless nearly every line has one.
    if len(in_step) < max(3, 0.8 * total):
        every_line = {
            c.position
            for pair in pairwise(candidates)
            if pair[1].position - pair[0].position == 1
            for c in pair
        }
        in_step = {position: c for position, c in in_step.items() if position not in every_line}
    numbered = sum(c.stands_apart for c in in_step.values()) >= 2
    return [
        c
        for c in candidates
        if c.position in in_step
        or (
            c.stands_apart
            and c.number % 5 == 0
            and (abs(c.position - c.number) <= 2 or (numbered and len(c.match["gap"]) > 3))
        )
    ]


def strip_margin_numbers(draft: Draft) -> None:
    """Move line numbers out of the text and into ``Line.printed_number``."""
    lines = [line for line in draft.lines if line.text and not line.is_heading]
    for margin in (_RIGHT, _LEFT):
        candidates = [
            _Candidate(position, line, match)
            for position, line in enumerate(lines, start=1)
            if (match := margin.search(line.text))
        ]
        found = _confirmed(candidates, len(lines))
        for candidate in found:
            line, (start, end) = candidate.line, candidate.match.span()
            line.printed_number = candidate.number
            line.text = line.text[:start] + line.text[end:]
        if margin is _LEFT and found:
            # The numbers stood in a gutter, which the other lines filled with spaces.
            gutter = min((ln.indent for ln in lines if ln.printed_number is None), default=0)
            for candidate in found:
                candidate.line.text = " " * gutter + candidate.line.text
        if found:
            draft.set_aside.append(f"{counted(len(found), 'line number')} in the margin")
