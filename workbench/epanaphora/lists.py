"""Recognise records, whose entries share words because of their format (section 5.2.3)."""

import re

from workbench.epanaphora.candidate import Candidate
from workbench.epanaphora.units import UnitGroup, cached_per_unit
from workbench.epanaphora.wording import wording_of
from workbench.text.sentences import BULLET
from workbench.text.words import word_set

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
_MINUTE = re.compile(
    r"(?:it was )?(?:resolved|ordered|moved|seconded|voted|agreed|noted|proposed) (?:that|by)\b"
    r"|(?:on |the )?motion (?:of|by|to|was|carried)\b|(?:item|ditto|action item)\b"
    r"|the (?:board|committee|council|chair|secretary|treasurer|meeting|minutes) \w+ed\b"
)
_BULLET = re.compile(rf"[ \t]*(?:{BULLET}|[IVX]{{1,5}}[.)][ \t]+\S)")
_PAGE_NUMBER = re.compile(r"(?:\.\s?\.|\s\s|\t|…|\bp\.|\bpage)\s*(?:\d{1,4}|[ivxl]{1,6})\.?$")
_BARE_NUMBER = re.compile(r"[^\W\d][,.]? \d{1,4}$")
_REACH = 200
_MOST_MEMBERS = 12


def _line_around(group: UnitGroup, member: int) -> tuple[str, str]:
    """The unit's line from its head, and up to its end, where those are near."""
    string, (start, end) = group.string, group.spans[member]
    head = string.rfind("\n", max(0, start - _REACH), start) + 1
    tail = string.find("\n", end, end + _REACH)
    if tail < 0 and end + _REACH >= len(string):
        tail = len(string)
    opening = string[head : head + 20] if head or start < _REACH else ""
    return opening, string[max(start, tail - 20) : tail] if tail >= 0 else ""


def _opening_of_sentence(group: UnitGroup, member: int) -> str:
    """The first words of a unit or, for a clause after a short one, of the two together."""
    if group.unit != "clause":
        return " ".join(group.words[member][:5])
    follows = member and len(group.words[member - 1]) <= 3
    first = member - 1 if follows and not wording_of(group, member - 1).mark else member
    return " ".join([word for unit in group.words[first : member + 2] for word in unit[:5]][:5])


def _is_counted_out(group: UnitGroup, member: int) -> bool:
    first, *rest = group.words[member]
    if not rest or not (first in _NUMBERS or first[0].isdigit()):
        return False
    if any(word in _MEASURES or word.removesuffix("s") in _MEASURES for word in rest[:2]):
        return True
    # "One nation, one flag" counts nothing; beside "six flags" it does.
    nearby = {words[0] for words in group.words[max(0, member - 3) : member + 4] if words}
    other_counts = any(word in _NUMBERS or word[0].isdigit() for word in nearby - {first})
    return other_counts and not wording_of(group, member).has_verb


@cached_per_unit
def _kind_of_entry(group: UnitGroup, member: int) -> str:
    words, wording = group.words[member], wording_of(group, member)
    head, tail = _line_around(group, member)
    if _MINUTE.match(_opening_of_sentence(group, member)):
        return "minutes"
    if _PAGE_NUMBER.search(tail) or (_BARE_NUMBER.search(tail) and wording.capitalised > 0.5):
        return "a table of contents"
    if words[0] in _DIVISIONS and len(words) > 1 and _is_numeral(words[1]):
        return "a table of contents"
    if _is_counted_out(group, member):
        return "an inventory"
    if _BULLET.match(head):
        return "a bulleted list"
    is_title = wording.capitalised >= 0.75 and len(words) > 2 and wording.mark not in ("?", "!")
    is_shouted = all(word.isupper() for word in wording.typed)
    if is_title and not (wording.has_verb or is_shouted):
        return "a list of titles or names"
    return "a table or register" if _is_among_records(group, member) else ""


def _is_among_records(group: UnitGroup, member: int) -> bool:
    near = range(max(0, member - 4), min(len(group.words), member + 5))
    around = [wording_of(group, unit) for unit in near]
    with_digits = sum(wording.has_digits for wording in around)
    entries = sum(
        (wording.has_digits or wording.capitalised > 0.6) and not wording.has_verb
        for wording in around
    )
    return with_digits >= 2 and entries >= max(3, len(around) / 2)


def _is_numeral(word: str) -> bool:
    return word in _NUMBERS or word[0].isdigit() or not word.strip("ivxl")


def kind_of_list(candidate: Candidate) -> str | None:
    """What kind of record most of the members are entries of, if any."""
    members = candidate.members[:_MOST_MEMBERS]
    kinds = [_kind_of_entry(candidate.group, member) for member in members]
    found = [kind for kind in kinds if kind]
    if candidate.unit == "clause" and "a bulleted list" in found:
        # Clauses within one item are ordinary prose.
        (start, _), (_, end) = (candidate.group.spans[members[i]] for i in (0, -1))
        if candidate.group.string.find("\n", start, end) < 0:
            return None
    return max(found, key=found.count) if len(found) > len(kinds) / 2 else None
