"""Web pages and XHTML. Nothing that a page links to is opened."""

import codecs
import re
from collections import Counter
from collections.abc import Collection, Iterable
from typing import Any

from lxml import etree, html

from workbench.errors import WorkbenchError
from workbench.readers.draft import Draft, Line, is_note_mark, split_lines, tidy
from workbench.readers.gutenberg import strip_gutenberg
from workbench.readers.limits import MAX_DEPTH
from workbench.readers.margins import strip_margin_numbers
from workbench.text.model import counted

_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6", "hgroup"}
_BLOCKS = {
    *("p", "div", "blockquote", "section", "article", "main", "center", "hr", "pre", "address"),
    *("ul", "ol", "dl", "table", "figure", "figcaption", "caption", "header", "footer", "lg"),
}
_ROWS = {"li", "dt", "dd", "tr", "l"}
_NOT_TEXT = {"head", "script", "style", "template", "noscript", "svg", "rt", "button", "select"}
_APPARATUS = {
    **dict.fromkeys(["note", "aside", "footnote", "footnotes", "endnote", "endnotes"], "note"),
    **dict.fromkeys(["noteref", "fnanchor", "footnote-ref", "sidenote"], "note"),
    **dict.fromkeys(["pagenum", "pageno", "pagebreak"], "page number"),
    **dict.fromkeys(["linenum", "lineno", "lnum", "line-number"], "line number"),
    **dict.fromkeys(["nav", "toc"], "navigation list"),
    "epigraph": "epigraph",
    "dedication": "dedication",
    **dict.fromkeys(["frontmatter", "titlepage", "halftitlepage", "imprint"], "front page"),
    **dict.fromkeys(["backmatter", "colophon", "copyright-page"], "back page"),
}
_VERSE_LINE = re.compile(r"line|l|verse|verse-line|(?:i|indent)(\d{1,2})")
_PREFORMATTED = re.compile(r"white-space\s*:\s*(?:pre|break-spaces)")
_SELF_CLOSED = re.compile(r"<(script|style|title|a|span|div|p)\b([^<>]*)/>", re.IGNORECASE)
_DECLARED = re.compile(
    rb"(?:<\?xml|<meta|Content-Type:)[^>\n]*?(?:charset|encoding)=[\"']?([\w-]+)", re.I
)
# Editors save in any of these without mending the declaration, so the bytes decide among them.
_USUAL = re.compile(r"utf|ascii|iso8859-1$|cp1252")
_XML_DECLARATION = re.compile(r"^\s*<\?xml[^>]*>")


def _keeps_line_ends(element: Any) -> bool:
    if element.tag in ("p", "div") and _PREFORMATTED.search(element.get("style", "")):
        return next(element.iterdescendants("p", "div"), None) is None
    return bool(element.tag == "pre")


class _Walker:
    def __init__(self, dropped: Collection[str], bullets: bool) -> None:
        self.dropped, self.bullets = dropped, bullets
        self.bullet = ""
        self.lines: list[Line] = []
        self.pending: list[str] = []
        self.indent = 0
        self.apparatus: Counter[str] = Counter()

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

    def is_left_out(self, element: Any, names: list[str]) -> bool:
        kind = next((_APPARATUS[name] for name in names if name in _APPARATUS), None)
        if element.tag == "sup" and is_note_mark(element.text_content()):
            kind = kind or "note mark"
        if element.tag in self.dropped:
            kind = f"<{element.tag}> element"
        if kind:
            self.apparatus[kind] += 1
        return bool(kind) or element.tag in _NOT_TEXT or element.get("hidden") is not None

    def walk(self, element: Any, in_heading: bool = False) -> None:
        tag = element.tag
        classes = element.get("class", "").lower().split()
        if self.is_left_out(element, [tag, *classes, *element.get("epub:type", "").split()]):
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
        elif tag in _ROWS or (verse_line and element.find(".//p") is None):
            self.end_line()
            self.indent = int(verse_line[1] or 0) if verse_line else 0
            is_item = tag == "li" and element.getparent().tag == "ul" and not verse_line
            self.bullet = "• " if is_item and self.bullets else ""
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


def parse_html(string: str, name: str) -> Any:
    """The root of a page, which is empty if the string holds nothing."""
    # An HTML parser would take XHTML's <script/> as still open, and swallow the page.
    markup = _SELF_CLOSED.sub(r"<\1\2></\1>", _XML_DECLARATION.sub("", tidy(string)))
    # Without huge_tree, a page that carries its own pictures passes the parser's limit.
    parser = html.HTMLParser(remove_comments=True, remove_pis=True, no_network=True, huge_tree=True)
    try:
        root = html.document_fromstring(markup, parser=parser)
    except etree.ParserError:
        return html.Element("html")
    too_deep = [element.sourceline for element in root.xpath("/*" * (MAX_DEPTH + 1))[:1]]
    for line in [*too_deep, *(error.line for error in parser.error_log.filter_from_fatals())]:
        raise WorkbenchError(
            f"{name} cannot be read past line {line}, where it is nested too deeply "
            f"(the limit is {MAX_DEPTH}) or broken; save it as plain text."
        )
    return root


def html_draft(roots: Iterable[Any], dropped: Collection[str] = (), bullets: bool = True) -> Draft:
    """The lines of some pages or elements in turn, without elements of the dropped tags."""
    walker, title = _Walker(dropped, bullets), ""
    for root in roots:
        walker.walk(root)
        walker.end_block()
        title = title or " ".join((root.getroottree().findtext(".//title") or "").split())
    first = next((line for line in walker.lines if line.text), Line())
    draft = Draft(walker.lines, title=title or (first.text if first.is_heading else ""))
    draft.set_aside += [counted(number, kind) for kind, number in walker.apparatus.items()]
    strip_gutenberg(draft)
    strip_margin_numbers(draft)
    return draft


def read_html(string: str, name: str) -> Draft:
    """The lines of a page."""
    return html_draft([parse_html(string, name)])


def declared_encoding(data: bytes) -> str | None:
    """The unusual encoding that XML, HTML or an HTTP header names for itself, if any."""
    match = _DECLARED.search(data, 0, 2_000)
    try:
        name = codecs.lookup(match[1].decode()).name if match else "ascii"
    except LookupError:
        return None
    return None if _USUAL.match(name) else name
