"""From a file's contents to a text: detect the format, run its reader, assemble the draft."""

import hashlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial

from workbench.errors import WorkbenchError
from workbench.files.limits import MAX_CHARACTERS, require_short_markup, too_long
from workbench.memory import collector_paused
from workbench.readers.assemble import assemble
from workbench.readers.cutting import cut_lines, drop_sections
from workbench.readers.detection import detect
from workbench.readers.draft import Draft
from workbench.readers.formats import reader_of
from workbench.readers.options import Format, ReadOptions
from workbench.text.model import Origin, Text


@collector_paused()
def read_contents(contents: bytes | str, name: str, options: ReadOptions) -> Text:
    """The text in a file's bytes, or in a string whose format the options give.

    >>> read_contents("Cold rain falls", "Quay", ReadOptions(format="plain")).title
    'Quay'
    """
    data = contents.encode(errors="replace") if isinstance(contents, str) else contents
    draft = _draft(*_format_and_source(contents, name, options), name, options)
    text = assemble(draft, name, options)
    reread = partial(_strings_of_version_1, contents, name, options)
    return replace(text, origin=Origin(hashlib.sha256(data).hexdigest(), reread))


def _format_and_source(
    contents: bytes | str, name: str, options: ReadOptions
) -> tuple[Format, bytes | str]:
    """The format, and the contents as its reader takes them."""
    file_format = options.format or "plain"
    if isinstance(contents, bytes) and not options.format:
        file_format, contents = detect(contents, name, options.encoding)
    if isinstance(contents, str) and options.cut:
        contents = cut_lines(contents, options.cut)
    if file_format in ("plain", "markdown", "latex") and len(contents) > MAX_CHARACTERS:
        raise too_long(name)
    if isinstance(contents, str):
        require_short_markup(contents, name)
    return file_format, contents


def _draft(file_format: Format, source: bytes | str, name: str, options: ReadOptions) -> Draft:
    read = reader_of(file_format)
    if file_format == "latex" and options.cut:
        # Our labels point by offset into the catalogue's LaTeX as version 1 read it.
        from workbench.readers.v1.latex import read_latex

        read = read_latex
    draft = read(source, name, options)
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
    return draft


def _strings_of_version_1(contents: bytes | str, name: str, options: ReadOptions) -> Iterator[str]:
    from workbench.readers.v1.strings import strings

    with suppress(WorkbenchError):
        yield from strings(*_format_and_source(contents, name, options), name, options.cut)
