"""The poems of the catalogue's anthology, split by poet into a tuning half and a test half."""

import hashlib
import re
from dataclasses import replace
from functools import cache
from itertools import pairwise

from workbench.sources.entries import entries, group
from workbench.sources.fetching import fetch
from workbench.sources.reading import paste
from workbench.text.model import Text

_HEADING = re.compile(r"\n\n\n(?P<poet>\S.*)\n\n\d{1,3}\. (?P<title>.*)\n(?:.+\n)*\n")
_DATES = re.compile(r"[.,]? +(?:[bcd]\. ?|\?)?\d.*")
# The edition sets the first word of a poem in capitals, which would give a switch away.
_OPENING_CAPITALS = re.compile(r"^(\W*[A-Z])((?:\W*[A-Z]+\b)+)")
_FEWEST_WORDS = 350


def _in_lower_case(opening: re.Match[str]) -> str:
    return opening[1] + re.sub(r"\bi\b", "I", opening[2].lower())


@cache
def anthology_poems() -> list[Text]:
    """Every poem, without its heading and glosses. Its ``credit`` is the poet."""
    volume = "\n".join(line.rstrip() for line in fetch(entries()["english-verse"]).splitlines())
    poems = []
    for heading, following in pairwise(_HEADING.finditer(volume)):
        stanzas = volume[heading.end() : following.start()].split("\n\n")
        verse = "\n\n".join(stanza for stanza in stanzas if "]" not in stanza)
        if verse.strip():
            verse = _OPENING_CAPITALS.sub(_in_lower_case, verse)
            poem = paste(verse, form="verse", title=heading["title"])
            poems.append(replace(poem, credit=_DATES.sub("", heading["poet"])))
    return poems


def other_poets(half: str) -> list[Text]:
    """The longest poem of each poet in the "tuning" or the "test" half.

    Anonymous and short poems are left out, and so are the poets of the catalogue's twelve poems.
    """
    surnames = {entry.credit.split()[-1] for entry in group("poems")}
    longest = {}
    for poem in sorted(anthology_poems(), key=lambda poem: len(poem.string)):
        named = set(re.findall(r"\w+", poem.credit))
        is_test = hashlib.sha256(poem.credit.encode()).digest()[0] % 2 == 1
        if (
            is_test == (half == "test")
            and len(poem.string.split()) >= _FEWEST_WORDS
            and not named & {*surnames, "Anonymous", "Ballads"}
        ):
            longest[poem.credit] = poem
    return [longest[poet] for poet in sorted(longest)]


def training_poems() -> list[Text]:
    """Every poem by a poet on whom no method is scored."""
    surnames = {"Shakespeare", *(entry.credit.split()[-1] for entry in group("poems"))}
    scored = {poem.credit for poem in other_poets("test")}
    return [
        poem
        for poem in anthology_poems()
        if poem.credit not in scored and surnames.isdisjoint(re.findall(r"\w+", poem.credit))
    ]
