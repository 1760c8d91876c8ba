"""Recognise lists and records, whose format makes their entries share words (section 5.2.3)."""

import re
from typing import NamedTuple

from workbench.epanaphora.candidate import Candidate
from workbench.epanaphora.instance_attributes import final_mark
from workbench.epanaphora.units import UnitGroup, cached_per_unit
from workbench.text.sentences import BULLET
from workbench.text.tags import word_tag
from workbench.text.words import WORD_PATTERN, normal_word, word_set

_NUMBERS = word_set(
    """one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety"""
)
_MEASURES = word_set(
    """bag bale barrel bottle box bundle bushel can case cask chest copy crate cup dozen gallon
    gross jar keg lb ounce pack packet pair piece pint pound quart ream roll sack set tablespoon
    teaspoon tin ton yard"""
)
_DIVISIONS = word_set("chapter part section appendix volume lesson table figure plate unit")
_MINUTES_FORMULA = re.compile(
    r"(?:it was )?(?:resolved|ordered|moved|seconded|voted|agreed|noted|proposed) (?:that|by)\b"
    r"|(?:on |the )?motion (?:of|by|to|was|carried)\b|(?:item|ditto|action item)\b"
    r"|the (?:board|committee|council|chair|secretary|treasurer|meeting|minutes) \w+ed\b"
)
_BULLET = re.compile(rf"[ \t]*(?:{BULLET}|[IVX]{{1,5}}[.)][ \t]+\S)")
_PAGE_NUMBER = re.compile(r"(?:\.\s?\.|\s\s|\t|…|\bp\.|\bpage)\s*(?:\d{1,4}|[ivxl]{1,6})\.?$")
_BARE_NUMBER = re.compile(r"[^\W\d][,.]? \d{1,4}$")
_LONGEST_LINE = 200
_MOST_MEMBERS = 12
_FINITE_VERBS = frozenset(["VBD", "VBP", "VBZ", "MD", "VB"])


class _Look(NamedTuple):
    """What tells an entry from a sentence. The capitals are those of long words after the first."""

    final_mark: str
    has_verb: bool
    has_digits: bool
    is_upper_case: bool
    share_capitalised: float


@cached_per_unit
def _look_of(group: UnitGroup, member: int) -> _Look:
    (start, end), words = group.spans[member], group.words[member]
    typed = normal_word(" ".join(WORD_PATTERN.findall(group.string, start, end))).split()
    tags = [word_tag(word, position == 0) for position, word in enumerate(typed)]
    opens_with_contraction = any("'" in word[:-1] for word in words[:1])
    long_words = [word for word in typed[1:] if len(word) > 3]
    return _Look(
        final_mark=final_mark(group.string, end),
        has_verb=opens_with_contraction or not _FINITE_VERBS.isdisjoint(tags),
        has_digits=any(word[0].isdigit() for word in words),
        is_upper_case=all(word.isupper() for word in typed),
        share_capitalised=sum(word[0].isupper() for word in long_words) / max(len(long_words), 1),
    )


def _ends_of_line(group: UnitGroup, member: int) -> tuple[str, str]:
    """The first and last 20 characters of the line that holds a unit; empty if too far off."""
    string, (start, end) = group.string, group.spans[member]
    head = string.rfind("\n", max(0, start - _LONGEST_LINE), start) + 1
    tail = string.find("\n", end, end + _LONGEST_LINE)
    if tail < 0 and end + _LONGEST_LINE >= len(string):
        tail = len(string)
    opening = string[head : head + 20] if head or start < _LONGEST_LINE else ""
    return opening, string[max(start, tail - 20) : tail] if tail >= 0 else ""


def _opening_of_sentence(group: UnitGroup, member: int) -> str:
    """The first words of a unit or, for a clause after a short one, of the two together."""
    if group.unit != "clause":
        return " ".join(group.words[member][:5])
    follows = member and len(group.words[member - 1]) <= 3
    first = member - 1 if follows and not _look_of(group, member - 1).final_mark else member
    return " ".join([word for unit in group.words[first : member + 2] for word in unit[:5]][:5])


def _is_a_quantity(group: UnitGroup, member: int) -> bool:
    first, *rest = group.words[member]
    if not rest or not (first in _NUMBERS or first[0].isdigit()):
        return False
    if any(word in _MEASURES or word.removesuffix("s") in _MEASURES for word in rest[:2]):
        return True
    # "One nation, one flag" counts nothing; beside "six flags" it does.
    nearby = {words[0] for words in group.words[max(0, member - 3) : member + 4] if words}
    other_counts = any(word in _NUMBERS or word[0].isdigit() for word in nearby - {first})
    return other_counts and not _look_of(group, member).has_verb


@cached_per_unit
def _kind_of_entry(group: UnitGroup, member: int) -> str:
    words, look = group.words[member], _look_of(group, member)
    head, tail = _ends_of_line(group, member)
    if _MINUTES_FORMULA.match(_opening_of_sentence(group, member)):
        return "minutes"
    if _PAGE_NUMBER.search(tail) or (_BARE_NUMBER.search(tail) and look.share_capitalised > 0.5):
        return "a table of contents"
    if words[0] in _DIVISIONS and len(words) > 1 and _is_numeral(words[1]):
        return "a table of contents"
    if _is_a_quantity(group, member):
        return "an inventory"
    if _BULLET.match(head):
        return "a bulleted list"
    is_title = (
        look.share_capitalised >= 0.75 and len(words) > 2 and look.final_mark not in ("?", "!")
    )
    if is_title and not (look.has_verb or look.is_upper_case):
        return "a list of titles or names"
    return "a table or register" if _is_among_records(group, member) else ""


def _is_among_records(group: UnitGroup, member: int) -> bool:
    near = range(max(0, member - 4), min(len(group.words), member + 5))
    around = [_look_of(group, unit) for unit in near]
    with_digits = sum(look.has_digits for look in around)
    entries = sum(
        (look.has_digits or look.share_capitalised > 0.6) and not look.has_verb for look in around
    )
    return with_digits >= 2 and entries >= max(3, len(around) / 2)


def _is_numeral(word: str) -> bool:
    return word in _NUMBERS or word[0].isdigit() or not word.strip("ivxl")


def kind_of_list(candidate: Candidate) -> str | None:
    """The kind of list, such as "an inventory", of which most members are entries, or None."""
    members = candidate.members[:_MOST_MEMBERS]
    kinds = [_kind_of_entry(candidate.group, member) for member in members]
    found = [kind for kind in kinds if kind]
    if candidate.unit == "clause" and "a bulleted list" in found:
        # Clauses within one item are ordinary prose.
        (start, _), (_, end) = (candidate.group.spans[members[i]] for i in (0, -1))
        if candidate.group.string.find("\n", start, end) < 0:
            return None
    return max(found, key=found.count) if len(found) > len(kinds) / 2 else None
