"""How a word sounds: by the CMU dictionary, or else guessed from its spelling."""

import re
from functools import lru_cache
from typing import NamedTuple

from workbench.bundled import stored_table
from workbench.features.length import count_syllables
from workbench.text.words import word_set

# The dictionary stresses these, as when they are spoken alone. In a line they are mostly weak.
WEAK_WORDS = word_set(
    """a am an and are as at be but by can did do doth for from had has hath have he her him his i
    if in is it its me my nor of on or our shall she so than that the thee their them they thou thy
    to us was we were when with would ye you your"""
)
_LAST_VOWELS = re.compile(r"[aeiouy]+[^aeiouy]*(?:e[sd]?)?$")
_FIRST_SOUNDS = {"c": "K", "q": "K", "j": "JH", "h": "HH", **dict.fromkeys("aeiou", "")}


class Sound(NamedTuple):
    """A word's first consonant, a digit for each syllable (1 if stressed), and its rhyme.

    ``ending`` is the spelling from the last vowels on, which keeps old rhymes like love and prove.
    """

    onset: str
    stresses: str
    rhyme: str
    ending: str


@lru_cache(maxsize=30_000)
def sound_of(word: str) -> Sound:
    """The sound of a lower-case word.

    >>> sound_of("night").rhyme == sound_of("white").rhyme, sound_of("ferry").stresses
    (True, '10')
    """
    spelt = re.sub("'d$", "ed", word).rpartition("-")[2].replace("'", "") or word
    ending = match[0] if (match := _LAST_VOWELS.search(spelt)) else spelt
    known = stored_table("sounds")
    syllables = int(count_syllables(word))
    if entry := known.get(word) or known.get(spelt):
        onset, stresses, rhyme = entry.split("|")
    else:
        onset, stresses, rhyme = _FIRST_SOUNDS.get(spelt[0], spelt[0].upper()), "1", ending
    if "-" in word:
        onset = sound_of(word.partition("-")[0] or spelt).onset
    stresses = "0" if word in WEAK_WORDS else stresses.ljust(syllables, "0")
    return Sound(onset, stresses, rhyme, ending)
