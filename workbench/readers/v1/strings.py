"""Every string that version 1 may have read from a file."""

from collections.abc import Iterator
from copy import copy
from functools import partial
from typing import Any

from workbench.readers.cutting import drop_sections
from workbench.readers.draft import Line, blocks
from workbench.readers.formats import Reader, reader_of
from workbench.readers.options import Cut, Format, ReadOptions
from workbench.readers.structure.reflow import reflow_prose, reflow_verse, single_spaced
from workbench.readers.v1.headings import mark_headings
from workbench.readers.v1.html import read_epub, read_html, read_markdown, read_trec
from workbench.readers.v1.latex import read_latex
from workbench.readers.v1.pdf import read_pdf
from workbench.readers.v1.word import read_word
from workbench.readers.v1.xml import read_xml

# Any other format is still read as it was.
_CHANGED: dict[Format, list[Reader]] = {
    "markdown": [read_markdown],
    "latex": [read_latex],
    "html": [read_html],
    "trec": [read_trec],
    "trec-record": [],
    "word": [read_word],
    "epub": [read_epub],
    "pdf": [read_pdf],
    "xml": [partial(read_xml, joins_lines=False), partial(read_xml, joins_lines=True)],
}


def _layouts(lines: list[Line]) -> Iterator[str]:
    """The string as verse, as prose, and as prose that was typed with double spacing."""
    if blocks(lines):
        closed = single_spaced(lines)
        as_prose = (reflow_prose(each, is_wrapped=False) for each in (lines, closed))
        for laid_out in (reflow_verse(closed), *as_prose):
            yield "\n\n".join("\n".join(line.text for line in run) for run in blocks(laid_out))


def strings(file_format: Format, contents: Any, name: str, cut: Cut | None) -> Iterator[str]:
    """Each string that version 1 may have read from the contents."""
    for read in _CHANGED.get(file_format, [reader_of(file_format)]):
        draft = read(contents, name, ReadOptions(find_headings=False, cut=cut))
        drop_sections(draft, cut or Cut())
        with_headings = [copy(line) for line in draft.lines]
        mark_headings(with_headings)
        yield from _layouts(with_headings)
        yield from _layouts(draft.lines)
