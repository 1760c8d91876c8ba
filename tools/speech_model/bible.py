"""The King James Bible, with the quotation marks of the World English Bible carried over to it.

Both come from Debian: `apt-get install diatheke sword-text-kjv sword-text-web`.
"""

import re
import subprocess
from functools import cache

import numpy as np
from rapidfuzz.distance import Levenshtein

from tools.speech_model.labels import UNKNOWN, WORD, Labelled
from workbench import Text
from workbench.text.tags import modern_form

TRAINING = [
    "Exodus",
    "Numbers",
    "Joshua",
    "Judges",
    "1Samuel",
    "2Samuel",
    "1Kings",
    "2Kings",
    "Nehemiah",
    "Esther",
    "Jonah",
    "Acts",
    "Ruth",
    "Daniel",
    "Luke",
    "Romans",
    "1Corinthians",
    "Ecclesiastes",
    "Proverbs",
]
# The first two settled the odds against speech in speech_model/fitted.py.
SCORED = ["Genesis", "Mark", "John"]
_VERSE = re.compile(r"^[ \w]* (\d+:\d+): ", re.MULTILINE)
_SAME = {"unto": "to", "lord": "yahweh", "shall": "will", "shalt": "will", "saith": "said"}


def _verses(module, book):
    command = ["diatheke", "-b", module, "-f", "plain", "-k", book]
    printed = subprocess.run(command, capture_output=True, check=True, encoding="utf-8").stdout
    _, *parts = _VERSE.split(printed.removesuffix(f"({module})\n"))
    verses = (" ".join(re.sub(r"¶|\\nd", "", verse).split()) for verse in parts[1::2])
    return dict(zip(parts[::2], verses, strict=True))


def _compared(words):
    return [_SAME.get(word, word) for word in map(modern_form, map(str.lower, words))]


@cache
def bible_book(name):
    """A verse to a paragraph. A word is labelled if both have it, or its verse is all one."""
    old, new = _verses("engKJV2006eb", name), _verses("engWEB2015eb", name)
    labels, speech, is_open = [], 0, False
    for number, verse in old.items():
        words, spoken = [], []
        for token in re.findall(rf"[“”]|{WORD.pattern}", new.get(number, "")):
            if token in "“”":
                speech += token == "“" and not is_open
                is_open = token == "“"
            else:
                words.append(token)
                spoken.append(speech * is_open)
        own = _compared(WORD.findall(verse))
        found = np.full(len(own), spoken[0] if len(set(spoken)) == 1 else UNKNOWN)
        for at, other, size in Levenshtein.opcodes(own, _compared(words)).as_matching_blocks():
            found[at : at + size] = spoken[other : other + size]
        labels.append(found)
    text = Text("\n\n".join(filter(None, old.values())), "prose", name)
    return Labelled(text, np.concatenate(labels))
