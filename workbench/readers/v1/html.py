"""HTML as version 1 read it: alone, rendered from Markdown, in EPUB and in TREC records."""

import re
from collections.abc import Iterable
from io import BytesIO
from typing import Any

from lxml import html

from workbench.files.decoding import tidy
from workbench.files.limits import unpacked
from workbench.files.trec import is_html, page_in, trec_records
from workbench.readers.apparatus.gutenberg import strip_gutenberg
from workbench.readers.apparatus.margins import strip_margin_numbers
from workbench.readers.draft import Draft, Line, is_note_mark, split_lines
from workbench.readers.formats.epub import Book
from workbench.readers.formats.markdown import rendered
from workbench.readers.formats.plain import read_plain
from workbench.readers.options import Cut, ReadOptions
from workbench.readers.v1.headings import mark_headings
from workbench.text.words import word_set

_HEADINGS = word_set("h1 h2 h3 h4 h5 h6 hgroup")
_BLOCKS = word_set(
    "p div blockquote section article main center hr pre address ul ol dl table figure "
    "figcaption caption header footer lg"
)
_NOT_TEXT = word_set("head script style template noscript svg rt button select")
_APPARATUS = word_set(
    "note aside footnote footnotes endnote endnotes noteref fnanchor footnote-ref sidenote "
    "pagenum pageno pagebreak linenum lineno lnum line-number nav toc epigraph dedication "
    "frontmatter titlepage halftitlepage imprint backmatter colophon copyright-page"
)
_VERSE_LINE = re.compile(r"line|l|verse|verse-line|(?:i|indent)(\d{1,2})")
_PREFORMATTED = re.compile(r"white-space\s*:\s*(?:pre|break-spaces)")
_SELF_CLOSED = re.compile(r"<(script|style|title|a|span|div|p)\b([^<>]*)/>", re.IGNORECASE)


def _keeps_line_ends(element: Any) -> bool:
    if element.tag in ("p", "div") and _PREFORMATTED.search(element.get("style", "")):
        return next(element.iterdescendants("p", "div"), None) is None
    return bool(element.tag == "pre")


class _Walker:
    def __init__(self, cut: Cut | None) -> None:
        self.dropped, self.item_bullet = (cut.drop, "") if cut else ((), "• ")
        self.bullet, self.indent = "", 0
        self.lines: list[Line] = []
        self.pending: list[str] = []

    def end_line(self, is_heading: bool = False) -> bool:
        text = " ".join(tidy("".join(self.pending)).split())
        self.pending = []
        if text:
            self.lines.append(Line("  " * self.indent + self.bullet + text, is_heading))
            self.indent, self.bullet = 0, ""
        return bool(text)

    def end_block(self) -> None:
        self.end_line()
        self.lines.append(Line())

    def walk(self, element: Any, in_heading: bool = False) -> None:
        tag = element.tag
        classes = element.get("class", "").lower().split()
        if (
            _APPARATUS.intersection([tag, *classes, *element.get("epub:type", "").split()])
            or (tag == "sup" and is_note_mark(element.text_content()))
            or tag in _NOT_TEXT
            or tag in self.dropped
            or element.get("hidden") is not None
        ):
            return
        verse_line = next(filter(None, map(_VERSE_LINE.fullmatch, classes)), None)
        if in_heading:
            self.pending.append(" " if tag in {"br", "p", *_HEADINGS} else "")
            self.contents(element, True)
        elif tag in _HEADINGS:
            self.end_block()
            self.contents(element, True)
            self.end_line(is_heading=True)
            self.end_block()
        elif _keeps_line_ends(element):
            self.end_block()
            for br in element.iter("br"):
                br.text = "\n"
            self.lines += split_lines("".join(element.itertext()))
            self.end_block()
        elif tag == "br":
            after_break = element.getprevious() is not None and element.getprevious().tag == "br"
            if not self.end_line() and after_break:
                self.end_block()
        elif tag in ("li", "dt", "dd", "tr", "l") or (verse_line and element.find(".//p") is None):
            self.end_line()
            self.indent = int(verse_line[1] or 0) if verse_line else 0
            is_item = tag == "li" and element.getparent().tag == "ul" and not verse_line
            self.bullet = self.item_bullet if is_item else ""
            self.contents(element)
            if tag != "span":
                self.end_line()
            self.bullet = ""
        elif tag in _BLOCKS:
            self.end_block()
            self.contents(element)
            self.end_block()
        else:
            self.contents(element)
            self.pending.append(" " if tag in ("td", "th") else "")

    def contents(self, element: Any, in_heading: bool = False) -> None:
        self.pending.append(element.text or "")
        for child in element:
            self.walk(child, in_heading)
            self.pending.append(child.tail or "")


def _pages_draft(pages: Iterable[str], cut: Cut | None = None) -> Draft:
    """The lines of some pages in turn."""
    walker = _Walker(cut)
    parser = html.HTMLParser(remove_comments=True, remove_pis=True, no_network=True, huge_tree=True)
    for page in pages:
        markup = _SELF_CLOSED.sub(r"<\1\2></\1>", re.sub(r"^\s*<\?xml[^>]*>", "", tidy(page)))
        root = html.document_fromstring(markup.strip() or "<p>", parser=parser)
        walker.walk(root.get_element_by_id(cut.id) if cut and cut.id else root)
        walker.end_block()
    strip_gutenberg(draft := Draft(walker.lines))
    strip_margin_numbers(draft)
    return draft


def read_html(string: str, name: str, options: ReadOptions) -> Draft:
    """The lines of a page."""
    return _pages_draft([string], options.cut)


def read_markdown(string: str, name: str, options: ReadOptions) -> Draft:
    """The lines of its HTML."""
    return read_html(rendered(string, name)[0], name, options)


def read_epub(data: bytes, name: str, options: ReadOptions) -> Draft:
    """The pages of the spine."""
    with unpacked(data, name, "an EPUB book") as archive:
        book = Book(archive, name)
        linear = (ref for ref in book.package.iter("itemref") if ref.get("linear") != "no")
        items = (book.items[ref.get("idref")] for ref in linear)
        paths = (book.path_of(item) for item in items if "html" in item.get("media-type", "html"))
        return _pages_draft(book.string(path) for path in dict.fromkeys(paths) if path != book.nav)


def read_trec(string: str, name: str, options: ReadOptions) -> Draft:
    """The pages of the sound records, each under its number."""
    lines = []
    for record in trec_records(BytesIO(string.encode())):
        page = "" if record.fault else page_in(record.data, name, "utf-8")
        draft = (read_html if is_html(page) else read_plain)(page, name, options)
        if not is_html(page):
            mark_headings(draft.lines)
        lines += [Line(), Line(record.name, is_heading=True), *draft.lines]
    return Draft(lines)
