"""From a file's bytes to a string, or to a sentence that says what the file is instead."""

import codecs
import re
from pathlib import Path

import charset_normalizer
import filetype

from workbench.errors import WorkbenchError
from workbench.readers.limits import MAX_BYTES, too_large

_DECLARED = re.compile(
    rb"(?:<\?xml|<meta|Content-Type:)[^>\n]*?(?:charset|encoding)=[\"']?([\w-]+)", re.I
)
# Editors save in any of these without mending the declaration, so the bytes decide among them.
_USUAL = re.compile(r"utf|ascii|iso8859-1$|cp1252")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_LOOK_LIKE_TEXT = ("pdf", "rtf", "ps")
_KINDS = {
    "pdf": ("a PDF", "end its name in .pdf to read it as one"),
    "docx": ("a Word file", "end its name in .docx to read it as one"),
    "epub": ("an EPUB book", "end its name in .epub to read it as one"),
    "doc": ("a Word file of the old kind", "save it as .docx"),
    "rtf": ("an RTF file", "save it as .docx"),
    **dict.fromkeys(["xlsx", "xls", "ods"], ("a spreadsheet", "save it as CSV")),
    "odt": ("an OpenDocument file", "save it as .docx"),
    **dict.fromkeys(
        ["zip", "gz", "tar"], ("an archive", "unpack it, or give it to `workbench corpus`")
    ),
}


def file_bytes(path: Path) -> bytes:
    """The bytes of a file that is within the size limit."""
    try:
        if path.stat().st_size > MAX_BYTES:
            raise too_large(str(path))
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise WorkbenchError(f"{path} cannot be opened: {error.strerror}.") from None
    if len(data) > MAX_BYTES:
        raise too_large(str(path))
    return data


def declared_encoding(data: bytes) -> str | None:
    """The unusual encoding that XML, HTML or an HTTP header names for itself, if any."""
    match = _DECLARED.search(data, 0, 2_000)
    try:
        name = codecs.lookup(match[1].decode()).name if match else "ascii"
    except LookupError:
        return None
    return None if _USUAL.match(name) else name


def decode(data: bytes, name: str, encoding: str | None = None) -> str:
    """Bytes as UTF-8, UTF-16 or Windows-1252, unless another encoding is named."""
    if encoding:
        try:
            string: str | None = data.decode(encoding)
        except LookupError:
            raise WorkbenchError(f"There is no encoding called {encoding!r}.") from None
        except UnicodeError:
            raise WorkbenchError(f"{name} is not in {encoding}; name another encoding.") from None
    else:
        matches = charset_normalizer.from_bytes(
            data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=10.0
        )
        # The library ranks by how tidy the result looks, but bytes are never UTF-8 by accident.
        best = min(matches, key=lambda m: "utf_8" not in m.could_be_from_charset, default=None)
        string = None if best is None else str(best)

    kind = filetype.guess(data) if data else None
    if string is not None and not _CONTROL.search(string):
        if kind is None or kind.extension not in _LOOK_LIKE_TEXT:
            return string
    elif kind is None:
        raise WorkbenchError(
            f"{name} is a binary file, or text in an unusual encoding; "
            "save it as UTF-8 plain text, or name its encoding."
        )
    if kind.mime.startswith("image/"):
        raise WorkbenchError(
            f"{name} is an image ({kind.extension.upper()}), not text; "
            "transcribe it or run OCR on it, and give the plain text."
        )
    other = f"a binary file ({kind.extension.upper()})", "save its text as .txt or .docx"
    described, remedy = _KINDS.get(kind.extension, other)
    raise WorkbenchError(f"{name} is {described}, not plain text; {remedy}.")
