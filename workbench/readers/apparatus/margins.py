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

# A copy from a web page may lose the space beside a number.
_GLUED_RIGHT = re.compile(r"(?:(?<=[^\W\d])|(?<=[^\W\d][,.;:!?]))(?P<gap>)(?P<number>\d{1,5})$")
_GLUED_LEFT = re.compile(r"^\s*+(?P<number>\d{1,5})(?P<gap>)(?=[“‘\"'(]?[A-Z])")
_DOTTED = re.compile(r"^\s*+(?P<number>\d{1,5})(?P<gap>)[.:]\s+(?=\S)")
_ALONE = re.compile(r"\s*[\[(]?(\d{1,5})[\])]?")
_FEWEST_DOTTED = 8
_READ_AS_A_LIST = (
    "Most lines open with a number, so this was read as a list, whose repetitions count "
    "for little. If it is a poem, delete the numbers or the full stops after them."
)


class _Candidate(NamedTuple):
    position: int
    line: Line
    match: re.Match[str]

    @property
    def number(self) -> int:
        return int(self.match["number"])

    @property
    def stands_apart(self) -> bool:
        return self.match["gap"] not in ("", " ")


def _in_step(first: _Candidate, second: _Candidate) -> bool:
    """Whether two numbers differ by as many lines as lie between them."""
    counted_lines, printed = second.position - first.position, second.number - first.number
    round_numbers = first.number % 5 == second.number % 5 == 0
    if printed >= 4 and first.stands_apart and second.stands_apart:
        # Headings, turnovers and split lines put the count a little out.
        slack = 0.5 * printed + 2 if round_numbers else 1
        return -1 <= counted_lines - printed <= slack
    return counted_lines == printed and (round_numbers or printed == 1)


def _confirmed(candidates: list[_Candidate], total: int) -> list[_Candidate]:
    """The candidates that are line numbers, in a text of so many lines."""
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


def _is_list(numbered: list[_Candidate], total: int) -> bool:
    """Whether "1.", "2." and "3." are items. Lines of verse run on, and so often end in a comma."""
    run_on = sum(candidate.line.text.endswith(",") for candidate in numbered)
    return len(numbered) > total / 2 and (total < _FEWEST_DOTTED or run_on < max(2, 0.05 * total))


def _strip_lone_numbers(draft: Draft) -> int:
    """Take out numbers that have a line to themselves, if they count the lines between them."""
    rows = [line for line in draft.lines if line.text and not line.is_heading]
    lone = [(at, int(m[1])) for at, row in enumerate(rows) if (m := _ALONE.fullmatch(row.text))]
    steps = [(b - a, later - earlier - 1) for (earlier, a), (later, b) in pairwise(lone)]
    by_fives = all(number % 5 == 0 for _, number in lone)
    in_step = sum(step == between and (by_fives or step == 1) for step, between in steps)
    if in_step < max(1 if by_fives else 3, 0.6 * len(steps)):
        return 0
    follows_its_line = lone[0][0] == lone[0][1] or lone[-1][0] == len(rows) - 1
    for at, number in lone:
        rows[max(0, at - 1) if follows_its_line else at + 1].printed_number = number
    taken = {id(rows[at]) for at, _ in lone}
    # A blank line on both sides of a number belonged to it, and parts no stanzas.
    for above, line, below in zip(draft.lines, draft.lines[1:], draft.lines[2:], strict=False):
        if line.text and id(line) in taken and not (above.text or below.text):
            taken.add(id(below))
    draft.lines = [line for line in draft.lines if id(line) not in taken]
    return len(lone)


def strip_margin_numbers(draft: Draft) -> None:
    """Move line numbers out of the text and into ``Line.printed_number``."""
    count = _strip_lone_numbers(draft)
    lines = [line for line in draft.lines if line.text and not line.is_heading]
    for margin in (_RIGHT, _LEFT, _DOTTED, _GLUED_LEFT, _GLUED_RIGHT):
        candidates = [
            _Candidate(position, line, match)
            for position, line in enumerate(lines, start=1)
            if (match := margin.search(line.text))
        ]
        found = _confirmed(candidates, len(lines))
        if margin is _DOTTED and _is_list(found, len(lines)):
            draft.notices += [_READ_AS_A_LIST] * (len(found) > 3)
            continue
        count += len(found)
        for candidate in found:
            line, (start, end) = candidate.line, candidate.match.span()
            line.printed_number = candidate.number
            line.text = line.text[:start] + line.text[end:]
        if margin in (_LEFT, _DOTTED) and found:
            # The numbers stood in a gutter, which the other lines filled with spaces.
            gutter = min((ln.indent for ln in lines if ln.printed_number is None), default=0)
            for candidate in found:
                candidate.line.text = " " * gutter + candidate.line.text
    if count:
        draft.set_aside.append(f"{counted(count, 'line number')} in the margin")
