"""Fetch a catalogue file once, check it, and keep it."""

import hashlib
import os
from pathlib import Path

from workbench.datasets.entries import Entry
from workbench.errors import WorkbenchError

_TIMEOUT_SECONDS = 20


class UnavailableError(WorkbenchError):
    """A catalogue file is in neither the mirror nor the cache, and could not be downloaded."""


def _download(entry: Entry) -> Path:
    import pooch

    pooch.get_logger().setLevel("WARNING")
    cache = Path(os.environ.get("WORKBENCH_CACHE") or pooch.os_cache("style-workbench"))
    try:
        return Path(
            pooch.retrieve(
                entry.url,
                known_hash=f"sha256:{entry.sha256}",
                fname=entry.sha256,
                path=cache,
                downloader=pooch.HTTPDownloader(timeout=_TIMEOUT_SECONDS),
            )
        )
    except (OSError, ValueError) as error:
        cause = "did not match its checksum" if type(error) is ValueError else "failed"
        raise UnavailableError(
            f"The download of {entry.name!r} {cause}; get {entry.url} by other means and save it, "
            f"unchanged, as {cache / entry.sha256}"
        ) from None


def fetch(entry: Entry) -> str:
    """The contents of an entry's file, from the mirror, the cache or its address."""
    mirror = os.environ.get("WORKBENCH_MIRROR")
    if mirror and (path := Path(mirror) / entry.sha256).is_file():
        data = path.read_bytes()
        if hashlib.sha256(data).hexdigest() != entry.sha256:
            raise UnavailableError(
                f"The mirror's copy of {entry.name!r} has been changed; "
                f"replace {path} with {entry.url}"
            )
    else:
        data = _download(entry).read_bytes()
    return data.decode(entry.encoding)
