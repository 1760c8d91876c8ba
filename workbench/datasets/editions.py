"""Cut a catalogue text out of the file that holds it."""

import re
from dataclasses import replace
from functools import partial

from workbench.datasets.entries import Entry
from workbench.datasets.fetching import fetch
from workbench.errors import WorkbenchError
from workbench.readers.assemble import assemble
from workbench.readers.draft import Draft
from workbench.readers.formats.conllu import read_conllu
from workbench.readers.formats.plain import read_plain
from workbench.text.model import Form, Origin, Text
from workbench.text.parts import Works


def _draft(entry: Entry, find_headings: bool, as_released: bool) -> Draft:
    if entry.format not in ("plain", "html", "latex", "conllu", "tei"):
        raise WorkbenchError(
            f"{entry.name!r} is {entry.format} data, which cannot be read as a text; "
            "`workbench catalogue` lists the others."
        )
    string, cut = fetch(entry), entry.cut
    if "lines" in cut:
        lines = string.split("\n")
        string = "\n".join(line for first, last in cut["lines"] for line in lines[first - 1 : last])
    if entry.format == "html":
        from workbench.readers.formats.html.page import html_draft, parse_html

        root = parse_html(string, entry.name)
        part = root.get_element_by_id(cut["id"]) if "id" in cut else root
        # Labels point into these texts by offset, so nothing is added to them.
        return html_draft([part], cut.get("drop", ()), bullets=False)
    if entry.format == "tei":
        from workbench.readers.formats.xml import read_xml

        return read_xml(string, entry.name, as_released=as_released)
    if entry.format == "latex":
        from workbench.readers.formats.latex.source import read_latex

        return read_latex(string, entry.name, cut.get("headings", ()), cut.get("drop", ()))
    return read_conllu(string) if entry.format == "conllu" else read_plain(string, find_headings)


def _drop_sections(draft: Draft, titles: str) -> None:
    kept, dropping = [], False
    for line in draft.lines:
        if line.is_heading:
            dropping = re.search(titles, line.text) is not None
        if not dropping:
            kept.append(line)
    draft.lines = kept


def read_entry(
    entry: Entry,
    form: Form | None = None,
    find_headings: bool = True,
    keep_apparatus: bool = False,
    works: Works | None = None,
    as_released: bool = False,
) -> Text:
    """The text of a catalogue entry, with its credit and its edition's line numbers."""
    draft = _draft(entry, find_headings, as_released)
    if "drop_sections" in entry.cut:
        _drop_sections(draft, entry.cut["drop_sections"])
    if "lines" in entry.cut or "id" in entry.cut or "drop_sections" in entry.cut:
        draft.set_aside.insert(0, "the rest of the volume")
    draft.title, draft.is_pinned = entry.title, "pinned" in entry.cut
    text = assemble(
        draft, entry.name, form or entry.form, find_headings, keep_apparatus or as_released, works
    )
    if "unnumbered" in entry.cut and text.form == "verse":
        numbers = tuple(
            line - sum(line >= shared for shared in entry.cut["unnumbered"])
            for line in range(1, len(text.lines) + 1)
        )
        text = replace(text, printed_numbers=numbers, numbers_inferred=False)
    credit = ". ".join(filter(None, [entry.credit, entry.licence]))
    return replace(text, credit=credit, origin=Origin(entry.sha256, partial(read_entry, entry)))
