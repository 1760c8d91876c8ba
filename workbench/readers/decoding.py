"""From a file's bytes to a string, or to a sentence that says what the file is instead."""

import re
from pathlib import Path

import charset_normalizer
import filetype

from workbench.errors import WorkbenchError

MAX_BYTES = 20_000_000
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_LOOK_LIKE_TEXT = ("pdf", "rtf", "ps")
_KINDS = {"pdf": "a PDF", "doc": "a Word file", "docx": "a Word file", "epub": "an EPUB book"}


def file_bytes(path: Path) -> bytes:
    """The bytes of a file that is within the size limit."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise WorkbenchError(f"{path} cannot be opened: {error.strerror}.") from None
    if len(data) > MAX_BYTES:
        raise WorkbenchError(
            f"{path} is larger than the limit of {MAX_BYTES // 1_000_000} MB; split it into parts."
        )
    return data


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
        best = charset_normalizer.from_bytes(
            data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=10.0
        ).best()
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
    described = _KINDS.get(kind.extension, f"a binary file ({kind.extension.upper()})")
    raise WorkbenchError(f"{name} is {described}, not plain text; save its text as .txt or .html.")
