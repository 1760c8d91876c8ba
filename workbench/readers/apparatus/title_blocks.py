"""What stands above and below a work: its title, author, date, motto and signature."""

import re
from collections import Counter
from itertools import pairwise

from workbench.readers.draft import Draft, Line, blocks, give_role
from workbench.readers.structure.headings import is_author, is_byline, is_title_like
from workbench.readers.structure.titles import parse_title

_MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*\.?"
_DAY = r"\d{1,2}(?:st|nd|rd|th)?"
_DATE = re.compile(
    r"[(\[]?(?:(?:first )?(?:published|written|composed)(?: in)?:? |c\. ?|©\s*)?"
    rf"(?:(?:{_DAY} )?{_MONTH},? (?:{_DAY},? )?|\d\d?[/.]\d\d?[/.])?"
    r"(?:1\d|20)\d\d(?: ?[-–] ?\d{2,4}){0,2}\.?[)\]]?\.?",
    re.I,
)
_DATELINE = re.compile(
    rf"(?:[A-Z][\w .’'-]{{1,30}}, ){{0,2}}(?i:{_DATE.pattern})|(?:THE END|FINIS)\.?"
)
# At the margin, "—Never." is a speech.
_SOURCE = re.compile(r"(?:\s+|(?!.*\.$))(?:--|[—–]) ?(?:[A-Z][\w.’']*+,? ?){1,4}(?<!,)")
_SIGNATURE = re.compile(r"\s{8,}(?:[A-Z]\.\s*){2,4}")
_IN_PARENTHESES = re.compile(r"\s*\([^()]*\)\.?")
_IN_BRACKETS = re.compile(r"\s*\[[^\[\]]*\]")
_LONGEST_TITLE, _MOST_TITLE_LINES = 80, 6


def _is_credit(words: str) -> bool:
    """Whether a line gives an author, a date, or both."""
    author, _, date = words.replace(" (", ", (").rpartition(", ")
    return bool(
        is_author(words) or _DATE.fullmatch(words) or (is_author(author) and _DATE.fullmatch(date))
    )


def mark_title_block(draft: Draft) -> None:
    """Mark the title, author and date at the head of a text, if they are not headings already."""
    lines = draft.lines
    written = [i for i, line in enumerate(lines) if line.text and not line.role]
    top = [lines[index] for index in written[: _MOST_TITLE_LINES + 1]][:-1]
    if not top or len(title := top[0].text.strip()) > _LONGEST_TITLE:
        return
    reads_as_title = is_title_like(title.rstrip("?!"))
    last_credit, is_explicit = 0, False
    for place, line in enumerate(top):
        words = line.text.strip()
        may_be_title = line.is_heading or (is_title_like(words) and len(words) <= _LONGEST_TITLE)
        if line.is_heading and parse_title(words)[0].value is not None:
            break
        if _is_credit(words):
            is_explicit = is_explicit or is_byline(words) or words[-1] in "0123456789)"
            following = lines[written[place] + 1]
            is_under_title = place in (1, 2) and is_byline(words) and reads_as_title
            if is_under_title or not following.text or following.is_heading:
                last_credit = place
        elif place and not may_be_title:
            break
    has_title = (
        top[0].is_heading or is_title_like(title) or (is_explicit and title[-1] not in ",.;:")
    )
    # A name alone may be the first line of a poem, unless it is set solid under a bare title.
    is_bare_name = last_credit == 1 and not (top[0].is_heading or top[1].is_heading)
    if last_credit and has_title and (is_explicit or is_bare_name):
        if not top[0].is_heading and not is_byline(title):
            draft.title = draft.title or title
        give_role([line for line in top[: last_credit + 1] if not line.is_heading], "title")


def mark_dates(lines: list[Line]) -> None:
    """In verse, mark a subtitle in parentheses under a title, or a date and any line above it."""
    under_title: list[Line] | None = None
    for line, following in pairwise([*lines, Line()]):
        if line.is_heading:
            under_title = [] if parse_title(line.text)[0].words else None
        elif line.text and under_title is not None:
            under_title.append(line)
            is_subtitle = len(under_title) == 1 and _IN_PARENTHESES.fullmatch(line.text)
            if not following.text and (is_subtitle or _DATE.fullmatch(line.text.strip())):
                give_role(under_title, "title")
            if len(under_title) == 2:
                under_title = None


def mark_mottoes(lines: list[Line]) -> None:
    """In verse, mark an epigraph or a bracketed note under a title, and a date or initials last."""
    written = [line for line in lines if line.text and not line.role]
    counts = Counter(line.text for line in written)
    opens = {id(b) for a, b in pairwise(written) if a.is_heading}
    closes = {id(a) for a, b in pairwise([*written, Line(is_heading=True)]) if b.is_heading}
    for block in blocks(lines):
        is_first, is_last, ending = id(block[0]) in opens, id(block[-1]) in closes, block[-1].text
        if is_first and len(block) <= _MOST_TITLE_LINES and counts[ending] == 1:
            is_note = _IN_BRACKETS.fullmatch(" ".join(line.text for line in block))
            if is_note or (_SOURCE.fullmatch(ending) and not is_last):
                give_role(block, "title")
        if is_last:
            is_dateline = not is_first and len(block) == 1 and _DATELINE.fullmatch(ending.strip())
            if is_dateline or _SIGNATURE.fullmatch(ending):
                give_role(block[-1:], "title")
