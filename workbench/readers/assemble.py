"""From a draft's lines to a text with parts and line numbers."""

import re
from dataclasses import replace
from itertools import groupby, islice, pairwise
from pathlib import PurePath

from workbench.errors import WorkbenchError, require_choice
from workbench.files.limits import MAX_CHARACTERS, too_long
from workbench.readers.apparatus.margins import strip_margin_numbers
from workbench.readers.apparatus.marking import mark_apparatus
from workbench.readers.apparatus.roles import NARRATOR, set_aside_roles
from workbench.readers.draft import Draft, Line, blocks, counted_marks, quoted, visible_length
from workbench.readers.options import ReadOptions
from workbench.readers.structure.form import infer_form
from workbench.readers.structure.navigation import mark_other_headings
from workbench.readers.structure.nesting import Heading
from workbench.readers.structure.numbering import fitted_to_margin, numbered
from workbench.readers.structure.outline import outline
from workbench.readers.structure.paragraphs import is_hard_wrapped, with_paragraph_breaks
from workbench.readers.structure.reflow import closed_up, reflow_prose, reflow_verse, single_spaced
from workbench.text.language import looks_foreign
from workbench.text.model import FORMS, Form, Mark, Section, Text, counted
from workbench.text.words import WORD_PATTERN

_VISIBLE = re.compile(r"[^\s-]")
_GARBLED = re.compile(r"[a-z][,.!?]?[À-ÖØ-Þ]|[À-ÖØ-Þ][A-Z][a-z]|[À-ÿ]{4}|â€")
_LONGEST_DASH, _SEARCHED = 40, 200_000
NOT_ENGLISH = (
    "This text does not look like English. The lexicons and tags are English, so take the voice "
    "switches and the judgements of intent with caution; repetitions are still found."
)


def _placed(marks: list[Mark], string: str) -> tuple[Mark, ...]:
    """Marks by offset. Of several in one place the last holds, and no name follows itself."""
    placed: list[Mark] = []
    visible, passed = _VISIBLE.finditer(string), 0
    for count, name in dict(marks).items():
        if placed and placed[-1].name == name:
            continue
        if (match := next(islice(visible, count - passed, None), None)) is None:
            break
        offset, passed = match.start(), count + 1
        # A dash typed as hyphens may open a line.
        head = string.rfind("\n", 0, offset) + 1
        if offset - head < _LONGEST_DASH and not visible_length(string[head:offset]):
            offset -= len(string[head:offset].lstrip())
        placed.append(Mark(offset, name))
    return tuple(placed)


def _nothing_to_read(draft: Draft, name: str) -> WorkbenchError:
    if draft.set_aside or any(line.text for line in draft.lines):
        aside = f" once {' and '.join(draft.set_aside)} are set aside" if draft.set_aside else ""
        return WorkbenchError(f"{name} has no running text{aside}; give a poem or some prose.")
    return WorkbenchError(f"{name} is empty; give a poem or some prose.")


def _notices_about_letters(string: str) -> list[str]:
    doubts = [NOT_ENGLISH] if looks_foreign(string) else []
    if not string.isascii() and (garbled := _GARBLED.search(string, 0, _SEARCHED)):
        shown = quoted(string[max(0, garbled.start() - 10) : garbled.end() + 10])
        doubts.append(f"Some letters look garbled, as in {shown}; if so, name the file's encoding.")
    return doubts


def _joined(lines: list[Line]) -> tuple[str, list[Line], list[Heading]]:
    """The string, the lines in it, and the headings that stand over some of them."""
    pieces: list[str] = []
    length, separator = 0, ""
    waiting: list[Line] = []
    body: list[Line] = []
    headings: list[Heading] = []
    for line in lines:
        if line.is_heading or not line.text:
            waiting += [line] if line.text else []
            separator = "\n\n" if pieces else ""
            continue
        length += len(separator)
        headings += [Heading(heading, length, len(body)) for heading in waiting]
        pieces += [separator, line.text]
        body.append(line)
        length, separator, waiting = length + len(line.text), "\n", []
    return "".join(pieces), body, headings


