"""From a file's contents to a text: detect the format, run its reader, assemble the draft."""

import hashlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import product

from workbench.errors import WorkbenchError
from workbench.files.limits import MAX_CHARACTERS, too_long
from workbench.readers import formats, v1
from workbench.readers.assemble import assemble
from workbench.readers.cutting import cut_lines, drop_sections
from workbench.readers.detection import detect
from workbench.readers.options import Format, ReadOptions
from workbench.text.model import FORMS, Origin, Text


def read_contents(contents: bytes | str, name: str, options: ReadOptions) -> Text:
    """The text in a file's bytes, or in a string whose format the options give.

    >>> read_contents("Cold rain falls", "Quay", ReadOptions(format="plain")).title
    'Quay'
    """
    data = contents.encode(errors="replace") if isinstance(contents, str) else contents
    text = _text(contents, name, options)
    reread = partial(_earlier_strings, contents, name, options)
    return replace(text, origin=Origin(hashlib.sha256(data).hexdigest(), reread))


def _prepared(contents: bytes | str, name: str, options: ReadOptions) -> tuple[Format, bytes | str]:
    """The format, and the contents as its reader takes them."""
    file_format = options.format or "plain"
    if isinstance(contents, bytes) and not options.format:
        file_format, contents = detect(contents, name, options.encoding)
    if isinstance(contents, str) and options.cut:
        contents = cut_lines(contents, options.cut)
    if file_format in ("plain", "markdown", "latex") and len(contents) > MAX_CHARACTERS:
        raise too_long(name)
    return file_format, contents


def _text(contents: bytes | str, name: str, options: ReadOptions) -> Text:
    file_format, contents = _prepared(contents, name, options)
    # Labels point by offset into the catalogue's LaTeX as version 1 read it.
    is_old = (options.as_version_1 and not (options.cut and file_format == "html")) or (
        options.cut and file_format == "latex"
    )
    reader = v1.reader_of(file_format) if is_old else formats.reader_of(file_format)
    draft = reader(contents, name, options)
    draft.title = options.title or draft.title
    if cut := options.cut:
        drop_sections(draft, cut)
        draft.is_pinned = cut.pinned
        if cut.unnumbered:
            # The catalogue gives the poet's own count, in place of this edition's margin.
            for line in draft.lines:
                line.printed_number = None
        if cut.lines or cut.id or cut.drop_sections:
            draft.set_aside.insert(0, "the rest of the volume")
    return assemble(
        draft, name, options.form, options.find_headings, options.keep_apparatus, options.works
    )


def _earlier_strings(contents: bytes | str, name: str, options: ReadOptions) -> Iterator[str]:
    """Each string that version 1 may have read from the contents, whatever its options were."""
    for old, form, find_headings in product((True, False), FORMS, (True, False)):
        then = replace(
            options, form=form, find_headings=find_headings, keep_apparatus=old, as_version_1=old
        )
        with suppress(WorkbenchError):
            yield _text(contents, name, then).string
