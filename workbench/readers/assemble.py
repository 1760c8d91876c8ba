"""From a draft's lines to a text with sections and line numbers."""

from itertools import pairwise

from workbench.errors import WorkbenchError, require_choice
from workbench.readers.draft import Draft, Line, blocks, quoted
from workbench.readers.form import infer_form
from workbench.readers.reflow import reflow_prose, reflow_verse
from workbench.text.language import looks_foreign
from workbench.text.model import FORMS, Form, Section, Text, counted
from workbench.text.words import WORD_PATTERN

NOT_ENGLISH = (
    "This text does not look like English. The lexicons and tags are English, so take the voice "
    "switches and the judgements of intent with caution; repetitions are still found."
)


def _printed_numbers(parts: list[list[Line]]) -> tuple[int, ...]:
    if not any(line.printed_number for part in parts for line in part):
        return ()
    numbers = [0]
    for part in parts:
        anchors = (ln.printed_number - i for i, ln in enumerate(part) if ln.printed_number)
        number = next(anchors, numbers[-1] + 1) - 1
        for line in part:
            number = line.printed_number or number + 1
            numbers.append(max(1, number))
    return tuple(numbers[1:])


def _nothing_to_read(draft: Draft, name: str) -> WorkbenchError:
    if draft.set_aside or any(line.text for line in draft.lines):
        aside = f" once {' and '.join(draft.set_aside)} are set aside" if draft.set_aside else ""
        return WorkbenchError(f"{name} has no running text{aside}; give a poem or some prose.")
    return WorkbenchError(f"{name} is empty; give a poem or some prose.")


def assemble(draft: Draft, name: str, form: Form | None = None) -> Text:
    """The text of a draft, in the given form or else the inferred one."""
    if form is not None:
        require_choice("form", form, FORMS)
    if not any(WORD_PATTERN.search(line.text) for run in blocks(draft.lines) for line in run):
        raise _nothing_to_read(draft, name)
    chosen = form or infer_form(draft.lines)
    lines = reflow_verse(draft.lines) if chosen == "verse" else reflow_prose(draft.lines)

    pieces: list[str] = []
    length, separator = 0, ""
    waiting: list[str] = []
    openings: list[tuple[str, int]] = []
    parts: list[list[Line]] = [[]]
    for line in lines:
        if line.is_heading or not line.text:
            waiting += [line.text.strip()] if line.text else []
            separator = "\n\n" if pieces else ""
            continue
        length += len(separator)
        if waiting:
            openings.append((" · ".join(waiting), length))
            parts.append([])
        pieces += [separator, line.text]
        parts[-1].append(line)
        length, separator, waiting = length + len(line.text), "\n", []

    string = "".join(pieces)
    set_aside = list(draft.set_aside)
    if headings := [line.text for line in lines if line.is_heading]:
        shown = ", ".join(map(quoted, headings[:3])) + (", …" if len(headings) > 3 else "")
        set_aside.append(f"{counted(len(headings), 'heading')} ({shown})")
    return Text(
        string,
        chosen,
        title=draft.title or name,
        sections=tuple(
            Section(title, start, following - 2)
            for (title, start), (_, following) in pairwise([*openings, ("", length + 2)])
        ),
        printed_numbers=_printed_numbers(parts),
        form_inferred=form is None,
        set_aside=tuple(set_aside),
        notices=(NOT_ENGLISH,) if looks_foreign(string) else (),
    )
