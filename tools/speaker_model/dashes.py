"""A novel reset with dashes in place of its quotation marks, and with no closing mark."""

import re

import numpy as np

from workbench import Text
from workbench.text.speeches import find_speeches

_OPENING, _CLOSING = re.compile(r"""(?:^|(?<=\n))["“‘'] ?"""), re.compile(r""" ?["”’']$""")


def _edits(string, before_each):
    """Each mark's span, and what takes its place."""
    last_end = 0
    for speech in find_speeches(Text(string, "prose")):
        start, end = speech.span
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


def with_dashes(novel, before_each):
    """With a dash before each piece of speech, or else as Joyce's printers set it.

    They begin a new paragraph for a speech that follows narration, and give no mark to speech that
    resumes after its tag.
    """
    string, pieces, done, places, shifts = novel.text.string, [], 0, [-1], [0]
    for start, end, new in _edits(string, before_each):
        pieces += [string[done:start], new]
        places.append(done := end)
        shifts.append(shifts[-1] + len(new) - (end - start))

    def moved(offsets):
        return (offsets + np.take(shifts, np.searchsorted(places, offsets, "right") - 1)).tolist()

    return novel._replace(
        text=Text("".join([*pieces, string[done:]]), "prose"),
        quotations=[each._replace(middles=moved(each.middles)) for each in novel.quotations],
    )
