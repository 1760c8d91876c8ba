"""A rule-based splitter of sentences (Strommer 2011, section 3.1.3) and of their clauses."""

import re
from functools import lru_cache

from workbench.text.model import Span, Text
from workbench.text.saying import SAYING
from workbench.text.words import WORD_PATTERN, word_set

# These stand before a name or a number, so no sentence ends on them.
_TITLES = word_set(
    """mr mrs ms messrs mme mlle dr prof rev hon gen col capt lt lieut maj sgt serg adm gov sen rep
    pres supt mt ft vs v viz cf e.g i.e p.s drs wm chas thos geo jas"""
)
_BEFORE_A_NUMBER = word_set("no nos p pp vol vols fig figs ch chap sec art ext tel op par ver l ll")
# These may end a sentence, which only the next word can tell.
_ABBREVIATIONS = word_set(
    """st ave rd blvd etc inc ltd co corp bros jr sr esq dept univ approx est al ibid ed eds lb lbs
    oz yd yds cwt cts hr hrs min jan feb apr jun jul aug sep sept oct nov dec mon tue tues thu thur
    thurs fri mass conn calif fla ont que ph.d ult inst regt pvt"""
)
_STARTERS = word_set(
    """a after all also although an and any are as at because before both but by can did do does
    each even every for from he her here his how however i if in is it its let many most my no not
    now of on one our please she since so some such thank thanks that the their then there
    therefore these they this those though thus to we well what when where which while who why will
    with would yes yet you your"""
)

BULLET = r"(?:[-*+•‣◦▪·–]|\(?(?:\d{1,3}|[a-z]|[ivx]{2,5})[.)])[ \t]+\S"
_CANDIDATE = re.compile(
    r"""(?P<mark>[.!?…](?>(?:[.!?…]|[ ](?=[.!?])(?!\.\w))*))(?P<closers>["'”’»)\]*]*+)"""
    r"(?:[ ]+[:;]-?[()DP]+(?!\w))?"
    r"""(?P<dash>(?:--+|[—―])(?:["'”’]+(?=\s))?)?(?P<space>(?(dash)\s*|\s+))"""
    rf"|\n[ \t]*(?={BULLET})"
)
_LAST_WORD = re.compile(r"(?:[^\W_]|['’&]|\.(?=\w))*$")
_NEXT_WORD = re.compile(r"[\W_]{0,8}([^\W_]*)(\.?)")
_ATTRIBUTION = re.compile(rf"(?:(?:[A-Z][\w.’']*\s){{1,3}})(?:{'|'.join(sorted(SAYING))})\b")
_INITIALS = re.compile(r"(?:[^\W\d_]{1,2}\.)*[^\W\d_]|&c")
_ITEM_NUMBER = re.compile(r"\(?(?:\d{1,3}|[a-z]|[ivxIVX]{1,5})")
_LONGEST_ABBREVIATION = 12
_DIVIDER = re.compile(
    r"""(?=[;,:….—―⸺⸻–-])
    (?:;|(?<!\d)[,:]|[,:](?!\d)|…|\.(?:[ ]{0,2}\.){2,}|[—―⸺⸻]|--+|(?<!\d)–|(?<=\s)[-–](?=\s))
    (?:["'”’»)\]]++(?!\w))?\s*""",
    re.VERBOSE,
)


def _full_stop_ends(string: str, start: int, stop: int, following: re.Match[str]) -> bool:
    if _ITEM_NUMBER.fullmatch(string, start, stop):
        return False
    found = _LAST_WORD.search(string, max(start, stop - _LONGEST_ABBREVIATION), stop)
    word = found[0].lstrip("'’") if found else ""
    lower, next_word = word.lower(), following[1]
    starts_afresh = next_word[:1].isupper() and next_word.lower() in _STARTERS
    if lower in _TITLES:
        return False
    if lower in _BEFORE_A_NUMBER and next_word[:1].isdigit():
        return False
    if word == "I":
        return next_word[:1].isupper() and not (len(next_word) == 1 and following[2])
    if lower in _ABBREVIATIONS or _INITIALS.fullmatch(lower):
        return starts_afresh and not (len(next_word) == 1 and following[2])
    return True


def _ends_sentence(string: str, start: int, end: int, candidate: re.Match[str]) -> bool:
    mark, closers = candidate["mark"], candidate["closers"]
    following = _NEXT_WORD.match(string, candidate.end(), end)
    assert following is not None
    next_word = following[1]
    if not next_word and following.end() == end:
        return False
    goes_on_in_lower_case = next_word[:1].islower()
    if candidate["dash"] and not next_word[:1].isupper():
        return False
    if closers and (goes_on_in_lower_case or _ATTRIBUTION.match(string, candidate.end())):
        return mark == "." and not goes_on_in_lower_case
    if mark == ".":
        return _full_stop_ends(string, start, candidate.start(), following)
    if "!" in mark or "?" in mark:
        # "Alas! the rain" runs on, unless the writer opens sentences in lower case anyway.
        opening = _NEXT_WORD.match(string, start)
        return not goes_on_in_lower_case or bool(opening and opening[1][:1].islower())
    return next_word[:1].isupper()


def split_sentences(string: str, paragraph: Span) -> list[Span]:
    """The sentences of one paragraph, each with its closing marks.

    >>> split_sentences("“Go home.” Go now.", (0, 18))
    [(0, 10), (11, 18)]
    """
    start, end = paragraph
    spans = []
    for candidate in _CANDIDATE.finditer(string, start, end):
        if candidate["mark"] is None:
            stop = candidate.start()
        elif candidate.start() > start and _ends_sentence(string, start, end, candidate):
            stop = candidate.start("space")
        else:
            continue
        spans.append((start, stop))
        start = candidate.end()
    if start < end:
        spans.append((start, end))
    return spans


@lru_cache(maxsize=2)
def sentences(text: Text) -> list[list[Span]]:
    """The sentences of each paragraph or stanza. The lists are shared, so leave them whole."""
    return [split_sentences(text.string, paragraph) for paragraph in text.paragraphs]


def split_clauses(string: str, sentence: Span) -> list[Span]:
    """The stretches of a sentence between commas, semicolons, colons, dashes or ellipses.

    >>> split_clauses("We came, we saw; we left.", (0, 25))
    [(0, 7), (9, 15), (17, 25)]
    """
    start, end = sentence
    stretches = []
    for divider in _DIVIDER.finditer(string, start, end):
        stretches.append((start, start + len(string[start : divider.start()].rstrip())))
        start = divider.end()
    stretches.append((start, end))
    return [span for span in stretches if WORD_PATTERN.search(string, *span)]


@lru_cache(maxsize=2)
def clauses(text: Text) -> list[list[Span]]:
    """The clauses of each paragraph or stanza. These lists are shared too."""
    return [
        [clause for sentence in paragraph for clause in split_clauses(text.string, sentence)]
        for paragraph in sentences(text)
    ]
