"""What one sentence, line or clause is like, worked out once however many candidates hold it."""

from math import inf
from typing import NamedTuple

from workbench.epanaphora.instance_attributes import final_mark
from workbench.epanaphora.units import UnitGroup, cached_per_unit
from workbench.text.tags import word_tag
from workbench.text.words import WORD_PATTERN, normal_word, word_set

_FINITE = frozenset(["VBD", "VBP", "VBZ", "MD", "VB"])
_BEFORE_A_PARTICIPLE = word_set("be is are am been being have has the a an so")


class Wording(NamedTuple):
    """One unit's words as typed, their tags, and a few facts that follow from them."""

    typed: list[str]
    tags: list[str]
    mark: str
    has_verb: bool
    first_past: float
    has_digits: bool
    capitalised: float


def _first_past(words: list[str], tags: list[str]) -> float:
    """Where the first verb in the past tense stands. A look-up takes participles for such verbs."""
    for position, tag in enumerate(tags):
        if tag == "VBD" and _BEFORE_A_PARTICIPLE.isdisjoint(words[position - 1 : position]):
            return position
    return inf


@cached_per_unit
def wording_of(group: UnitGroup, member: int) -> Wording:
    """The wording of one unit of a paragraph."""
    start, end = group.spans[member]
    words = group.words[member]
    typed = normal_word(" ".join(WORD_PATTERN.findall(group.string, start, end))).split()
    tags = [word_tag(word, position == 0) for position, word in enumerate(typed)]
    long_words = [word for word in typed[1:] if len(word) > 3]
    return Wording(
        typed,
        tags,
        mark=final_mark(group.string, end),
        has_verb=not _FINITE.isdisjoint(tags) or any("'" in word[:-1] for word in words[:1]),
        first_past=_first_past(words, tags),
        has_digits=any(word[0].isdigit() for word in words),
        capitalised=sum(word[0].isupper() for word in long_words) / max(len(long_words), 1),
    )
