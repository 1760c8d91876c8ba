"""The attributes of an instance, as the thesis has them (sections 4.2 and 5.2.4)."""

from collections.abc import Sequence
from itertools import pairwise
from statistics import fmean, median
from typing import NamedTuple

from workbench.epanaphora.candidate import Candidate
from workbench.epanaphora.openings import shared_length
from workbench.text.tags import without_clitic

_CATEGORY_WORDS = {
    "id_self": "i",
    "id_other": "you he she it we they thou ye",
    "question_when": "when",
    "question_other": "who what why where how",
    "conditional": "if unless while until",
    "conjunction": "and but or nor yet so for",
    "article": "the a an",
    "demonstrative": "this that these those",
    "possessive": "my your his her its our their thy",
}
CATEGORIES = (*_CATEGORY_WORDS, "other")
_CATEGORY_OF = {word: name for name, words in _CATEGORY_WORDS.items() for word in words.split()}
_CLOSING_MARKS = "\"'”’»)]*-—―"
# The thesis asks for "a low deviation" of lengths and gives no number. This is ours.
EVEN_SPREAD = 0.2


class Attributes(NamedTuple):
    """One instance in numbers. ``ngram`` is the overlap of neighbours; lengths are in words."""

    width: int
    ngram_min: int
    ngram_max: int
    ngram_median: float
    ngram_mean: float
    gap_min: int
    gap_max: int
    gap_median: float
    gap_mean: float
    length_min: int
    length_max: int
    length_median: float
    length_mean: float
    keyword: str
    category: str
    terminator: str
    verbatim: bool
    length_spread: float
    even_lengths: bool


def category_of(word: str) -> str:
    """Which of the ten categories a lower-case word is in.

    >>> category_of("i'm"), category_of("until"), category_of("rain")
    ('id_self', 'conditional', 'other')
    """
    return _CATEGORY_OF.get(without_clitic(word), "other")


def final_mark(string: str, end: int) -> str:
    """The "?", "!" or "." that closes the unit which ends at an offset, or nothing."""
    last = string[max(0, end - 6) : end].rstrip(_CLOSING_MARKS)[-1:]
    return last if last in ("?", "!", ".") else ""


def relative_spread(lengths: Sequence[int]) -> float:
    """The standard deviation over the mean."""
    mean = fmean(lengths)
    return float(fmean([(length - mean) ** 2 for length in lengths]) ** 0.5 / mean)


def _min_max_median_mean(values: list[int]) -> tuple[int, int, float, float]:
    return min(values), max(values), float(median(values)), fmean(values)


def _terminator(candidate: Candidate) -> str:
    """How all the members end: "?", "!", "?!" for a mix of those two, "." or "other"."""
    marks = {final_mark(candidate.group.string, end) for _, end in candidate.spans}
    if marks <= {"?", "!"}:
        return "".join(sorted(marks, reverse=True))
    return "." if marks == {"."} else "other"


def attributes_of(candidate: Candidate) -> Attributes:
    """The attributes of any figure. In an epistrophe, overlap is counted from the end."""
    units = [candidate.group.words[member] for member in candidate.members]
    if candidate.edge == "across":
        overlaps = [candidate.ngram]
    else:
        overlaps = [shared_length(*pair) for pair in pairwise(candidate.aligned_words())]
    lengths = [len(unit) for unit in units]
    keyword = candidate.words.partition(" ")[0]
    return Attributes(
        len(units),
        *_min_max_median_mean(overlaps),
        *_min_max_median_mean(candidate.gaps),
        *_min_max_median_mean(lengths),
        keyword=keyword,
        category=category_of(keyword),
        terminator=_terminator(candidate),
        verbatim=all(unit == units[0] for unit in units),
        length_spread=relative_spread(lengths),
        even_lengths=relative_spread(lengths) <= EVEN_SPREAD,
    )
