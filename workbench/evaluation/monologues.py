"""One poet's many speakers: the thirteen poems of Browning's Men and Women."""

import re

from workbench.sources.entries import entries
from workbench.sources.fetching import fetch
from workbench.text.model import Text

# The first and last line of each poem in the catalogue's file, between the editor's notes.
_LINES = {
    "Transcendentalism": (456, 511),
    "How It Strikes a Contemporary": (561, 682),
    "Artemis Prologizes": (710, 832),
    "Karshish": (848, 1166),
    "Johannes Agricola": (1288, 1348),
    "Pictor Ignotus": (1384, 1456),
    "Fra Lippo Lippi": (1480, 1873),
    "Andrea del Sarto": (1991, 2260),
    "The Bishop Orders His Tomb": (2339, 2464),
    "Bishop Blougram's Apology": (2554, 3613),
    "Cleon": (3785, 4147),
    "Rudel": (4227, 4269),
    "One Word More": (4305, 4536),
}
_APPARATUS = re.compile(r" +\d+$|^[IVX]+\n|[<>]", re.MULTILINE)


def monologues() -> list[Text]:
    """Each poem without its line numbers and section numbers."""
    lines = [line.strip() for line in fetch(entries()["men-and-women"]).splitlines()]
    return [
        Text(_APPARATUS.sub("", "\n".join(lines[first - 1 : last])).strip(), "verse", title)
        for title, (first, last) in _LINES.items()
    ]
