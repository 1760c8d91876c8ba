"""What counts as one word."""

import re

_LETTERS = r"[^\W_]+(?:[\u0300-\u036f]+[^\W_]*)*"
# Contractions, hyphenated compounds and numbers such as 14.02 are one word each.
WORD = rf"{_LETTERS}(?:(?:['’‘ʼ´`\-‐‑]|(?<=\d)[.,:](?=\d)){_LETTERS})*"
WORD_PATTERN = re.compile(WORD)

_SAME_LETTER = str.maketrans(
    {**dict.fromkeys("’‘ʼ´`", "'"), "‐": "-", "‑": "-", "ſ": "s"}
    | {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"}
)


def word_set(listing: str) -> frozenset[str]:
    """The words of a listing that spaces part."""
    return frozenset(listing.split())


def normal_word(word: str) -> str:
    """A word with plain apostrophes and hyphens, and no ligatures."""
    return word if word.isascii() and "`" not in word else word.translate(_SAME_LETTER)


def words_in(string: str) -> list[str]:
    """The words of a string in lower case, without punctuation."""
    found = WORD_PATTERN.findall(string)
    return normal_word(" ".join(found)).lower().split()
