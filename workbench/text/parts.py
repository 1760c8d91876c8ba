"""The parts of a text, and the names by which a reader asks for one."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from functools import lru_cache
from typing import Literal

from workbench.errors import WorkbenchError

Works = Literal["one", "many"]
ROMAN = r"(?=[IVXLCDM])M{0,3}(?:CM|CD|D?C{0,3})(?:XC|XL|L?X{0,3})(?:IX|IV|V?I{0,3})"
_ROMAN_VALUES = {"I": 1, "V": 5, "X": 10, "L": 50, "C": 100, "D": 500, "M": 1000}
_SPELT = [
    *("one|first|prim[aou]s?", "two|second|secund[aou]s?", "three|third|terti[aou]s?"),
    *("four|fourth|quart[aou]s?", "five|fifth|quint[aou]s?", "six|sixth|sext[aou]s?"),
    *("seven|seventh|septim[aou]s?", "eight|eighth|octav[aou]s?", "nine|ninth", "ten|tenth"),
    *("eleven|eleventh", "twelve|twelfth"),
    *(f"{stem}teen(?:th)?" for stem in ("thir", "four", "fif", "six", "seven", "eigh", "nine")),
]
_TENS = [
    f"{stem}t(?:y|ieth)" for stem in ("twen", "thir", "for", "fif", "six", "seven", "eigh", "nine")
]
_WORDS = {
    **dict(enumerate(_SPELT, start=1)),
    **dict(zip(range(20, 100, 10), _TENS, strict=True)),
}
_WORD_VALUE = re.compile("|".join(f"(?P<n{value}>{word})" for value, word in _WORDS.items()))
SPELT_NUMBER = rf"(?:(?:{'|'.join(_TENS)})[- ])?(?:{'|'.join(_WORDS.values())})"
_MOST_LISTED = 8


@dataclass(frozen=True)
class Part:
    """A book, chapter, act, scene, poem or section. Its heading is not in the text's string.

    ``title`` is the heading as printed, and ``level`` is 1 for the outermost parts. ``name`` is
    what a citation calls it, such as "Book 2, Chapter 3", and ``number`` is "2.3". A work is
    analysed apart from the rest of its volume. ``restarts`` says that lines count from 1 again.
    """

    title: str
    level: int
    start: int
    end: int
    name: str = ""
    number: str = ""
    is_work: bool = False
    restarts: bool = False


def value_of(numeral: str) -> int | None:
    """The number in "24", "XXIV" or "Twenty-fourth", or None if it is no number."""
    if numeral.isdecimal():
        return int(numeral) if len(numeral) < 10 else None
    if re.fullmatch(ROMAN, numeral.upper()):
        values = [_ROMAN_VALUES[letter] for letter in numeral.upper()]
        return sum(
            -v if v < after else v for v, after in zip(values, [*values[1:], 0], strict=True)
        )
    words = [_WORD_VALUE.fullmatch(word) for word in re.split("[- ]", numeral.lower())]
    return sum(int(str(w.lastgroup)[1:]) for w in words if w) if all(words) else None


@lru_cache(maxsize=2**15)
def _key(name: str) -> str:
    """A name without its case, accents and punctuation, and with its numerals in figures."""
    plain = re.sub("[\u0300-\u036f'’]", "", unicodedata.normalize("NFKD", name.casefold()))
    return " ".join(str(value_of(word) or word) for word in re.findall(r"[^\W_]+", plain))


def _listed(parts: Sequence[Part]) -> str:
    more = len(parts) - _MOST_LISTED
    names = "; ".join(part.name for part in parts[:_MOST_LISTED])
    return names + (f"; and {more:,} more" if more > 0 else "")


def find_part(parts: Sequence[Part], name: str) -> Part:
    """The one part with a name, a number, a title, or else a title that holds those words."""
    if not parts:
        raise WorkbenchError(f"There is no part {name!r}, since this text has no headings.")
    wanted = _key(name)
    tests: tuple[Callable[[Part], object], ...] = (
        lambda part: part.name == name,
        lambda part: wanted in (_key(part.name), _key(part.number)),
        lambda part: wanted == _key(part.title),
        lambda part: f" {_key(part.name)}".endswith(f" {wanted}"),
        lambda part: not wanted.isdecimal() and re.search(rf"\b{wanted}s?\b", _key(part.title)),
    )
    for test in tests if name.strip() else ():
        found = [part for part in parts if (wanted or test is tests[0]) and test(part)]
        if len({(part.start, part.end) for part in found}) == 1:
            return found[-1]
        if found:
            raise WorkbenchError(
                f"{len(found):,} parts answer to {name!r}: {_listed(found)}. Give one of those."
            )
    names = {part.name.lower(): part.name for part in parts}
    hint = "".join(
        f" (did you mean {names[near]!r}?)" for near in get_close_matches(name.lower(), names, 1)
    )
    raise WorkbenchError(f"There is no part {name!r}{hint}; `workbench parts` lists them.")
