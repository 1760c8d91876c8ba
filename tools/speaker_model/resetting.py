"""A text reset without its quotation marks: with dashes in their place, or with nothing."""

import re

import numpy as np

from workbench import Text
from workbench.text.quotations import quotations
from workbench.text.speeches import quoted_speeches
from workbench.text.tokens import Tokens

_OPENING, _CLOSING = re.compile(r"""(?:^|(?<=\n))["“‘'] ?"""), re.compile(r""" ?["”’']$""")


def _dashes(text, before_each):
    """Each mark's span, and what takes its place.

    There is a dash before each piece of speech, or else as Joyce's printers set it. They begin
    a new paragraph for a speech that follows narration, and give no mark to speech that resumes.
    """
    string, tokens, last_end = text.string, Tokens(text), 0
    for start, end in map(tokens.characters, quoted_speeches(tokens)):
        is_first = not last_end or "\n" in string[last_end:start]
        for mark in _OPENING.finditer(string[start:end]):
            at = start + mark.start()
            if before_each or not at or string[at - 1] == "\n":
                yield at, at + len(mark[0]), "—"
            elif is_first:
                yield at - (string[at - 1] == " "), at + len(mark[0]), "\n\n—"
            else:
                yield at, at + len(mark[0]), ""
        if mark := _CLOSING.search(string, start + 1, end):
            yield *mark.span(), ""
        last_end = end


def _no_marks(text):
    """The same for every double mark, and every single one that is no apostrophe."""
    tokens = Tokens(text)
    outer = quotations(tokens)
    inner = [
        each for start, end, _ in outer if end > start for each in quotations(tokens, (start, end))
    ]
    edges = {at for start, end, _ in (*outer, *inner) for at in (start, end - 1)}
    for at, form in enumerate(tokens.forms()):
        start, end = int(tokens.starts[at]), int(tokens.ends[at])
        opens_line = tokens.starts_line[at] and text.string[end : end + 1].isupper()
        if form == '"' or (form == "'" and (at in edges or opens_line)):
            parts_words = (text.string[start - 1 : start] + text.string[end : end + 1]).isalnum()
            yield start, end, " " * (parts_words and start > 0 and end < len(text.string))


def _edited(text, edits):
    """The new text, and a function that moves a list of offsets into it."""
    pieces, done, places, shifts = [], 0, [-1], [0]
    for start, end, new in edits:
        pieces += [text.string[done:start], new]
        places.append(done := end)
        shifts.append(shifts[-1] + len(new) - (end - start))

    def moved(offsets):
        return (offsets + np.take(shifts, np.searchsorted(places, offsets, "right") - 1)).tolist()

    return Text("".join([*pieces, text.string[done:]]), text.form, text.title), moved


def without_marks(text):
    return _edited(text, _no_marks(text))[0]


def reset(novel, style):
    """A novel and its speakers in one of the ``STYLES``."""
    text, moved = _edited(novel.text, STYLES[style](novel.text))
    quoted = [each._replace(middles=moved(each.middles)) for each in novel.quotations]
    return novel._replace(text=text, quotations=quoted)


STYLES = {
    "a dash before each": lambda text: _dashes(text, before_each=True),
    "as in Joyce": lambda text: _dashes(text, before_each=False),
    "no marks": _no_marks,
}
