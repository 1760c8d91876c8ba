"""Space between stanzas or paragraphs cannot be seen where it falls at the foot of a full page."""

from collections.abc import Iterator
from itertools import pairwise

from workbench.readers.draft import Line, blocks, quoted
from workbench.readers.structure.form import ends_sentence, infer_form
from workbench.text.model import Form, counted


def _page_ends(runs: list[list[Line]]) -> Iterator[tuple[Line, Line]]:
    """The last line of a page and the first of the next, wherever a run of lines holds both."""
    return ((above, below) for run in runs for above, below in pairwise(run) if below.pages)


def _doubtful_in_verse(stanzas: list[list[Line]]) -> list[Line]:
    """Stanzas of one length settle the question for a run of that length."""
    lengths = {len(stanza) for stanza in stanzas if not any(_page_ends([stanza]))}
    irregular = [stanza for stanza in stanzas if lengths != {len(stanza)}]
    return [above for above, _ in _page_ends(irregular)]


def _doubtful_in_prose(paragraphs: list[list[Line]]) -> list[Line]:
    """A short last line or an unfinished sentence settles it, and so does a habit of indenting."""
    indented = sum(line.indent > 0 for paragraph in paragraphs for line in paragraph)
    if 2 * indented > len(paragraphs):
        return []
    ends = (above for above, _ in _page_ends(paragraphs))
    return [line for line in ends if ends_sentence(line) and (line.fill or 0) > 0.8]


def hidden_break_notices(lines: list[Line], form: Form | None) -> list[str]:
    """A notice, if a stanza or paragraph may end unseen at the foot of some page."""
    runs = blocks(lines)
    if len(runs) < 2 or not any(_page_ends(runs)):
        return []
    if (form or infer_form(lines)) == "verse":
        unit, doubtful = "stanza", _doubtful_in_verse(runs)
    else:
        unit, doubtful = "paragraph", _doubtful_in_prose(runs)
    if not doubtful:
        return []
    return [
        f"A full page does not show whether a {unit} ends at its foot. The {unit} was taken to "
        f"run on from {counted(len(doubtful), 'page')}, first after {quoted(doubtful[0].text)}; "
        "check that against another edition."
    ]
