"""Reading within the limits on input. A long novel has about a million characters."""

import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from typing import IO
from zipfile import BadZipFile, ZipFile

from workbench.errors import WorkbenchError

MAX_BYTES = 100_000_000
MAX_CHARACTERS = 20_000_000
MAX_DEPTH = 256
MAX_PAGES = 10_000

_NOT_TEXT = re.compile(
    r"<(?:(script|style|binaryObject)\b[^<>]*+(?<!/)>.*?(?:</\1>|\Z)|!--.*?(?:-->|\Z)|[^<>]*+>)",
    re.DOTALL | re.IGNORECASE,
)
_ENTITY, _SPACES = re.compile(r"&#?\w+;"), re.compile(r"\s\s+")
_MARKUP_SUFFIXES = (".xml", ".xhtml", ".html", ".htm")


def too_large(name: str, state: str = "is") -> WorkbenchError:
    """The refusal of a file, packed or unpacked, past ``MAX_BYTES``."""
    return WorkbenchError(
        f"{name} {state} larger than the limit of {MAX_BYTES // 1_000_000} MB; split it into parts."
    )


def too_long(name: str) -> WorkbenchError:
    """The refusal of a text past ``MAX_CHARACTERS``."""
    return WorkbenchError(
        f"{name} is longer than the limit of {MAX_CHARACTERS:,} characters; split it into parts."
    )


def require_short_markup(markup: str, name: str) -> None:
    """Refuse HTML or XML with too much text between its tags, before the slow work of parsing."""
    if len(markup) > MAX_CHARACTERS:
        text = _ENTITY.sub("&", _SPACES.sub(" ", _NOT_TEXT.sub("", markup)))
        if len(text) > MAX_CHARACTERS:
            raise too_long(name)


@contextmanager
def unpacked(data: bytes, name: str, kind: str) -> Iterator[ZipFile]:
    """A Word or EPUB file's archive, if it unpacks within the limits and is sound."""
    try:
        with ZipFile(BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
                raise too_large(name, "would unpack to something")
            pages = [m for m in archive.infolist() if m.filename.lower().endswith(_MARKUP_SUFFIXES)]
            if sum(page.file_size for page in pages) > MAX_CHARACTERS:
                markup = b"".join(map(archive.read, pages)).decode(errors="replace")
                require_short_markup(markup, name)
            yield archive
    except WorkbenchError:
        raise
    except (BadZipFile, zlib.error, LookupError, ValueError, SyntaxError, RuntimeError, EOFError):
        raise WorkbenchError(
            f"{name} is damaged, locked, or not {kind}; save it again, or save its text as .txt."
        ) from None


def stream_bytes(stream: IO[bytes], name: str) -> bytes:
    """The rest of a stream, if that is within the size limit."""
    if len(data := stream.read(MAX_BYTES + 1)) > MAX_BYTES:
        raise too_large(name)
    return data


def file_bytes(path: Path) -> bytes:
    """The bytes of a file that is within the size limit."""
    try:
        with path.open("rb") as file:
            return stream_bytes(file, str(path))
    except OSError as error:
        raise WorkbenchError(f"{path} cannot be opened: {error.strerror}.") from None