def _sections(headings: list[Heading], length: int) -> tuple[Section, ...]:
    openings = [
        (" · ".join(heading.line.text.strip() for heading in stacked), start)
        for start, stacked in groupby(headings, key=lambda heading: heading.start)
    ]
    return tuple(
        Section(title, start, following - 2)
        for (title, start), (_, following) in pairwise([*openings, ("", length + 2)])
    )


def _set_aside_apparatus(draft: Draft, options: ReadOptions) -> None:
    if not draft.is_encoded:
        likely = options.form or draft.form or infer_form(closed_up(draft.lines, options.form))
        mark_apparatus(draft, likely, options.form is not None, options.find_headings)
    set_aside_roles(draft)
    if draft.is_play:
        # Only now do the numbers in the margin keep step with the lines.
        strip_margin_numbers(draft)


def _part_paragraphs(draft: Draft, find_headings: bool) -> None:
    parted = with_paragraph_breaks(draft.lines)
    if len(parted) > len(draft.lines):
        draft.lines = parted
        if find_headings:
            mark_other_headings(draft)


def _reflowed(draft: Draft, form: Form, keep_apparatus: bool) -> list[Line]:
    """One line for each paragraph of prose, or each line of verse.

    With its apparatus a text also keeps any doubtful line break: our labels of intent count those.
    """
    if form == "prose":
        return reflow_prose(draft.lines, not keep_apparatus and is_hard_wrapped(draft.lines))
    lines = reflow_verse(draft.lines if draft.is_play else single_spaced(draft.lines))
    return lines if keep_apparatus or draft.is_encoded else fitted_to_margin(lines, draft.notices)


def assemble(draft: Draft, name: str, options: ReadOptions) -> Text:
    """The text of a draft, in the form that the options give or else the inferred one."""
    form, works = options.form, options.works
    if form is not None:
        require_choice("form", form, FORMS)
    if works is not None:
        require_choice("works", works, ("one", "many"))
    if sum(len(line.text) for line in draft.lines) > MAX_CHARACTERS:
        raise too_long(name)
    if not draft.is_encoded:
        _part_paragraphs(draft, options.find_headings)
    if not options.keep_apparatus:
        _set_aside_apparatus(draft, options)
    if not any(WORD_PATTERN.search(line.text) for run in blocks(draft.lines) for line in run):
        raise _nothing_to_read(draft, name)
    draft.lines = draft.lines if draft.form else closed_up(draft.lines, form)
    chosen = form or draft.form or infer_form(draft.lines)
    pages, speakers = counted_marks(draft.lines)
    lines = _reflowed(draft, chosen, options.keep_apparatus)
    string, body, headings = _joined(lines)
    set_aside = list(draft.set_aside)
    if titles := [line.text for line in lines if line.is_heading and line.text != line.division]:
        shown = ", ".join(map(quoted, titles[:3])) + (", …" if len(titles) > 3 else "")
        set_aside.append(f"{counted(len(titles), 'heading')} ({shown})")
    parts = outline(headings, chosen, draft.title, len(string), body, works, draft.notices)
    text = Text(
        string,
        chosen,
        title=draft.title or PurePath(name).stem,
        sections=_sections(headings, len(string)),
        form_inferred=form is None,
        set_aside=tuple(set_aside),
        notices=(*draft.notices, *_notices_about_letters(string)),
        pages=_placed(pages, string),
        speakers=_placed(speakers, string),
        parts=tuple(part for part, _ in parts),
        has_speaker_labels=draft.has_speaker_labels,
    )
    if text.speakers and len(text.works) > 1:
        # Nobody speaks on from one work into the next.
        marks = {start: NARRATOR for start, _ in text.works[1:]} | dict(text.speakers)
        text = replace(text, speakers=tuple(map(Mark._make, sorted(marks.items()))))
    return numbered(text, body, [style for _, style in parts])
