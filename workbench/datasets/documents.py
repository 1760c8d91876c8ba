"""The documents in folders, archives and TREC files, one at a time and in a fixed order."""

import bz2
import gzip
import hashlib
import lzma
import os
import tarfile
import zlib
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import partial
from io import BytesIO
from itertools import filterfalse
from pathlib import Path, PurePosixPath
from typing import IO, Any, NamedTuple
from zipfile import BadZipFile, ZipFile

from workbench.datasets.entries import entries, group
from workbench.datasets.texts import SAMPLE, is_hidden, read
from workbench.errors import WorkbenchError
from workbench.files.limits import stream_bytes
from workbench.files.trec import is_trec, trec_records
from workbench.files.writing import PathLike, as_path
from workbench.readers import ReadOptions, read_contents
from workbench.text.model import Form, Text

MAX_NESTING = 3
LEDGER = "ledger.sqlite"
_NOT_TEXTS = (".js", ".css", ".json", ".jsonl", ".ipynb", ".py", ".csv", ".tsv", ".log", ".bib")
_COMPRESSED: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
_TARS = (".tar", ".tgz", ".tar.gz", ".tar.bz2", ".tar.xz")
_READ_ERRORS = (
    OSError,
    EOFError,
    BadZipFile,
    tarfile.TarError,
    zlib.error,
    lzma.LZMAError,
    RuntimeError,
    ValueError,
)


class Document(NamedTuple):
    """One text of a corpus as bytes, or the ``fault`` for which it cannot be had.

    ``name`` is the path from what the user named; ``source`` is the file or catalogue name that
    holds it. ``kind`` is "file", "record" or "catalogue". A ``part`` is cut from another document,
    and comes with the title of that.
    """

    name: str
    source: str
    data: bytes = b""
    kind: str = "file"
    fault: str = ""
    part: tuple[Text, str] | None = None

    @property
    def digest(self) -> str:
        """A hash by which to tell whether the document has changed."""
        return hashlib.sha256(self.data + self.fault.encode()).hexdigest()[:32]

    def text(self, form: Form | None = None, encoding: str | None = None) -> Text:
        """The document as a text. One with a fault raises that."""
        if self.fault:
            raise WorkbenchError(self.fault)
        if self.part:
            return self.part[0]
        if self.kind == "catalogue":
            return read(self.source, form=form)
        options = ReadOptions(
            form, encoding, format="trec-record" if self.kind == "record" else None
        )
        return read_contents(self.data, self.name, options)


def storable(name: str) -> str:
    """A file name with any undecodable bytes escaped, so that a table can store it."""
    return name.encode(errors="backslashreplace").decode()


def _members(stream: IO[bytes], name: str) -> Iterator[tuple[str, Callable[[], Any]]]:
    """Each file of an archive, and how to open it. No link is followed, and none unpacked."""
    if name.lower().endswith(".zip"):
        with ZipFile(stream) as archive:
            for entry in archive.infolist():
                if not entry.is_dir():
                    yield entry.filename, partial(archive.open, entry)
        return
    with tarfile.open(fileobj=stream, mode="r:*") as tar:
        while member := tar.next():
            if member.isfile():
                yield member.name, partial(tar.extractfile, member)
            # It would otherwise remember every member.
            tar.members.clear()  # type: ignore[attr-defined]


def _in_stream(stream: Any, name: str, source: str, depth: int) -> Iterator[Document]:
    lower, suffix = name.lower(), PurePosixPath(name).suffix.lower()
    is_archive = lower.endswith((".zip", *_TARS))
    if (is_archive or suffix in _COMPRESSED) and depth >= MAX_NESTING:
        yield Document(name, source, fault=f"It is packed more than {MAX_NESTING} deep; unpack it.")
    elif is_archive:
        seekable = BytesIO(stream_bytes(stream, name)) if depth else stream
        for member, opener in _members(seekable, name):
            parts = [part for part in member.replace("\\", "/").split("/") if part.strip(".")]
            if not any(map(is_hidden, parts)):
                yield from _in_file(opener, "/".join([name, *parts]), source, depth + 1)
    elif suffix in _COMPRESSED:
        opener = partial(_COMPRESSED[suffix], stream)
        yield from _in_file(opener, name[: -len(suffix)], source, depth + 1)
    elif suffix in _NOT_TEXTS:
        yield Document(name, source, fault=f"A {suffix} file is data or code; if not, rename it.")
    elif is_trec(stream.peek(200)[:200]):
        for record in trec_records(stream):
            yield Document(f"{name}/{record.name}", source, record.data, "record", record.fault)
    else:
        yield Document(name, source, stream_bytes(stream, name))


def _in_file(opener: Callable[[], Any], name: str, source: str, depth: int) -> Iterator[Document]:
    name = storable(name)
    try:
        with opener() as stream:
            yield from _in_stream(stream, name, source, depth)
    except WorkbenchError as error:
        yield Document(name, source, fault=str(error))
    except _READ_ERRORS as error:
        cause = getattr(error, "strerror", None) or "it is damaged, cut short or locked"
        yield Document(name, source, fault=f"{name} cannot be read to its end: {cause}.")


def _in_path(path: Path, name: str, skipped: Collection[Path]) -> Iterator[Document]:
    real = Path(os.path.realpath(path))
    name, source = storable(name), storable(str(real))
    if real in skipped or os.path.exists(path / LEDGER):
        return
    if os.path.isfile(path):
        yield from _in_file(partial(path.open, "rb"), name, source, 0)
    elif not os.path.isdir(path):
        yield Document(name, source, fault="It is a broken link, or no ordinary file.")
    else:
        try:
            children = sorted(os.listdir(path))  # noqa: PTH208
        except OSError as error:
            yield Document(name, source, fault=f"The folder cannot be opened: {error.strerror}.")
            return
        for child in filterfalse(is_hidden, children):
            # A link back to a folder that is being read would never end.
            yield from _in_path(path / child, f"{name}/{child}", {*skipped, real})


def roots_of(sources: Iterable[PathLike]) -> list[str]:
    """The catalogue names, then the full paths, that some paths, names and groups stand for."""
    paths: list[str] = []
    names: list[str] = []
    for source in sources:
        if str(source) and os.path.exists(path := as_path(source)):
            paths.append(str(path.resolve()))
        elif source == SAMPLE or source in entries():
            names.append(str(source))
        elif members := group(str(source)):
            names += [entry.name for entry in members]
        else:
            raise WorkbenchError(
                f"There is no file, folder or catalogue text called {str(source)!r}."
            )
    return list(dict.fromkeys(names + paths))


def documents_at(root: str, name: str, skipped: Collection[str]) -> Iterator[Document]:
    """The documents of one root under the name given to it, without the paths to be skipped."""
    if not Path(root).is_absolute():
        return iter([Document(name, root, kind="catalogue")])
    return _in_path(Path(root), name, {Path(path) for path in skipped if path != root})


def documents_in(sources: Iterable[PathLike]) -> Iterator[Document]:
    """The documents of some paths, catalogue names and catalogue groups. Each must exist."""
    roots = roots_of(sources)
    return (found for root in roots for found in documents_at(root, Path(root).name, roots))
