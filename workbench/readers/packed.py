"""The ZIP file that a Word document or an EPUB book is."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from zipfile import BadZipFile, ZipFile

from workbench.errors import WorkbenchError
from workbench.readers.limits import MAX_BYTES, too_large


@contextmanager
def unpacked(data: bytes, name: str, kind: str) -> Iterator[ZipFile]:
    """The archive, if it unpacks within the limit. A fault in reading it gets a plain message."""
    try:
        with ZipFile(BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
                raise too_large(name, "would unpack to something")
            yield archive
    except WorkbenchError:
        raise
    except (BadZipFile, zlib.error, LookupError, ValueError, SyntaxError, RuntimeError, EOFError):
        raise WorkbenchError(
            f"{name} is damaged, locked, or not {kind}; save it again, or save its text as .txt."
        ) from None
