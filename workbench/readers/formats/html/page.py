"""Web pages and XHTML. Nothing that a page links to is opened."""

import re
from html import escape
from typing import Any
from urllib.parse import unquote

from lxml import etree, html

from workbench.errors import WorkbenchError
from workbench.files.decoding import tidy
from workbench.files.limits import MAX_DEPTH
from workbench.files.xml import parse_xml
from workbench.readers.apparatus.gutenberg import strip_gutenberg
from workbench.readers.apparatus.margins import strip_margin_numbers
from workbench.readers.draft import Draft, Line
from workbench.readers.formats.html.css import styles_of
from workbench.readers.formats.html.walker import Walker
from workbench.readers.options import ReadOptions
from workbench.readers.structure.navigation import mark_other_headings
from workbench.readers.structure.spacing import spaced
from workbench.readers.tally import listed

_SELF_CLOSED = re.compile(r"<(?!(?:br|hr|img|meta|link)\b)([a-z][\w:]*+)([^<>]*)/>", re.IGNORECASE)
_CDATA = re.compile(
    r"<(script|style)\b.*?(?:</\1|\Z)|<!\[CDATA\[(.*?)(?:\]\]>|\Z)", re.DOTALL | re.IGNORECASE
)
_XML_DECLARATION = re.compile(r"^\s*<\?xml[^>]*>")


def _as_html(string: str, name: str) -> str:
    """XHTML without what an HTML parser would lose: its own entities, CDATA and <script/>."""
    if "<!ENTITY" in string[: string.find("<html")] and "<html" in string:
        string = etree.tostring(parse_xml(string, name)[0], encoding="unicode")
    string = _SELF_CLOSED.sub(r"<\1\2></\1>", _XML_DECLARATION.sub("", string.lstrip("\ufeff")))
    return _CDATA.sub(lambda found: found[0] if found[1] else escape(found[2]), string)


def parse_html(string: str, name: str) -> Any:
    """The root of a page, which is empty if the string holds nothing."""
    # Without huge_tree, a page that carries its own pictures passes the parser's limit.
    parser = html.HTMLParser(remove_comments=True, remove_pis=True, no_network=True, huge_tree=True)
    try:
        root = html.document_fromstring(_as_html(string, name), parser=parser)
    except etree.ParserError:
        return html.Element("html")
    too_deep = [element.sourceline for element in root.xpath("/*" * (MAX_DEPTH + 1))[:1]]
    for line in [*too_deep, *(error.line for error in parser.error_log.filter_from_fatals())]:
        raise WorkbenchError(
            f"{name} cannot be read past line {line}, where it is nested too deeply "
            f"(the limit is {MAX_DEPTH}) or broken; save it as plain text."
        )
    return root


def draft_of(walker: Walker) -> Draft:
    """The lines that a walker has read, and what it left out."""
    draft = Draft(spaced(walker.paragraphs), set_aside=listed(walker.apparatus))
    if walker.hidden_length > sum(len(line.text) for line in draft.lines):
        draft.notices.append(
            "Most of this text is hidden by its styles, and was left out. If you want it, show it "
            "in a browser and copy it into a plain text file."
        )
    return draft


def finish_draft(draft: Draft, title: str, find_headings: bool) -> Draft:
    """Set the title, take out any licence and line numbers, and look for unmarked headings."""
    first = next((line for line in draft.lines if line.text), Line())
    draft.title = " ".join(tidy(title).split()) or (first.text if first.is_heading else "")
    strip_gutenberg(draft)
    strip_margin_numbers(draft)
    if find_headings:
        mark_other_headings(draft)
    return draft


def read_html(string: str, name: str, options: ReadOptions) -> Draft:
    """The lines of a page, or of the element that a cut names."""
    page, cut = parse_html(string, name), options.cut
    root = page.get_element_by_id(cut.id) if cut and cut.id else page
    # Labels point into the catalogue's texts by offset, so no bullet or heading is added to them.
    walker = Walker(cut.drop if cut else (), bullets=cut is None)
    # A saved page may link to itself by its old name.
    walker.read(root, styles_of(root), lambda link: unquote(link.partition("#")[2]))
    title = page.findtext(".//title", "")
    return finish_draft(draft_of(walker), title, options.find_headings and cut is None)
