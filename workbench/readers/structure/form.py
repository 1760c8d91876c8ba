"""Verse or prose: did the writer end each line, or did the width of the page?"""

import re
from itertools import pairwise
from statistics import median

from workbench.readers.draft import Line, blocks
from workbench.text.model import Form

_FIRST_LETTER = re.compile(r"[^\W\d_]")
_SENTENCE_END = re.compile(r"[.!?…][\"'”’)\]]*$")
_SPEECH_END = re.compile(r"[.!?…](?: ?[\"'”’“»«›)\]])*$")
_SENTENCE_WITHIN = re.compile(r"[a-z]{3}[.!?][\"'”’)]*\s+[\"'“‘(]*[A-Z]")
_NARROWEST_PAGE, _WIDEST_PAGE = 28, 135
_LONGEST_USUAL_VERSE_LINE, _WIDEST_METRE = 75, 55


def first_letter(line: Line) -> str:
    """The first letter of a line, past any quotation mark."""
    match = _FIRST_LETTER.search(line.text)
    return match[0] if match else ""


def ends_sentence(line: Line) -> bool:
    """Whether a line ends in a full stop, question mark or exclamation mark."""
    return _SENTENCE_END.search(line.text[-8:]) is not None


def page_width(runs: list[list[Line]]) -> int:
    """The width that the longer lines reach, leaving the last line of each block aside."""
    lengths = sorted(len(line.text) for run in runs for line in run[:-1])
    return lengths[int(0.9 * len(lengths))] if lengths else 0


def is_full(line: Line, following: Line, width: int, share: float = 1) -> bool:
    """Whether the next line's first word would have gone past that share of the page's width."""
    reach = len(line.text) + 1 + len(following.text.split(maxsplit=1)[0])
    if line.fill is not None:
        return width >= _NARROWEST_PAGE and line.fill * reach / len(line.text) >= 0.97 * share
    width = int(share * width)
    return width >= _NARROWEST_PAGE and reach >= 0.97 * width


def is_paragraph_per_line(run: list[Line]) -> bool:
    """Whether each line is a whole paragraph, as a word processor saves them."""
    several = sum(_SENTENCE_WITHIN.search(line.text) is not None for line in run)
    return (
        max(len(line.text) for line in run) > _WIDEST_PAGE
        and sum(map(ends_sentence, run)) >= 0.7 * len(run)
        and several >= 0.2 * len(run)
    )


def _is_prose(run: list[Line], width: int) -> bool:
    if is_paragraph_per_line(run):
        return True
    if all(map(ends_sentence, run)) and median(len(ln.text) for ln in run) > 100:
        return True
    pairs = list(pairwise(run))
    # A turnover is full and goes on in lower case too, but is set in from the line above it.
    wrapped = [
        is_full(line, following, width) and following.indent <= line.indent
        for line, following in pairs
    ]
    lower_case = sum(not first_letter(following).isupper() for _, following in pairs)
    if lower_case == 0:
        return False
    mid_sentence = [w for w, (ln, _) in zip(wrapped, pairs, strict=True) if not ends_sentence(ln)]
    if sum(mid_sentence) > 0.75 * len(mid_sentence) and lower_case >= 0.3 * len(pairs):
        return True
    # Prose wrapped by eye is ragged, but its lines are all long and few open with a capital.
    lengths = [len(line.text.strip()) for line, _ in pairs]
    return (
        median(lengths) >= 58
        and sum(length >= 0.75 * max(lengths) for length in lengths) >= 0.8 * len(pairs)
        and lower_case >= 0.5 * len(pairs)
        and sum(following.indent > line.indent for line, following in pairs) < 0.2 * len(pairs)
    )


def _lone_lines_are_verse(lone: list[Line]) -> bool:
    return (
        len(lone) >= 4
        and median(len(line.text.strip()) for line in lone) <= _LONGEST_USUAL_VERSE_LINE
        and sum(_SPEECH_END.search(line.text[-8:]) is not None for line in lone) < 0.7 * len(lone)
    )


def infer_form(lines: list[Line]) -> Form:
    """The form of the greater part of the characters."""
    runs = blocks(lines)
    width = page_width(runs)
    lone_verse = _lone_lines_are_verse([run[0] for run in runs if len(run) == 1])
    balance = 0
    for run in runs:
        size = sum(len(line.text) for line in run)
        if len(run) > 1:
            balance += size if _is_prose(run, width) else -size
        elif lone_verse and size <= _WIDEST_PAGE:
            balance -= size
        elif len(run[0].text.strip()) > 1.25 * width or width > _WIDEST_METRE:
            # A line no longer than the verse around it may be a speech of one line.
            balance += size
    return "prose" if balance >= 0 else "verse"
