"""The poems of the catalogue's anthology, split by poet into a tuning half and a test half.

`python -m tools.anthology` writes corpora/anthology-poems.json, which the methods notebook reads.
"""

import hashlib
import json
import re
from bisect import bisect_left
from dataclasses import replace
from functools import cache
from itertools import pairwise

from workbench.bundled import bundled
from workbench.datasets.entries import entries, group
from workbench.datasets.fetching import fetch
from workbench.datasets.texts import paste
from workbench.text.model import Text

_HEADING = re.compile(r"\n\n\n(?P<poet>\S.*)\n\n\d{1,3}\. (?P<title>.*)\n(?:.+\n)*\n")
_DATES = re.compile(r"[.,]? +(?:[bcd]\. ?|\?)?\d.*")
# The edition sets the first word of a poem in capitals, which would give a switch away.
_OPENING_CAPITALS = re.compile(r"^(\W*[A-Z])((?:\W*[A-Z]+\b)+)")
_FEWEST_WORDS = 350


def _in_lower_case(opening: re.Match[str]) -> str:
    return opening[1] + re.sub(r"\bi\b", "I", opening[2].lower())


@cache
def anthology_poems() -> dict[Text, tuple[int, int]]:
    """Each poem, without heading and glosses, and its lines in the file. Its credit is the poet."""
    volume = "\n".join(line.rstrip() for line in fetch(entries()["english-verse"]).splitlines())
    poems, line_ends = {}, [end.start() for end in re.finditer("\n", volume)]
    for heading, following in pairwise(_HEADING.finditer(volume)):
        stanzas = volume[heading.end() : following.start()].split("\n\n")
        verse = "\n\n".join(stanza for stanza in stanzas if "]" not in stanza)
        if verse.strip():
            verse = _OPENING_CAPITALS.sub(_in_lower_case, verse)
            poem = paste(verse, form="verse", title=heading["title"])
            lines = (1 + bisect_left(line_ends, at) for at in (heading.end(), following.start()))
            poems[replace(poem, credit=_DATES.sub("", heading["poet"]))] = tuple(lines)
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
    """Every poem by a poet on whom no method is scored, in either half of the anthology."""
    surnames = {"Shakespeare", *(entry.credit.split()[-1] for entry in group("poems"))}
    scored = {poem.credit for poem in other_poets("test")}
    return [
        poem
        for poem in anthology_poems()
        if poem.credit not in scored and surnames.isdisjoint(re.findall(r"\w+", poem.credit))
    ]


def places_of_test_poems():
    return [[poem.title, *anthology_poems()[poem]] for poem in other_poets("test")]


if __name__ == "__main__":
    rows = ",\n".join(json.dumps(place) for place in places_of_test_poems())
    (bundled("corpora") / "anthology-poems.json").write_text(
        f'{{"version": 1, "test": [\n{rows}\n]}}\n'
    )
