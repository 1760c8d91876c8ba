"""The wording for what a reader has set aside, or could not read."""

import re
from collections import Counter

from workbench.readers.draft import Line, quoted
from workbench.text.model import counted

_LOST = "\ufffd"


def _plural(kind: str) -> str:
    """The plural of a phrase such as "line of contents" or "picture or text box"."""
    noun = re.sub(r"(\w+)( (?:of|outside) |$)", r"\1s\2", kind, count=1)
    noun = noun.replace(" or ", "s and ")
    return re.sub(r"(ss|x)s\b", r"\1es", re.sub(r"rys\b", "ries", noun))


def listed(left_out: Counter[str]) -> list[str]:
    """Each kind of thing with its number.

    >>> listed(Counter({"line of contents": 3, "picture or text box": 2, "note": 1, "comment": 0}))
    ['3 lines of contents', '2 pictures and text boxes', '1 note']
    """
    return [counted(number, kind, _plural(kind)) for kind, number in left_out.items() if number]


def lost_letters(lines: list[Line], remedy: str) -> list[str]:
    """A notice, if some characters of the file could not be turned into letters."""
    words = [w for line in lines if _LOST in line.text for w in line.text.split() if _LOST in w]
    if not words:
        return []
    return [
        f"Letters are missing from {counted(len(words), 'word')}, such as {quoted(words[0])}, "
        f"since the file does not say what they are; {remedy}."
    ]
