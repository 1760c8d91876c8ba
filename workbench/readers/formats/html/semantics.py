"""What an element of a page is for, by its tag, class, ``epub:type`` or DPUB-ARIA role."""

import re
from typing import Any

from workbench.readers.draft import Role

HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6", "hgroup"}
BLOCKS = {
    *("p", "div", "blockquote", "section", "article", "main", "center", "hr", "pre", "address"),
    *("ul", "ol", "dl", "table", "figure", "figcaption", "caption", "header", "footer", "lg"),
    *("details", "summary", "fieldset", "legend", "menu", "body"),
}
ROWS = {"li", "dt", "dd", "tr", "l"}
NOT_TEXT = {
    *("head", "title", "script", "style", "template", "noscript", "svg", "rt", "rp", "rtc"),
    *("button", "select", "datalist", "textarea", "iframe", "audio", "video", "canvas"),
    *("dialog", "noframes", "noembed", "epub:case"),
}
APPARATUS = {
    **dict.fromkeys(["note", "aside", "footnote", "footnotes", "endnote", "endnotes"], "note"),
    **dict.fromkeys(["noteref", "fnanchor", "footnote-ref", "rearnote", "rearnotes"], "note"),
    **dict.fromkeys(["backlink", "annoref", "annotation", "transnote", "tnote"], "note"),
    **dict.fromkeys(["msofootnotetext", "msoendnotetext", "msocommentreference"], "note"),
    **dict.fromkeys(["sidenote", "marginalia", "marginnote"], "note"),
    **dict.fromkeys(["pagenum", "pageno", "pagebreak", "page-number"], "page number"),
    **dict.fromkeys(["linenum", "lineno", "lnum", "line-number", "linenbr"], "line number"),
    **dict.fromkeys(["nav", "toc", "navigation", "landmarks", "loi", "lot"], "navigation list"),
    **dict.fromkeys(["page-list", "pagelist", "noprint", "mw-editsection"], "navigation list"),
    **dict.fromkeys(["pageheader", "pagefooter"], "running head"),
    **dict.fromkeys(["frontmatter", "titlepage", "halftitlepage", "imprint"], "front page"),
    **dict.fromkeys(["backmatter", "colophon", "copyright-page"], "back page"),
    **dict.fromkeys(["sr-only", "visually-hidden", "screen-reader-text"], "hidden passage"),
    **dict.fromkeys(["figcaption", "caption"], "caption"),
    "epigraph": "epigraph",
    "dedication": "dedication",
    "bridgehead": "summary",
    "del": "deletion",
    "math": "equation",
    "pullquote": "pull quote",
}
# As classes, these words may mean anything.
_ONLY_AS_STATED = {
    **dict.fromkeys(["index", "bibliography", "glossary", "contentinfo"], "back page"),
    **dict.fromkeys(["cover", "banner"], "front page"),
    **dict.fromkeys(["complementary", "search"], "navigation list"),
}
_ROLES: dict[str, Role] = {
    **dict.fromkeys(["persona", "speaker", "speakername", "speaker-name", "charname"], "speaker"),
    **dict.fromkeys(["stage-direction", "stagedirection", "stagedir", "scenedesc"], "direction"),
    **dict.fromkeys(["stage", "direction", "sd"], "direction"),
    **dict.fromkeys(["dramatis-personae", "castlist", "cast-list"], "cast"),
}
_WORKS = {"z3998:poem", "z3998:essay", "se:short-story", "se:novella"}
STANZAS = {"stanza", "linegroup", "line-group", "lg", "strophe", "line-block"}
VERSE_LINES = {"line", "l", "ln", "verse", "verse-line", "verseline"}
INDENT = re.compile(r"(?:i|indent)(\d{1,2})")
_SPEECH_ANCHOR = re.compile(r"speech\d+")


def _stated(element: Any) -> list[str]:
    words = f"{element.get('epub:type', '')} {element.get('role', '')}".lower().split()
    return [word.removeprefix("doc-").removeprefix("z3998:") for word in words]


def names_of(element: Any) -> list[str]:
    """An element's tag, and all that its attributes call it."""
    if not element.keys():
        return [element.tag]
    return [element.tag, *element.get("class", "").lower().split(), *_stated(element)]


def apparatus_kind(element: Any, names: list[str]) -> str:
    """What to call an element that is no part of the text, or "" for any other."""
    # So LibreOffice marks them.
    if element.tag == "div" and element.get("title") in ("header", "footer"):
        return "running head"
    kind = next((APPARATUS[name] for name in names if name in APPARATUS), "")
    if kind or len(names) == 1:
        return kind
    return next((_ONLY_AS_STATED[n] for n in _stated(element) if n in _ONLY_AS_STATED), "")


def is_work(element: Any) -> bool:
    """Whether an element is marked as a whole poem, story or essay."""
    return not _WORKS.isdisjoint(element.get("epub:type", "").split())


def role_of(element: Any, names: list[str]) -> Role:
    """Whether an element is marked as a speaker's label, a stage direction or a cast list."""
    if element.tag == "a" and _SPEECH_ANCHOR.fullmatch(element.get("name", "")):
        return "speaker"
    return next((_ROLES[name] for name in names if name in _ROLES), "")
