"""The lines that version 1 took for headings, and so left out of the string."""

import re
from collections import Counter
from statistics import median

from workbench.readers.draft import Line, with_space_above
from workbench.readers.structure.headings import (
    MARKDOWN,
    NAME,
    is_numbered,
    is_title_like,
    opens_with_number,
)

_BYLINE = re.compile(r"(?i:by) (?:[A-Z][\w.’'-]*+,?\s?){1,6}")
_LONGEST = 80


def mark_headings(lines: list[Line]) -> None:
    """Mark titles, numbered divisions and lines that stand alone in capitals."""
    spaced = with_space_above(lines)
    if len(spaced) < 2 and sum(len(block) for _, block in spaced) < 3:
        return
    usual_space = median([above for above, _ in spaced[1:]] or [1])
    lines_stand_alone = sum(len(b) == 1 and len(b[0].text) <= _LONGEST for _, b in spaced)
    double_spaced = lines_stand_alone > 0.8 * len(spaced)
    occurrences = Counter(line.text.strip() for line in lines)
    at_top = True
    for index, (above, block) in enumerate(spaced):
        line, string = block[0], block[0].text.strip()
        alone = len(block) == 1 and len(string) <= _LONGEST and index < len(spaced) - 1
        if markdown := MARKDOWN.fullmatch(string):
            line.text, line.is_heading = markdown[1], True
        elif len(block) > 1:
            line.is_heading = opens_with_number(block, occurrences)
        elif alone and (is_numbered(string) or (at_top and index and _BYLINE.fullmatch(string))):
            line.is_heading = True
        elif alone and is_title_like(string):
            in_capitals = string.isupper() and not double_spaced
            is_speech = string[0] in "\"“‘'" or (string.endswith(".") and not string.isupper())
            # A line that comes back is a refrain or a speaker's name.
            line.is_heading = (
                (index == 0 and not is_speech)
                or (index == 1 and at_top and not double_spaced and bool(NAME.fullmatch(string)))
                or (in_capitals and above > usual_space)
                or (above > usual_space and not is_speech and not double_spaced)
                or (in_capitals and not is_speech and occurrences[string] == 1)
            )
        if len(block) == 2 and index == 0 and _BYLINE.fullmatch(block[1].text.strip()):
            line.is_heading = block[1].is_heading = is_title_like(string)
        at_top = at_top and block[-1].is_heading
