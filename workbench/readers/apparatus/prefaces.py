"""The prose of prefaces and notes in a book of verse."""

import re
from collections.abc import Iterator

from workbench.readers.draft import Line, blocks, give_role
from workbench.readers.structure.form import infer_form
from workbench.readers.structure.titles import parse_title
from workbench.text.model import Form

_NOTES = re.compile(r"(?:foot|end)?notes(?:[.:]?$| (?:on|to) )|glossary\b|index\b", re.I)
_PREFACE = re.compile(
    r"(?:the |an? )?(?:\w+['’]s )?(?:preface|prefatory|foreword|introduct|advertisement|appendi)",
    re.I,
)
_LONGEST_LONE_VERSE = 80


def _is_prose(lines: list[Line]) -> bool:
    has_paragraph = any(len(b) > 1 or len(b[0].text) > _LONGEST_LONE_VERSE for b in blocks(lines))
    return has_paragraph and infer_form(lines) == "prose"


def _are_notes(lines: list[Line]) -> bool:
    runs = blocks(lines)
    keyed = sum(
        re.match(r"\s*(?:\[?\d|[Ll]ines? \d|ll?\. ?\d)", b[0].text) is not None for b in runs
    )
    return 3 * keyed > len(runs) or _is_prose(lines)


def _editors_prose(lines: list[Line], with_front: bool) -> Iterator[Line]:
    """The lines under each heading of notes or a preface, and perhaps those above any heading."""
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
    if form == "verse":
        give_role(prose, "note")
    return form
