"""The step that every format shares: tell the author's words from what an edition adds."""

import re

from workbench.readers.apparatus.contents import mark_contents
from workbench.readers.apparatus.glosses import mark_glosses
from workbench.readers.apparatus.prefaces import mark_editors_prose
from workbench.readers.apparatus.print_headers import strip_print_headers
from workbench.readers.apparatus.title_blocks import mark_dates, mark_mottoes, mark_title_block
from workbench.readers.draft import Draft
from workbench.readers.structure.divisions import (
    mark_divisions,
    mark_titles_by_layout,
    unmark_inscriptions,
)
from workbench.readers.structure.plays import mark_play
from workbench.text.model import Form

_TERMINAL_COLOUR = re.compile(r"\x1b\[[\d;]*m")


def mark_apparatus(draft: Draft, form: Form, is_form_given: bool, find_headings: bool) -> None:
    """Give a role to each line that is not the author's, going by the lines alone."""
    for line in draft.lines:
        line.text = _TERMINAL_COLOUR.sub("", line.text) if "\x1b" in line.text else line.text
    strip_print_headers(draft)
    if find_headings:
        mark_divisions(draft, form)
        mark_contents(draft.lines)
    mark_play(draft, form, is_form_given)
    form = form if is_form_given else draft.form or form
    if find_headings:
        mark_title_block(draft)
        form = mark_editors_prose(draft.lines, form, is_form_given)
        if form == "verse":
            may_guess = not (draft.is_pinned or draft.is_play)
            if may_guess:
                mark_titles_by_layout(draft.lines)
            mark_dates(draft.lines)
            if may_guess:
                mark_mottoes(draft.lines)
        elif not draft.is_play:
            unmark_inscriptions(draft.lines)
    mark_glosses(draft, form)
