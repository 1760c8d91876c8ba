"""Letters within a work in prose, known by their salutations and signatures."""

import re
from bisect import bisect_left
from functools import lru_cache
from typing import NamedTuple

from workbench.bundled import stored_table
from workbench.text.model import Span, Text

_NO_NAME = """a an and at by for from in of on to with the his her my our your yours is was i he she
it continued adieu farewell friend servant jan\\w+y feb\\w+ august september october november
december"""
_WORD = rf"(?!(?i:{'|'.join(_NO_NAME.split())})\b)[A-ZÀ-Þ](?:[^\W\d_]|[-'’](?!(?i:s\b)|-))*"
_SHORT = r"(?:[A-Z]|(?i:mrs?|messrs|dr|st|rev|hon|capt|col|mme|mlle|prof))\."
_PIECE = rf"(?:{_SHORT}|{_WORD}|(?:d[aeiu]|l[ae]|v[ao]n)(?= [A-Z]))"
# A name as a heading or a signature gives it, which may be in capitals.
NAME = rf"(?:(?i:the) )?{_PIECE}(?: ?(?<=[ .]){_PIECE}){{0,4}}"
DATE = r"(?:\d+\w* )?(?:Jan|Feb|Mar|Apr|May|Ju[nl]|Aug|Sep|Oct|Nov|Dec)\w*\.?,? ?[\d.]"
_MARK = "[\"“‘']?"
SALUTATION = re.compile(
    rf"{_MARK}(?:(?i:(?:my )?(?:very )?(?:dear(?:est)?|beloved|honou?red) (?:[\w.]+ ?){{1,3}})"
    rf"|(?i:sir|madam))(?:[,:]?\s*(?:$|\n|--|—)|, it (?:begins|began|ran))"
    rf"|(?i:to) {NAME}(?:,[^?!]{{0,60}}|\.)?$"
)
_FAREWELL = (
    r"(?i:\b(?:yours|your (?:[\w,]+ ){0,6}(?:friend|servant|brother|sister|son|daughter|father"
    r"|mother|aunt|uncle|niece|nephew|cousin|wife|husband)|your (?:\w+ )?(?:loving|affectionate"
    r"|devoted)|sincerely|faithfully|affectionately|respectfully|farewell|adieu)\b"
    r"[^.?!\"”]{0,40}?)"
)
_SIGNED = re.compile(
    rf"(?:(?P<farewell>{_FAREWELL})[,.]*(?P<space>\s+|\s*(?:--|—)\s*)|[.!?,]\s*(?:--|—)?\s*)"
    rf"{_MARK}(?P<name>{NAME})\.?(?:\s+(?:[A-Z][\w-]+, )?{DATE}[\w.,— -]{{0,12}})?[\"”’']?$"
)
_CLOSES = re.compile(r".{0,40},\s+[\"“‘']?Your")
_AFTER = re.compile(rf"{_MARK}P\.? ?S\b")
_IS_FORMAL = re.compile("Your|Sincerely|Faithfully|Affectionately|Respectfully")
_LEADS_IN = re.compile(
    r"\b(?:letter|note|epistle|billet|envelope|paper|telegram|read|wrote|ran|follows)\b|[:—-]$"
)
_SHORT_LINE, _LONGEST_CLOSE, _LONGEST_LETTER, _LOOKED_BACK = 80, 160, 200, 4


class Letter(NamedTuple):
    """The paragraphs of a letter, counted from 0, and the characters of its signature, if any.

    One that ``is_quoted`` stands within somebody's narration. Any other is the telling itself.
    """

    first: int
    last: int
    signature: Span | None
    is_quoted: bool


def signature_ending(string: str, span: Span, is_letter: bool) -> Span | None:
    """The name with which some characters are signed, if they are.

    A name in capitals may be a motto's author, so that counts only in what ``is_letter``.

    >>> signature_ending("Come soon. Your loving sister, Ann Lee.", (0, 39), False)
    (31, 38)
    """
    match = _SIGNED.search(string, max(span[0], span[1] - _LONGEST_CLOSE), span[1])
    if not match or len(name := match["name"]) < 3:
        return None
    if match["farewell"]:
        is_signed: object = (
            name.isupper() or "\n" in match["space"] or _IS_FORMAL.match(match["farewell"])
        )
    else:
        first, *rest = name.lower().split()
        is_alone = (
            string[match.start("name") - 2 : match.start("name")].rstrip("\"“‘'")[-1:] == "\n"
        )
        is_personal = "." in first or first in stored_table("first-names")
        is_personal |= is_alone and len(rest) == 1 and first != "the"
        is_signed = is_letter and name.isupper() and is_personal
    return match.span("name") if is_signed else None


def part_openings(text: Text) -> list[int]:
    """The paragraphs with which the text and its parts open, counted from 0."""
    starts = [start for start, _ in text.paragraphs]
    return sorted({0, *(bisect_left(starts, part.start) for part in text.parts)} - {len(starts)})


@lru_cache(maxsize=2)
def letters_in(text: Text) -> list[Letter]:
    """The letters of a work, in order. One with no signature has only its opening paragraph."""
    string, paragraphs, parts = text.string, text.paragraphs, set(part_openings(text))
    letters, edge, is_open = list[Letter](), 0, False
    for at, (start, end) in enumerate(paragraphs):
        if at in parts:
            edge, is_open = at, False
        # A letter may have two salutations, and may call its reader "Dear" again as it closes.
        is_again = is_open and (at - letters[-1].first < 3 or _CLOSES.match(string, start))
        if SALUTATION.match(string, start, end) and not is_again:
            first, before = at, paragraphs[max(edge, at - _LOOKED_BACK) : at]
            is_quoted = any(_LEADS_IN.search(string, *each) for each in before)
            # A place and a date may stand above the salutation.
            while first > edge and before and (each := before[-1])[1] - each[0] < _SHORT_LINE:
                if not re.search(r"\d|^\S+$", string[slice(*each)]):
                    break
                first, before = first - 1, before[:-1]
            letters.append(Letter(first, first, None, is_quoted and first > edge))
            is_open = True
        if is_open and at - letters[-1].first < _LONGEST_LETTER:
            reach = paragraphs[at - 1][0] if end - start < _SHORT_LINE and at > edge else start
            if signature := signature_ending(string, (reach, end), is_letter=True):
                letters[-1] = letters[-1]._replace(last=at, signature=signature)
                edge, is_open = at + 1, False
        elif at == edge and letters and letters[-1].last == at - 1 and _AFTER.match(string, start):
            letters[-1], edge = letters[-1]._replace(last=at), at + 1
    return letters
