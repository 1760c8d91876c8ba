"""Which format a file is in, by its name and its opening."""

import re
from pathlib import PurePath

from workbench.files.decoding import declared_encoding
from workbench.files.kinds import plain_string
from workbench.files.limits import MAX_CHARACTERS, too_long
from workbench.readers.options import Format

_PROLOGUE = r"[\s\ufeff]*+(?>(?:(?:<\?.*?\?>|<!--.*?-->)\s*)*)"
_OPENINGS: dict[Format, re.Pattern[str]] = {
    "html": re.compile(_PROLOGUE + r"<(?i:!doctype\s+html|html|head|body)\b", re.DOTALL),
    "trec": re.compile(_PROLOGUE + r"<DOC>", re.DOTALL),
    "xml": re.compile(r"[\s\ufeff]*+<(?:\?xml|!DOCTYPE|TEI\b|teiCorpus\b|alto\b|DjVuXML|lg?[ >])"),
}
_SUFFIXES: dict[str, Format] = {
    **dict.fromkeys([".html", ".htm", ".xhtml", ".hocr"], "html"),
    **dict.fromkeys([".xml", ".tei", ".alto"], "xml"),
    **dict.fromkeys([".md", ".markdown"], "markdown"),
    **dict.fromkeys([".tex", ".latex", ".ltx"], "latex"),
}
_BINARY: dict[str, Format] = {
    **dict.fromkeys([".docx", ".docm", ".dotx"], "word"),
    ".epub": "epub",
    ".pdf": "pdf",
}
_HOCR = re.compile(r"""class=["'](?:ocr_line|ocrx_line|ocrx_word)\b""")


def detect(data: bytes, name: str, encoding: str | None) -> tuple[Format, str | bytes]:
    """A file's format, and its contents: bytes for a binary format, and else a string."""
    suffix = PurePath(name).suffix.lower()
    if suffix in _BINARY:
        return _BINARY[suffix], data
    is_markup = suffix in _SUFFIXES or data[:100].lstrip().startswith(b"<")
    # No encoding takes more than two bytes for a character of most texts.
    if not is_markup and len(data) > 2 * MAX_CHARACTERS:
        raise too_long(name)
    string = plain_string(data, name, encoding or (declared_encoding(data) if is_markup else None))
    by_opening = next((kind for kind, start in _OPENINGS.items() if start.match(string)), None)
    found = by_opening if by_opening in ("html", "trec") else _SUFFIXES.get(suffix, by_opening)
    if found == "html" and _HOCR.search(string):
        return "hocr", string
    return found or "plain", string
