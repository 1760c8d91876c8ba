"""The documents that a run meets: each file or record whole, or else each of its parts."""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import fields, replace
from typing import Any

from workbench.corpus.rows import READING_SETTINGS
from workbench.datasets.documents import Document, documents_at, storable

# The documents of a root, under the name given to it.
Walk = Callable[[str, str], Iterator[Document]]


def _parts(document: Document, settings: Mapping[str, Any]) -> Iterator[Document]:
    try:
        whole = document.text(*map(settings.get, READING_SETTINGS))
    except Exception:
        # A worker will meet the same fault, and record it.
        yield document
        return
    for part in whole.divisions():
        is_named_alone = part.is_work or part.name == whole.title
        title = part.name if is_named_alone else f"{whole.title}, {part.name}"
        text = replace(whole.cut((part.start, part.end)), title=title, origin=None)
        name = storable(f"{document.name}/{part.name.replace('/', '-')}")
        # Its own contents are its digest, so a part is not analysed again when another changes.
        data = ascii([getattr(text, field.name) for field in fields(text)]).encode()
        yield Document(name, document.source, data, part=(text, whole.title))


def walker(skipped: Collection[str], settings: Mapping[str, Any]) -> Walk:
    """How a run with some settings finds its documents."""

    def walk(root: str, name: str) -> Iterator[Document]:
        for document in documents_at(root, name, skipped):
            yield from _parts(document, settings) if settings.get("by_part") else [document]

    return walk
