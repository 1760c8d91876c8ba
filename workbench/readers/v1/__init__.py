"""The strings that version 1 (release 0.1) read from a file, faults and all. Never mend these.

Its readings and labels hold offsets and a digest of the string, but no words, so only that string
can place them. We do not know with which options it was read, so every way is tried, and the caller
keeps the string whose digest fits. Today's reader has already found the file sound.

Rules that have not changed since are shared with today's readers, and ``tests/test_version_1.py``
holds them. To change such a rule, first copy it here as it is.
"""

from collections.abc import Iterator
from copy import copy
from typing import Any

from workbench.readers.cutting import drop_sections
from workbench.readers.draft import Draft
from workbench.readers.formats.conllu import read_conllu
from workbench.readers.formats.plain import read_plain
from workbench.readers.options import Cut, Format, ReadOptions
from workbench.readers.v1.headings import mark_headings
from workbench.readers.v1.reflow import layouts


def _drafts(file_format: Format, contents: Any, name: str, options: ReadOptions) -> list[Draft]:
    """Each draft that version 1 may have made, before it guessed at headings."""
    match file_format:
        case "plain":
            return [read_plain(contents, name, options)]
        case "conllu":
            return [read_conllu(contents, name, options)]
        case "markdown":
            from workbench.readers.v1.markdown import read_markdown

            return [read_markdown(contents, name, options)]
        case "latex":
            from workbench.readers.v1.latex import read_latex

            return [read_latex(contents, name, options)]
        case "html":
            from workbench.readers.v1.html import read_html

            return [read_html(contents, name, options)]
        case "trec":
            from workbench.readers.v1.trec import read_trec

            return [read_trec(contents, name, options)]
        case "word":
            from workbench.readers.v1.word import read_word

            return [read_word(contents, name, options)]
        case "epub":
            from workbench.readers.v1.epub import read_epub

            return [read_epub(contents, name, options)]
        case "pdf":
            from workbench.readers.v1.pdf import read_pdf

            return [read_pdf(contents, name, options)]
        case "hocr":
            from workbench.readers.formats.printed.hocr import read_hocr

            return [read_hocr(contents, name, options)]
        case "xml":
            from workbench.readers.v1.xml import xml_drafts

            return xml_drafts(contents, name, options)
    return []


def strings(file_format: Format, contents: Any, name: str, cut: Cut | None) -> Iterator[str]:
    """Each string that version 1 may have read from the contents."""
    for draft in _drafts(file_format, contents, name, ReadOptions(find_headings=False, cut=cut)):
        drop_sections(draft, cut or Cut())
        with_headings = [copy(line) for line in draft.lines]
        mark_headings(with_headings)
        yield from layouts(with_headings)
        yield from layouts(draft.lines)
