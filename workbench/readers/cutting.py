"""Cut a catalogue text out of the volume that holds it."""

import re

from workbench.readers.draft import Draft
from workbench.readers.options import Cut


def cut_lines(string: str, cut: Cut) -> str:
    """The ranges of lines that a cut names, or the whole string if it names none."""
    lines = string.split("\n")
    ranges = cut.lines or [(1, len(lines))]
    return "\n".join(line for first, last in ranges for line in lines[first - 1 : last])


def drop_sections(draft: Draft, cut: Cut) -> None:
    """Take out the sections whose headings a cut matches."""
    kept, dropping = [], False
    for line in draft.lines:
        if line.is_heading and cut.drop_sections:
            dropping = re.search(cut.drop_sections, line.text) is not None
        if not dropping:
            kept.append(line)
    draft.lines = kept
