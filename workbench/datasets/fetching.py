"""Fetch a catalogue file once, check it, and keep it."""

import hashlib
import os
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryFile

from workbench.datasets.entries import Entry
from workbench.errors import WorkbenchError
from workbench.files.writing import as_path, unwritable, write_file

_TIMEOUT_SECONDS = 20


class UnavailableError(WorkbenchError):
    """A catalogue file is in neither the mirror nor the cache, and could not be downloaded."""


def _has_checksum(data: bytes, entry: Entry) -> bool:
    return hashlib.sha256(data).hexdigest() == entry.sha256


def _cache_error(error: WorkbenchError) -> UnavailableError:
    return UnavailableError(
        f"The cache at {str(error).removesuffix('.')}; set WORKBENCH_CACHE to another folder."
    )


def _cached(entry: Entry) -> bytes:
    import pooch

    cache = as_path(os.environ.get("WORKBENCH_CACHE") or pooch.os_cache("style-workbench"))
    path = cache / entry.sha256
    try:
        if os.path.isfile(path) and _has_checksum(data := path.read_bytes(), entry):
            return data
        cache.mkdir(parents=True, exist_ok=True)
        TemporaryFile(dir=cache).close()
    except OSError as error:
        raise _cache_error(unwritable(cache, error)) from None
    data = _download(entry, path)
    try:
        write_file(path, data)
    except WorkbenchError as error:
        raise _cache_error(error) from None
    return data


def _download(entry: Entry, path: Path) -> bytes:
    import pooch

    try:
        pooch.HTTPDownloader(timeout=_TIMEOUT_SECONDS)(entry.url, received := BytesIO(), None)
    except (OSError, ValueError) as error:
        answer = getattr(error, "response", None)
        cause = "failed" if answer is None else f"failed with status {answer.status_code}"
        cause = "stalled" if "timed out" in str(error) else cause
    else:
        if _has_checksum(received.getvalue(), entry):
            return received.getvalue()
        cause = "did not match its checksum"
    raise UnavailableError(
        f"The download of {entry.name!r} {cause}; try again, or get {entry.url} by other means "
        f"and save it, unchanged, as {path}"
    )


def fetch(entry: Entry) -> str:
    """The contents of an entry's file, from the mirror, the cache or its address."""
    mirror = os.environ.get("WORKBENCH_MIRROR")
    if not mirror or not os.path.isfile(path := as_path(mirror) / entry.sha256):
        return _cached(entry).decode(entry.encoding)
    if not _has_checksum(data := path.read_bytes(), entry):
        raise UnavailableError(
            f"The mirror's copy of {entry.name!r} has been changed; replace {path} with {entry.url}"
        )
    return data.decode(entry.encoding)
