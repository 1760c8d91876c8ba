"""A reader for each format. Each takes a file's contents, name and options, and gives a draft."""

from collections.abc import Callable
from typing import Any

from workbench.readers.draft import Draft
from workbench.readers.options import Format, ReadOptions

# The contents are bytes for Word, EPUB, PDF and a TREC record, and a string for the rest.
Reader = Callable[[Any, str, ReadOptions], Draft]


def reader_of(file_format: Format) -> Reader:
    """The reader of a format, imported only now, since most need a large library."""
    match file_format:
        case "plain":
            from workbench.readers.formats.plain import read_plain

            return read_plain
        case "markdown":
            from workbench.readers.formats.markdown import read_markdown

            return read_markdown
        case "latex":
            from workbench.readers.formats.latex.source import read_latex

            return read_latex
        case "html":
            from workbench.readers.formats.html.page import read_html

            return read_html
        case "hocr":
            from workbench.readers.formats.printed.hocr import read_hocr

            return read_hocr
        case "xml":
            from workbench.readers.formats.xml import read_xml

            return read_xml
        case "trec":
            from workbench.readers.formats.trec import read_trec

            return read_trec
        case "trec-record":
            from workbench.readers.formats.trec import read_trec_record

            return read_trec_record
        case "conllu":
            from workbench.readers.formats.conllu import read_conllu

            return read_conllu
        case "word":
            from workbench.readers.formats.word.document import read_word

            return read_word
        case "epub":
            from workbench.readers.formats.epub import read_epub

            return read_epub
        case "pdf":
            from workbench.readers.formats.printed.pdf import read_pdf

            return read_pdf
