"""TREC files, such as Blog06's: runs of <DOC> records around raw HTML, read one at a time."""

import re
from collections.abc import Iterator
from io import TextIOWrapper
from typing import IO, NamedTuple

from workbench.files.decoding import declared_encoding
from workbench.files.kinds import plain_string
from workbench.files.limits import MAX_BYTES, too_large

_NUMBER = re.compile(rb"<DOCNO>\s*([^<]*?)\s*</DOCNO>")
_HEADER = re.compile(rb"(?>(?:\s*<([A-Z_]+)>[^<]*</\1>)*)")
_TAG = re.compile(r"<[a-zA-Z!]")
_LONGEST_READ = 1_000_000


class Record(NamedTuple):
    """One record's DOCNO and bytes, or its place in the file and what is wrong with it."""

    name: str
    data: bytes
    fault: str = ""


def is_trec(opening: bytes) -> bool:
    """Whether a file's first bytes are those of a record."""
    return opening.removeprefix(b"\xef\xbb\xbf").lstrip().startswith(b"<DOC>")


def _record(lines: list[bytes], size: int, count: int, is_closed: bool) -> Record:
    data = b"".join(lines)
    number = _NUMBER.search(data, 0, 10_000)
    name = number[1].decode("utf-8", "replace") if number and number[1] else f"record {count}"
    if size > MAX_BYTES:
        return Record(name, b"", str(too_large(name)))
    if not is_closed:
        return Record(name, b"", "The record has no </DOC>, so it may be cut short.")
    return Record(name, data, "" if number else "The record has no <DOCNO>.")


def trec_records(stream: IO[bytes]) -> Iterator[Record]:
    """Each record of a stream. Only one is in memory at a time."""
    lines: list[bytes] | None = None
    size = count = 0
    # Latin-1 leaves every byte as it is, and the wrapper knows all three kinds of line end.
    by_line = TextIOWrapper(stream, "latin-1", newline="")
    while line := by_line.readline(_LONGEST_READ).encode("latin-1"):
        if is_trec(line[:20]):
            if lines is not None:
                yield _record(lines, size, count, is_closed=False)
            lines, size, count, line = [], 0, count + 1, line.partition(b"<DOC>")[2]
        if lines is not None:
            is_last = line.rstrip().endswith(b"</DOC>")
            if (size := size + len(line)) <= MAX_BYTES:
                lines.append(line.rpartition(b"</DOC>")[0] if is_last else line)
            if is_last:
                yield _record(lines, size, count, is_closed=True)
                lines = None
    if lines is not None:
        yield _record(lines, size, count, is_closed=False)


def page_in(record: bytes, name: str, encoding: str | None) -> str:
    """The page in a record, without its feed tags and HTTP headers."""
    header, closed, page = record.partition(b"</DOCHDR>")
    if not closed:
        tags = _HEADER.match(header.replace(b"<TEXT>", b"<text>"))
        header, page = b"", header[tags.end() if tags else 0 :]
    encoding = encoding or declared_encoding(header) or declared_encoding(page)
    return re.sub(r"</?TEXT>", "", plain_string(page, name, encoding))


def is_html(page: str) -> bool:
    """Whether a record's page is HTML, and not plain text."""
    return _TAG.search(page) is not None
