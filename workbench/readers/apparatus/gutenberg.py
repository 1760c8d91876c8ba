"""Project Gutenberg's header, licence and credits, in plain text or in HTML."""

import re

from workbench.readers.draft import Draft, Line, blocks, quoted
from workbench.text.model import counted

_START = re.compile(r"\s*\*+\s*START OF (?:THIS |THE )?PROJECT GUTENBERG", re.IGNORECASE)
_END_OF_SMALL_PRINT = re.compile(r"\s*\*+ ?END\W+THE SMALL PRINT", re.IGNORECASE)
_END = re.compile(r"[\s*]*END OF (?:THIS |THE )?PROJECT GUTENBERG", re.IGNORECASE)
_TITLE = re.compile(r"Title:\s*(\S.*)")
_CREDIT = re.compile(
    r"\s*(?:(?:this |an? )?(?:e-?text|e-?book|text file|html file|file) (?:was )?"
    r"(?:produced|prepared|created|scanned|transcribed)|produced) (?:by|from)\b",
    re.IGNORECASE,
)
_MOST_CREDITS = 3


def _first(pattern: re.Pattern[str], lines: list[Line], start: int = 0) -> int | None:
    return next((i for i in range(start, len(lines)) if pattern.match(lines[i].text)), None)


def _body_start(lines: list[Line]) -> int:
    marker = _first(_START, lines)
    if marker is not None:
        wraps = not lines[marker].text.endswith("*") and marker + 1 < len(lines)
        return marker + (2 if wraps and lines[marker + 1].text.endswith("***") else 1)
    # The oldest files have no marker, and their small print may come first or last.
    small_print, end = _first(_END_OF_SMALL_PRINT, lines), _first(_END, lines)
    if small_print is None or (end is not None and end < small_print):
        return 0
    return small_print + 1 if any(line.text for line in lines[small_print + 1 :]) else 0


def strip_gutenberg(draft: Draft) -> None:
    """Keep the body of a Project Gutenberg file. Any other draft is left as it is."""
    lines = draft.lines
    start = _body_start(lines)
    end = _first(_END, lines, start)
    draft.lines = lines[start:end]
    if start:
        draft.set_aside.append(f"Project Gutenberg's header ({counted(start, 'line')})")
        titles = (_TITLE.match(line.text.strip()) for line in lines[:start])
        draft.title = next((match[1] for match in titles if match), draft.title)
        for block in blocks(draft.lines)[:_MOST_CREDITS]:
            if not _CREDIT.match(block[0].text):
                break
            draft.set_aside.append(f"the credit {quoted(block[0].text)}")
            for line in block:
                line.text = ""
    if end is not None:
        size = counted(len(lines) - end, "line")
        draft.set_aside.append(f"Project Gutenberg's footer and licence ({size})")
