"""A catalogue entry as a text."""

from dataclasses import replace

from workbench.datasets.entries import Entry
from workbench.datasets.fetching import fetch
from workbench.errors import WorkbenchError
from workbench.readers import Cut, Format, ReadOptions, read_contents
from workbench.text.model import Text

_FORMATS: dict[str, Format] = {
    "plain": "plain",
    "html": "html",
    "latex": "latex",
    "conllu": "conllu",
    "tei": "xml",
}


def read_entry(entry: Entry, options: ReadOptions) -> Text:
    """The text of a catalogue entry, with its credit and its edition's line numbers."""
    if entry.format not in _FORMATS:
        raise WorkbenchError(
            f"{entry.name!r} is {entry.format} data, which cannot be read as a text; "
            "`workbench catalogue` lists the others."
        )
    cut, form = Cut(**entry.cut), options.form or entry.form
    options = replace(options, format=_FORMATS[entry.format], title=entry.title, cut=cut, form=form)
    options = replace(options, works=options.works or entry.works)
    text = read_contents(fetch(entry), entry.name, options)
    if cut.unnumbered and text.form == "verse":
        numbers = tuple(
            line - sum(line >= shared for shared in cut.unnumbered)
            for line in range(1, len(text.lines) + 1)
        )
        text = replace(text, printed_numbers=numbers, numbers_inferred=False)
    credit = ". ".join(filter(None, [entry.credit, entry.licence]))
    return replace(
        text, credit=credit, origin=text.origin and text.origin._replace(digest=entry.sha256)
    )
