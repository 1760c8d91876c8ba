"""What stands around a work: its title block, its table of contents, and an editor's prose."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise

from workbench.readers.draft import Draft, Line, Role, blocks
from workbench.readers.structure.form import infer_form
from workbench.readers.structure.headings import is_author, is_byline, is_division, is_title_like
from workbench.readers.structure.titles import KINDS, parse_title
from workbench.text.model import Form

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
_CONTENTS = re.compile(r"\s*(?:table of )?contents[.:]?", re.I)
_NOTES = re.compile(r"(?:foot|end)?notes(?:[.:]?$| (?:on|to) )|glossary\b|index\b", re.I)
_PREFACE = re.compile(
    r"(?:the |an? )?(?:\w+['’]s )?(?:preface|prefatory|foreword|introduct|advertisement|appendi)",
    re.I,
)
_SHORT, _MOST_TITLE_LINES, _MOST_FRONT_LINES, _A_PASSAGE = 80, 6, 40, 400


def _give(lines: list[Line], role: Role) -> None:
    for line in lines:
        if line.text and not line.role:
            line.role, line.is_heading = role, False


def _is_credit(words: str) -> bool:
    """Whether a line gives an author, a date, or both."""
    author, _, date = words.replace(" (", ", (").rpartition(", ")
    return bool(
        is_author(words) or _DATE.fullmatch(words) or (is_author(author) and _DATE.fullmatch(date))
    )


def mark_title_block(draft: Draft) -> None:
    """The title, author and date at the head of a text, if they are not headings already."""
    lines = draft.lines
    written = [i for i, line in enumerate(lines) if line.text and not line.role]
    top = [lines[index] for index in written[: _MOST_TITLE_LINES + 1]][:-1]
    if not top or len(top[0].text.strip()) > _SHORT:
        return
    last, is_sure = 0, False
    for place, line in enumerate(top):
        words = line.text.strip()
        if line.is_heading and parse_title(words)[0].value is not None:
            break
        if _is_credit(words):
            is_sure = is_sure or is_byline(words) or words[-1] in "0123456789)"
            following = lines[written[place] + 1]
            is_under_title = place == 1 and is_byline(words) and is_title_like(top[0].text)
            if is_under_title or not following.text or following.is_heading:
                last = place
        elif place and not (line.is_heading or (is_title_like(words) and len(words) <= _SHORT)):
            break
    title = top[0].text.strip()
    has_title = top[0].is_heading or is_title_like(title) or (is_sure and title[-1] not in ",.;:")
    # A name alone may be the first line of a poem, unless it is set solid under a bare title.
    if (
        last
        and has_title
        and (is_sure or (last == 1 and not (top[0].is_heading or top[1].is_heading)))
    ):
        if not top[0].is_heading and not is_byline(title):
            draft.title = draft.title or title
        _give([line for line in top[: last + 1] if not line.is_heading], "title")


def mark_dates(lines: list[Line]) -> None:
    """In verse, a subtitle in parentheses under a title, or a date and any motto above it."""
    since: list[Line] | None = None
    for line, following in zip(lines, [*lines[1:], Line()], strict=True):
        if line.is_heading:
            since = [] if parse_title(line.text)[0].words else None
        elif line.text and since is not None:
            since.append(line)
            is_subtitle = len(since) == 1 and _IN_PARENTHESES.fullmatch(line.text)
            if not following.text and (is_subtitle or _DATE.fullmatch(line.text.strip())):
                _give(since, "title")
            since = since if len(since) < 2 else None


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
                _give(block, "title")
        if is_last:
            is_dateline = not is_first and len(block) == 1 and _DATELINE.fullmatch(ending.strip())
            if is_dateline or _SIGNATURE.fullmatch(ending):
                _give(block[-1:], "title")


def _entry(line: Line) -> tuple[object, ...]:
    """What a heading and its entry in the contents have in common."""
    title = parse_title(line.text[: 2 * _SHORT])[0]
    words = re.findall(r"[^\W\d_]+", title.words.casefold())
    return (title.style, title.value) if title.style in KINDS else (*words[:3],) or (title.value,)


def _contents_start(lines: list[Line]) -> int | None:
    """The index of the heading "Contents", or of a list of divisions above the first passage."""
    written = [index for index, line in enumerate(lines) if line.text]
    if named := [index for index in written if _CONTENTS.fullmatch(lines[index].text)]:
        return named[0]
    top = written[:_MOST_FRONT_LINES]
    titles = [(index, parse_title(lines[index].text[: 2 * _SHORT])[0]) for index in top]
    for is_listed, run in groupby(titles, key=lambda pair: is_division(pair[1])):
        indexes, listed = zip(*run, strict=True)
        if is_listed and any(a.style == b.style for a, b in pairwise(listed)):
            return int(indexes[0])
        if is_listed:
            break
    return None


def mark_contents(lines: list[Line]) -> None:
    """Mark a table of contents, which ends where the first of its entries comes again."""
    if (start := _contents_start(lines)) is None:
        return
    headings = [i for i in range(start + 1, len(lines)) if lines[i].is_heading]
    later = Counter(_entry(lines[index]) for index in headings)
    ends = dict(zip(headings, [*headings[1:], len(lines)], strict=False))
    seen = {_entry(lines[start])}
    listed = start
    for index in range(start + 1, len(lines)):
        if not (line := lines[index]).text:
            continue
        entry = _entry(line)
        if line.is_heading:
            later[entry] -= 1
            size = sum(len(below.text.strip()) for below in lines[index + 1 : ends[index]])
            is_inner = entry[0] == "scene" or (entry[0] in KINDS and later[entry] > 0)
            is_again = entry in seen and (not is_inner or size > _A_PASSAGE)
            if is_again or (size > _A_PASSAGE and not later[entry]):
                break
        seen.add(entry)
        listed = index if later[entry] > 0 else listed
    else:
        return
    while listed < index and lines[listed].text:
        listed += 1
    rest = [line for line in lines[listed:index] if not line.is_heading]
    is_passage = sum(len(line.text.strip()) for line in rest) > _A_PASSAGE
    if listed > start + 1:
        _give([*lines[start:listed], *([] if is_passage else rest)], "contents")


def _is_prose(lines: list[Line]) -> bool:
    return any(len(b) > 1 or len(b[0].text) > _SHORT for b in blocks(lines)) and (
        infer_form(lines) == "prose"
    )


def _are_notes(lines: list[Line]) -> bool:
    runs = blocks(lines)
    keyed = sum(
        re.match(r"\s*(?:\[?\d|[Ll]ines? \d|ll?\. ?\d)", b[0].text) is not None for b in runs
    )
    return 3 * keyed > len(runs) or _is_prose(lines)


def _editors_prose(lines: list[Line], with_front: bool) -> Iterator[Line]:
    headings = [index for index, line in enumerate(lines) if line.is_heading]
    titles = [parse_title(lines[index].text)[0] for index in headings]
    ends = [*headings[1:], len(lines)]
    if with_front and len(headings) > 2 and _is_prose(front := lines[: headings[0]]):
        yield from front
    latest: dict[str, int] = {}
    place = 0
    while place < len(headings):
        first, title = place, titles[place]
        place += 1
        if title.value is not None:
            latest[title.style] = title.value
        elif (is_notes := _NOTES.match(title.words)) or _PREFACE.match(title.words):
            # Notes may repeat the numbered headings of what they explain; a preface has its own.
            while place < len(titles) and (inner := titles[place]).value is not None:
                is_sequel = inner.value == latest.get(inner.style, -1) + 1
                if is_sequel or not (is_notes or _is_prose(lines[headings[place] : ends[place]])):
                    break
                place += 1
            matter = lines[headings[first] : ends[place - 1]]
            if _are_notes(matter) if is_notes else _is_prose(matter):
                yield from matter


def mark_editors_prose(lines: list[Line], form: Form, is_form_given: bool) -> Form:
    """In a book of verse, mark the prose of prefaces and notes, which may outweigh the verse.

    A poem called "Introduction" stays. Returns the form of what is left.
    """
    if form == "prose" and is_form_given:
        return form
    prose = list(_editors_prose(lines, with_front=form == "verse"))
    if form == "prose" and prose:
        taken = set(map(id, prose))
        form = infer_form([Line() if id(line) in taken or line.role else line for line in lines])
    _give(prose if form == "verse" else [], "note")
    return form
