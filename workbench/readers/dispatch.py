"""Choose the reader that suits a file. Each is imported only when it is needed."""

import hashlib
import re
from dataclasses import replace
from functools import partial
from importlib import import_module
from pathlib import Path, PurePath

from workbench.files.kinds import plain_string
from workbench.files.limits import MAX_CHARACTERS, file_bytes, too_long
from workbench.readers.assemble import assemble
from workbench.readers.draft import Draft
from workbench.readers.formats.plain import read_plain
from workbench.text.model import Form, Origin, Text
from workbench.text.parts import Works

_PROLOGUE = r"[\s\ufeff]*+(?:(?:<\?.*?\?>|<!--.*?-->)\s*)*+"
_OPENINGS = {
    "html": re.compile(_PROLOGUE + r"<(?i:!doctype\s+html|html|head|body)\b", re.DOTALL),
    "trec": re.compile(_PROLOGUE + r"<DOC>", re.DOTALL),
    "xml": re.compile(r"[\s\ufeff]*+<(?:\?xml|!DOCTYPE|TEI\b|teiCorpus\b|alto\b|DjVuXML|lg?[ >])"),
}
_SUFFIXES = {
    **dict.fromkeys([".html", ".htm", ".xhtml", ".hocr"], "html"),
    **dict.fromkeys([".xml", ".tei", ".alto"], "xml"),
    **dict.fromkeys([".md", ".markdown"], "markdown"),
    **dict.fromkeys([".tex", ".latex", ".ltx"], "latex"),
}
_PACKED = {**dict.fromkeys([".docx", ".docm", ".dotx"], "word"), ".epub": "epub", ".pdf": "pdf"}
_MODULES = {
    "html": "html.page",
    "latex": "latex.source",
    "word": "word.document",
    "pdf": "printed.pdf",
    "hocr": "printed.hocr",
}
_HOCR = re.compile(r"""class=["'](?:ocr_line|ocrx_line|ocrx_word)\b""")


def _read_as(kind: str, *arguments: object, as_released: bool = False) -> Draft:
    module = import_module(
        f"workbench.readers.v1.{kind}"
        if as_released
        else f"workbench.readers.formats.{_MODULES.get(kind, kind)}"
    )
    draft: Draft = getattr(module, f"read_{kind}")(*arguments)
    return draft


def _draft(
    data: bytes, name: str, encoding: str | None, find_headings: bool, as_released: bool
) -> Draft:
    suffix = PurePath(name).suffix.lower()
    if suffix in _PACKED:
        return _read_as(_PACKED[suffix], data, name, find_headings, as_released=as_released)
    is_markup = suffix in _SUFFIXES or data[:100].lstrip().startswith(b"<")
    # No encoding takes more than two bytes for a character of most texts.
    if not is_markup and len(data) > 2 * MAX_CHARACTERS:
        raise too_long(name)
    if is_markup and not encoding:
        from workbench.readers.formats.html.page import declared_encoding

        encoding = declared_encoding(data)
    string = plain_string(data, name, encoding)
    opening = next((kind for kind, start in _OPENINGS.items() if start.match(string)), None)
    kind = opening if opening in ("html", "trec") else _SUFFIXES.get(suffix, opening)
    if kind == "html" and _HOCR.search(string):
        kind = "hocr"
    if kind in (None, "markdown", "latex") and len(string) > MAX_CHARACTERS:
        raise too_long(name)
    if kind is None:
        return read_plain(string, find_headings)
    if kind == "xml":
        return _read_as(kind, string, name, find_headings, as_released)
    if kind == "html":
        return _read_as(kind, string, name, find_headings, as_released=as_released)
    if kind == "hocr":
        return _read_as(kind, string, name, find_headings)
    return _read_as(kind, string, name, as_released=as_released and kind != "trec")


def read_bytes(
    data: bytes,
    name: str,
    form: Form | None = None,
    encoding: str | None = None,
    find_headings: bool = True,
    keep_apparatus: bool = False,
    works: Works | None = None,
    as_released: bool = False,
) -> Text:
    """The text of a file's contents. Its name, and then its opening, say what format it is.

    ``as_released`` gives the string of version 0.1, into which readings and labels may point.
    """
    draft = _draft(data, name, encoding, find_headings, as_released)
    origin = Origin(
        hashlib.sha256(data).hexdigest(), partial(read_bytes, data, name, encoding=encoding)
    )
    text = assemble(draft, name, form, find_headings, keep_apparatus or as_released, works)
    return replace(text, origin=origin)


def read_file(
    path: Path,
    form: Form | None = None,
    encoding: str | None = None,
    find_headings: bool = True,
    keep_apparatus: bool = False,
    works: Works | None = None,
) -> Text:
    """The text of a file in any format that has a reader."""
    return read_bytes(
        file_bytes(path), str(path), form, encoding, find_headings, keep_apparatus, works
    )
