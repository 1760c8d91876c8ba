"""Word length and syllable count (section 4.1)."""

import re

from workbench.bundled import stored_table
from workbench.features.measure import Measure
from workbench.features.prepared_text import PreparedText

_VOWELS = re.compile(r"[aeiouyàâäéèêëîïôöùûü]+")
_SILENT_ENDING = re.compile(r"(?:[^aeiouyl]|[aeiouy]l)e$|[^aeiouytd]ed$|[^aeiouyscgxzhl]es$")


def _guessed_syllables(word: str) -> int:
    return max(1, len(_VOWELS.findall(word)) - bool(_SILENT_ENDING.search(word)))


def count_syllables(word: str) -> float:
    """The syllables of a lower-case word, by the dictionary or else by its vowels.

    >>> [count_syllables(word) for word in ("ferry", "grey-throated", "glimmerlike")]
    [2, 3, 3]
    """
    known: dict[str, float] = stored_table("syllables")
    return known.get(word) or sum(known.get(p) or _guessed_syllables(p) for p in word.split("-"))


def word_length(prepared: PreparedText) -> list[Measure]:
    """The mean number of characters in a word."""
    lengths = [len(form) for form in prepared.tokens.types]
    return [prepared.mean_over_words("word-length", "longer words", "shorter words", lengths)]


def syllables(prepared: PreparedText) -> list[Measure]:
    """The mean number of syllables in a word."""
    counts = [count_syllables(form) for form in prepared.tokens.lowered]
    return [prepared.mean_over_words("syllables", "longer words", "shorter words", counts)]
