"""What kind of file some bytes are, and what to tell a scholar if they are no plain text."""

import re
from pathlib import Path

import filetype

from workbench.errors import WorkbenchError
from workbench.files.decoding import decode
from workbench.files.limits import file_bytes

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


def plain_string(data: bytes, name: str, encoding: str | None = None) -> str:
    """A text file's bytes as a string. Any other file is refused, with what to do about it."""
    string, kind = decode(data, name, encoding), filetype.guess(data) if data else None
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


def file_string(path: Path) -> str:
    """A text file on the disk as a string."""
    return plain_string(file_bytes(path), str(path))
